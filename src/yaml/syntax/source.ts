import { type ByteString, encodeUtf8 } from "../../core/bytes.ts";
import { runeAt, runeName, runeWidth } from "../../core/runes.ts";

/** YAML text in UTF-8, with every kind of line break reduced to one character. */
export interface Source {
  /** Every break is `\n`. */
  text: ByteString;
  /** The same, but for stand-ins for U+2028 and U+2029: they end lines, yet scalars keep them. */
  content: ByteString;
  flaw: Flaw | undefined;
}

/** The first character that YAML forbids. */
interface Flaw {
  wording: string;
  problem: string;
  offset: number;
  /** Go decodes a block at a time, so it meets the flaw only if it reads this far. */
  blockStart: number;
}

const BLOCK_BYTES = 512;
const BOM = "\xef\xbb\xbf";
const LINE_SEPARATOR = "\xe2\x80\xa8";
const PARAGRAPH_SEPARATOR = "\xe2\x80\xa9";
const ORDINARY_RUN = /[\t\n -~]*/y;

export const restoreSeparators = (text: ByteString): ByteString =>
  text.replaceAll("\u2028", LINE_SEPARATOR).replaceAll("\u2029", PARAGRAPH_SEPARATOR);

const unifyBreaks = (text: ByteString): ByteString =>
  text
    .replace(/\r\n?|\xc2\x85/g, "\n")
    .replaceAll(LINE_SEPARATOR, "\u2028")
    .replaceAll(PARAGRAPH_SEPARATOR, "\u2029");

function utf8Wording(text: ByteString, offset: number): string {
  const lead = text.charCodeAt(offset);
  if (lead < 0xc0 || lead > 0xf7) return "invalid leading UTF-8 octet";
  const width = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  const sequence = text.slice(offset, offset + width);
  if (sequence.length < width) return "incomplete UTF-8 octet sequence";
  if (!/^.[\x80-\xbf]+$/.test(sequence)) return "invalid trailing UTF-8 octet";
  const isOverlong = /^(?:[\xc0\xc1]|\xe0[\x80-\x9f]|\xf0[\x80-\x8f])/.test(sequence);
  return isOverlong ? "invalid length of a UTF-8 sequence" : "invalid Unicode character";
}

function flawAt(text: ByteString, offset: number, wording: string, problem: string): Flaw {
  const offsetOf = (byte: number) => unifyBreaks(text.slice(0, byte)).length;
  // Go waits for the rest of a character that is cut short until it needs that character.
  const blockStart = wording.startsWith("incomplete") ? offset : offset - (offset % BLOCK_BYTES);
  return { wording, problem, offset: offsetOf(offset), blockStart: offsetOf(blockStart) };
}

function fromUtf8(text: ByteString, knownFlaw?: Flaw): Source {
  let hasOtherBreaks = false;
  let flaw: Flaw | undefined;
  for (let pos = 0; !flaw;) {
    ORDINARY_RUN.lastIndex = pos;
    ORDINARY_RUN.test(text);
    pos = ORDINARY_RUN.lastIndex;
    if (pos === text.length) break;
    const rune = runeAt(text, pos);
    const width = runeWidth(text, pos);
    if (rune === 0x0d || rune === 0x85 || rune === 0x2028 || rune === 0x2029) hasOtherBreaks = true;
    else if (rune < 0xa0 || rune === 0xfffe || rune === 0xffff) {
      const name = runeName(rune);
      flaw = flawAt(text, pos, "control characters are not allowed", `YAML forbids the control character ${name}`);
    } else if (width === 1) flaw = flawAt(text, pos, utf8Wording(text, pos), "the text is not valid UTF-8");
    pos += width;
  }
  flaw ??= knownFlaw;
  if (!hasOtherBreaks && !flaw) return { text, content: text, flaw };
  const content = unifyBreaks(text);
  return { text: content.replace(/[\u2028\u2029]/g, "\n"), content, flaw };
}

function fromUtf16(bytes: ByteString, highByte: 0 | 1): Source {
  const units = bytes
    .slice(2, bytes.length & ~1)
    .replace(/../gs, (pair) => String.fromCharCode((pair.charCodeAt(highByte) << 8) | pair.charCodeAt(1 - highByte)));
  const text = encodeUtf8(units);
  const lone = units.search(/\p{Surrogate}/u);
  if (lone === -1 && bytes.length % 2 === 0) return fromUtf8(text);
  let wording = "incomplete UTF-16 character";
  if (units.charCodeAt(lone) >= 0xdc00) wording = "unexpected low surrogate area";
  else if (lone !== -1) {
    wording = lone === units.length - 1 ? "incomplete UTF-16 surrogate pair" : "invalid low surrogate area";
  }
  const offset = lone === -1 ? text.length : encodeUtf8(units.slice(0, lone)).length;
  return fromUtf8(text, flawAt(text, offset, wording, "the text is not valid UTF-16"));
}

export function toSource(bytes: ByteString): Source {
  if (bytes.startsWith("\xff\xfe")) return fromUtf16(bytes, 1);
  if (bytes.startsWith("\xfe\xff")) return fromUtf16(bytes, 0);
  if (!bytes.startsWith(BOM)) return fromUtf8(bytes);
  // Go passes over a second mark, but counts its column.
  return fromUtf8(bytes.startsWith(BOM, 3) ? ` ${bytes.slice(6)}` : bytes.slice(3));
}
