import type { ByteString } from "../../../core/bytes.ts";
import { replaceRunes } from "./unicode.ts";

const HEX = "0123456789ABCDEF";

function percentEncoded(bytes: ByteString): ByteString {
  let encoded = "";
  for (let i = 0; i < bytes.length; i++) encoded += `%${HEX[bytes.charCodeAt(i) >> 4]}${HEX[bytes.charCodeAt(i) & 15]}`;
  return encoded;
}

/** Percent-encodes what the global pattern `unsafe` matches, which must include all that is not ASCII. */
export const escapeUrlPart = (text: ByteString, unsafe: RegExp): ByteString =>
  replaceRunes(text, unsafe, (_, source) => percentEncoded(source));

/** Go's `url.QueryEscape`. */
export const escapeQuery = (text: ByteString): ByteString =>
  replaceRunes(text, /[^\w.~-]/g, (_, source) => (source === " " ? "+" : percentEncoded(source)));
