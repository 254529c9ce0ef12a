import type { ByteString } from "./bytes.ts";

const WIDE_SPACE = /\xc2[\x85\xa0]|\xe1\x9a\x80|\xe2\x80[\x80-\x8a\xa8\xa9\xaf]|\xe2\x81\x9f|\xe3\x80\x80/y;

/** How many bytes the white space character at `index` takes, as Go defines white space; 0 for any other. */
function spaceWidth(text: ByteString, index: number): number {
  const byte = text.charCodeAt(index);
  if (!(byte >= 0xc2)) return byte === 0x20 || (byte >= 0x09 && byte <= 0x0d) ? 1 : 0;
  WIDE_SPACE.lastIndex = index;
  return WIDE_SPACE.test(text) ? WIDE_SPACE.lastIndex - index : 0;
}

export function skipSpace(text: ByteString, start: number): number {
  for (let width; (width = spaceWidth(text, start)) > 0;) start += width;
  return start;
}

export function trimSpaceEnd(text: ByteString): ByteString {
  let end = text.length;
  for (let width = 1; width <= 3; width++) {
    if (spaceWidth(text, end - width) !== width) continue;
    end -= width;
    width = 0;
  }
  return text.slice(0, end);
}

export const trimSpace = (text: ByteString): ByteString => trimSpaceEnd(text.slice(skipSpace(text, 0)));
