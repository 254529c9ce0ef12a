import { type ByteString, decodeUtf8, encodeUtf8, isAscii } from "../../core/bytes.ts";

export const NOT_UTF8 = "this line is not valid UTF-8: save the file as UTF-8";

/** The first line that is in another encoding, such as Latin-1 or UTF-16. */
export function foreignLineIn(text: ByteString): number | undefined {
  if (isAscii(text)) return undefined;
  return text.split("\n").findIndex((line) => encodeUtf8(decodeUtf8(line)) !== line) + 1 || undefined;
}
