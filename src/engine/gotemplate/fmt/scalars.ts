import { checkStringSize, spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { fromRune, runeWidth } from "../../../core/runes.ts";
import type { Style } from "./directives.ts";
import { formatBinaryFloat, formatFloat, formatHexFloat, isNegative } from "./float.ts";
import { canBackquote, quote, quoteRune, quoteToAscii } from "./quote.ts";
import { isPrintable, runeCount } from "./unicode.ts";

// Each `print…` function gives `undefined` for a verb that its type does not have.

const padsWithZeros = (style: Style): boolean => style.zero && !style.minus;

export function pad(text: ByteString, style: Style, filler = padsWithZeros(style) ? "0" : " "): ByteString {
  if (style.width === 0) return text;
  const padding = filler.repeat(Math.max(0, style.width - runeCount(text)));
  return style.minus ? text + padding : padding + text;
}

function truncate(text: ByteString, { precision }: Style): ByteString {
  if (precision === undefined) return text;
  let end = 0;
  for (let count = 0; count < precision && end < text.length; count++) end += runeWidth(text, end);
  return text.slice(0, end);
}

function quoteString(text: ByteString, style: Style): ByteString {
  if (style.sharp && canBackquote(text)) return `\`${text}\``;
  return style.plus ? quoteToAscii(text) : quote(text);
}

function hexBytes(text: ByteString, style: Style): ByteString {
  const bytes = text.slice(0, style.precision);
  if (bytes === "") return "";
  checkStringSize(bytes.length * 2);
  spend(bytes.length * 4);
  const prefix = style.sharp ? "0x" : "";
  const pairs = Array.from(bytes, (byte) => byte.charCodeAt(0).toString(16).padStart(2, "0"));
  const hex = prefix + pairs.join(style.space ? ` ${prefix}` : "");
  return style.verb === "X" ? hex.toUpperCase() : hex;
}

export const printText = (text: ByteString, style: Style): ByteString => pad(truncate(text, style), style);

export function printString(text: ByteString, style: Style): ByteString | undefined {
  const { verb } = style;
  if (verb === "q" || (verb === "v" && style.goSyntax)) return pad(quoteString(truncate(text, style), style), style);
  if (verb === "s" || verb === "v") return printText(text, style);
  return verb === "x" || verb === "X" ? pad(hexBytes(text, style), style) : undefined;
}

export const printBoolean = (value: boolean, style: Style): ByteString | undefined =>
  style.verb === "t" || style.verb === "v" ? pad(String(value), style) : undefined;

const signOf = (negative: boolean, style: Style): string =>
  negative ? "-" : style.plus ? "+" : style.space ? " " : "";

function printInBase(value: bigint, base: number, style: Style): ByteString {
  if (value === 0n && style.precision === 0) return " ".repeat(style.width);
  const sign = signOf(value < 0n, style);
  const fewestDigits = style.precision ?? (padsWithZeros(style) ? style.width - sign.length : 0);
  let text = (value < 0n ? -value : value).toString(base).padStart(fewestDigits, "0");
  if (style.sharp) text = (base === 2 ? "0b" : base === 16 ? "0x" : base === 8 && text[0] !== "0" ? "0" : "") + text;
  if (style.verb === "O") text = `0o${text}`;
  return pad(sign + (style.verb === "X" ? text.toUpperCase() : text), style, " ");
}

function printCodePoint(value: bigint, style: Style): ByteString {
  const code = BigInt.asUintN(64, value);
  const digits = code.toString(16).toUpperCase();
  const showsCharacter = style.sharp && code <= 0x10ffffn && isPrintable(Number(code));
  const character = showsCharacter ? ` '${fromRune(Number(code))}'` : "";
  return pad(`U+${digits.padStart(Math.max(style.precision ?? 0, 4), "0")}${character}`, style, " ");
}

export function printInteger(value: bigint, isUnsigned: boolean, style: Style): ByteString | undefined {
  switch (style.verb) {
    case "v":
      if (style.goSyntax && isUnsigned) return printInBase(value, 16, { ...style, sharp: true });
      return printInBase(value, 10, style);
    case "d":
      return printInBase(value, 10, style);
    case "b":
      return printInBase(value, 2, style);
    case "o":
    case "O":
      return printInBase(value, 8, style);
    case "x":
    case "X":
      return printInBase(value, 16, style);
    case "c":
      return pad(fromRune(Number(value)), style);
    case "q":
      return pad(quoteRune(Number(value), style.plus), style);
    case "U":
      return printCodePoint(value, style);
    default:
      return undefined;
  }
}

/** The `#` flag: always a point, and zeros up to `significant` digits. */
function withPoint(text: string, significant: number): string {
  const exponentAt = text.search(text.startsWith("0x") ? /p/ : /e|$/);
  const mantissa = text.slice(0, exponentAt);
  const digits = mantissa === "0" ? 1 : mantissa.replace(".", "").replace(/^0+/, "").length;
  const point = mantissa.includes(".") ? "" : ".";
  return mantissa + point + "0".repeat(Math.max(0, significant - digits)) + text.slice(exponentAt);
}

function floatDigits(magnitude: number, { verb, precision, sharp }: Style): string {
  if (verb === "b") return formatBinaryFloat(magnitude);
  const form = verb === "v" ? "g" : (verb.toLowerCase() as "e" | "f" | "g" | "x");
  const text =
    form === "x"
      ? formatHexFloat(magnitude, precision ?? -1)
      : formatFloat(magnitude, form, precision ?? (form === "g" ? -1 : 6));
  const full = sharp ? withPoint(text, form === "g" || verb === "x" ? (precision ?? 6) : 0) : text;
  return verb < "a" ? full.toUpperCase() : full;
}

export function printFloat(value: number, style: Style): ByteString | undefined {
  if (!"vbeEfFgGxX".includes(style.verb)) return undefined;
  const sign = signOf(isNegative(value), style);
  if (!Number.isFinite(value)) return pad(Number.isNaN(value) ? `${sign}NaN` : `${sign || "+"}Inf`, style, " ");
  const digits = floatDigits(Math.abs(value), style);
  return padsWithZeros(style) ? sign + digits.padStart(style.width - sign.length, "0") : pad(sign + digits, style);
}
