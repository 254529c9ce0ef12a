import { type ByteString, isAscii } from "../core/bytes.ts";
import { runeWidth } from "../core/runes.ts";

/** Each invalid byte becomes `replacement`: U+FFFD, as on any trip through Go's JSON. */
export function replaceInvalidUtf8(text: ByteString, replacement = "\xef\xbf\xbd"): ByteString {
  if (isAscii(text)) return text;
  let valid = "";
  let start = 0;
  for (let pos = 0, width; pos < text.length; pos += width) {
    width = runeWidth(text, pos);
    if (width > 1 || text.charCodeAt(pos) < 0x80) continue;
    valid += text.slice(start, pos) + replacement;
    start = pos + 1;
  }
  return valid + text.slice(start);
}
