import { failure } from "../core/diagnostic.ts";

/** As YAML prescribes: UTF-8, unless a byte order mark says UTF-16, which is what Windows PowerShell writes. */
export function encodingOf(bytes: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : "utf-8";
}

/** The text of a values file, without its byte order mark. Like Helm, it refuses bytes that it would have to guess. */
export function valuesText(bytes: Uint8Array, name = "the values file"): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const line = new TextDecoder(encoding).decode(bytes).split("\ufffd", 1)[0]!.split("\n").length;
    throw failure("values", `line ${line} of ${name} is not valid ${encoding.toUpperCase()}; save the file as UTF-8`);
  }
}
