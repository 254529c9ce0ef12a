/**
 * Text held as one character per byte, which is how Go sees a string: `length`, slicing and `<` all work on UTF-8
 * bytes, and invalid UTF-8 survives. The engine converts at its edges only.
 */
export type ByteString = string;

const NON_ASCII = /[^\0-\x7f]/;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const isAscii = (text: string): boolean => !NON_ASCII.test(text);

/** Small enough to be the arguments of one call. */
const CHUNK = 4096;

export function fromBytes(bytes: Uint8Array): ByteString {
  // ASCII is its own byte string, and decodes many times faster. Nothing else keeps its length without a U+FFFD.
  const decoded = bytes.length > 64 ? decoder.decode(bytes) : undefined;
  if (decoded?.length === bytes.length && !decoded.includes("\ufffd")) return decoded;
  if (bytes.length <= CHUNK) return Reflect.apply(String.fromCharCode, undefined, bytes) as string;
  const chunks: ByteString[] = [];
  for (let start = 0; start < bytes.length; start += CHUNK)
    chunks.push(fromBytes(bytes.subarray(start, start + CHUNK)));
  return chunks.join("");
}

export function toBytes(text: ByteString): Uint8Array {
  if (isAscii(text)) return encoder.encode(text);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Runs outside ASCII, joined where they lie close, so that neither rare nor frequent ones take many calls. */
const TO_CONVERT = /[^\0-\x7f]+(?:[\0-\x7f]{1,64}[^\0-\x7f]+){0,999}/g;

export const encodeUtf8 = (text: string): ByteString =>
  text.replace(TO_CONVERT, (run) => fromBytes(encoder.encode(run)));

/** For display: invalid bytes become U+FFFD. */
export const decodeUtf8 = (text: ByteString): string =>
  isAscii(text) ? text : text.replace(TO_CONVERT, (run) => decoder.decode(toBytes(run)));
