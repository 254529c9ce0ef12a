import { type ByteString, encodeUtf8 } from "../../../src/core/bytes.ts";
import type { Dice } from "../dice.ts";

/** A template's string literal, in ASCII on one line. */
export const goLiteral = (text: ByteString): string =>
  `"${text.replace(/["\\]|[^ -~]/g, (byte) => {
    if (byte === "\n") return "\\n";
    return byte === '"' || byte === "\\" ? `\\${byte}` : `\\x${byte.charCodeAt(0).toString(16).padStart(2, "0")}`;
  })}"`;

export const WORDS = "a b c key name image tag port x1 a2 a10 foo-bar app.kubernetes.io/name Kind _u nginx".split(" ");

export const NON_ASCII = ["é", "日本語", "😀", "\xa0", "Ω", "٣", "\ufffd", "\ue000", "ß"].map(encodeUtf8);

export const ODD_BYTES = [
  ...["\u2028", "\u2029", "\x85", "\ufeff", "\x80", "\uffff"].map(encodeUtf8),
  ..."\0 \x01 \x08 \x0c \x1b \x7f \r \r\n \t \xff \xc3 \xe2\x80 \xed\xa0\x80 \xc0\x80".split(" "),
];

/** Text that is, or nearly is, a YAML 1.1 number, date, boolean or null. */
export const LOOKALIKES = (
  "0 1 -1 +1 42 007 0755 089 0x1F 0X1f 0o17 0b101 -0b11 0b-1 0x 1_000 _1 1_ 1.5 1.10 -0 -0.0 .5 -.5 5. 1e3 1E-7 1e+06 1e " +
  "1.e3 ._5 .5_0 1000000 123456789.125 16777217.0 1e21 1e999 1.2.3 1:30 190:20:30.5 1:60 12:30:45 9007199254740993 " +
  "9223372036854775807 9223372036854775808 -9223372036854775809 +9223372036854775808 18446744073709551616 " +
  "2001-12-14 2001-1-2 2001-02-30 2001-12-14T21:59:43Z 2001-12-14t21:59:43.10-05:00 2001-12-14T21:59:43 " +
  "y n Y yes No on OFF true False TRUE tRue null Null ~ nil = << inf NaN 10Gi 100m 50%"
).split(" ");

export function digits(dice: Dice, low: number, high: number): string {
  return dice.several(low, high, () => dice.between(0, 9)).join("");
}

/** One slip, such as a person or a template makes: a wrong indentation, a lost or stray piece, a cut. */
export function mutate(dice: Dice, text: ByteString, strays: readonly ByteString[]): ByteString {
  const at = dice.between(0, text.length);
  const lines = text.split("\n");
  const line = dice.between(0, lines.length - 1);
  const shift = (each: string, by: number) =>
    by > 0 ? " ".repeat(by) + each : each.replace(RegExp(`^ {0,${-by}}`), "");
  switch (dice.between(0, 9)) {
    case 0:
    case 1: {
      const [by, count] = [dice.pick([-4, -2, -1, 1, 2, 4]), dice.between(1, 3)];
      return lines.map((each, i) => (i >= line && i < line + count ? shift(each, by) : each)).join("\n");
    }
    case 2:
      return lines.toSpliced(line, 2, lines.slice(line, line + 2).join(dice.pick(["", " "]))).join("\n");
    case 3:
      return lines.toSpliced(line, dice.between(0, 1), dice.pick([...lines, ""])).join("\n");
    case 4:
      return text.slice(0, at) + text.slice(at + dice.between(1, 3));
    case 5:
      return text.slice(0, at);
    default:
      return text.slice(0, at) + dice.pick(dice.chance(0.1) ? ODD_BYTES : strays) + text.slice(at);
  }
}
