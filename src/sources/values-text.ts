import { failure } from "../core/diagnostic.ts";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

/** As YAML prescribes: UTF-8, unless a byte order mark says UTF-16, which is what Windows PowerShell writes. */
export function encodingOf(bytes: Uint8Array): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : "utf-8";
}

/** The text of a values file, with its byte order mark. Like Helm, it refuses bytes that it would have to guess. */
export function valuesText(bytes: Uint8Array, name = "the values file"): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    const line = new TextDecoder(encoding).decode(bytes).split("\ufffd", 1)[0]!.split("\n").length;
    throw failure("values", `line ${line} of ${name} is not valid ${encoding.toUpperCase()}; save the file as UTF-8`);
  }
}

/** The reverse of `valuesText`. UTF-16 always gets a mark, since nothing else would tell it from UTF-8. */
export function valuesBytes(text: string, encoding: Encoding = "utf-8"): Uint8Array<ArrayBuffer> {
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  const marked = text.replace(/^\ufeff?/, "\ufeff");
  const view = new DataView(new ArrayBuffer(marked.length * 2));
  for (let at = 0; at < marked.length; at++) view.setUint16(at * 2, marked.charCodeAt(at), encoding === "utf-16le");
  return new Uint8Array(view.buffer);
}
