import type { ByteString } from "../../../core/bytes.ts";
import { replaceRunes } from "./unicode.ts";

const percentEncoded = (bytes: ByteString): ByteString =>
  Array.from(bytes, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`).join("");

/** Percent-encodes what the global pattern `unsafe` matches, which must include all that is not ASCII. */
export const escapeUrlPart = (text: ByteString, unsafe: RegExp): ByteString =>
  replaceRunes(text, unsafe, (_, source) => percentEncoded(source));

/** Go's `url.QueryEscape`. */
export const escapeQuery = (text: ByteString): ByteString => escapeUrlPart(text, /[^\w.~-]/g).replaceAll("%20", "+");
