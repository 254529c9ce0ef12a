import type { ByteString } from "../../core/bytes.ts";
import { fromRune, runeAt, runeWidth, toRunes } from "../../core/runes.ts";
import { parseFloat64, parseInteger } from "./fmt/numbers.ts";
import type { Literal } from "./syntax.ts";
import { Complex } from "./values.ts";

export type Constant = Pick<Literal, "value" | "integer" | "float">;

const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-7]{3}|[^]?)/g;
const NAMED_ESCAPES: Readonly<Record<string, number>> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13, "\\": 92 };

function escapedCode(escape: string, quote: string): number | undefined {
  const name = escape.slice(1);
  if (name.length <= 1) return name === quote ? quote.charCodeAt(0) : NAMED_ESCAPES[name];
  const isOctal = name < "8";
  const code = isOctal ? parseInt(name, 8) : parseInt(name.slice(1), 16);
  return code > (isOctal ? 0xff : 0x10ffff) || (code >= 0xd800 && code <= 0xdfff) ? undefined : code;
}

/** The text of a string in double quotes or backquotes, or undefined if it has a bad escape. */
export function unquote(spelling: ByteString): ByteString | undefined {
  const inside = spelling.slice(1, -1);
  if (spelling[0] === "`") return inside.replaceAll("\r", "");
  if (!/[\\\x80-\xff]/.test(inside)) return inside;
  let isValid = true;
  const text = inside
    .replace(/[\x80-\xff]+/g, (run) => toRunes(run).map(fromRune).join(""))
    .replace(ESCAPE, (escape) => {
      const code = escapedCode(escape, '"');
      isValid &&= code !== undefined;
      return /^\\u/i.test(escape) ? fromRune(code ?? 0) : String.fromCharCode(code ?? 0);
    });
  return isValid ? text : undefined;
}

const whole = (integer: bigint): Constant => ({
  value: integer === BigInt.asIntN(64, integer) ? integer : undefined,
  integer,
  float: Number(integer),
});

export function characterConstant(spelling: ByteString): Constant | undefined {
  const inside = spelling.slice(1, -1);
  if (inside[0] !== "\\") return runeWidth(inside, 0) === inside.length ? whole(BigInt(runeAt(inside, 0))) : undefined;
  const code = inside.match(ESCAPE)?.[0] === inside ? escapedCode(inside, "'") : undefined;
  return code === undefined ? undefined : whole(BigInt(code));
}

const fitsSomeInteger = (integer: bigint): boolean => integer >= -(2n ** 63n) && integer < 2n ** 64n;

function fractional(value: number | Complex, float: number | undefined): Constant {
  const integer = Number.isInteger(float) ? BigInt(float!) : undefined;
  return { value, integer: integer !== undefined && fitsSomeInteger(integer) ? integer : undefined, float };
}

function complexConstant(spelling: ByteString): Constant | undefined {
  const split = spelling.search(/(?<=[^eEpP])[+-]/);
  const real = split === -1 ? 0 : parseFloat64(spelling.slice(0, split));
  const imaginary = parseFloat64(spelling.slice(Math.max(split, 0), -1));
  if (!Number.isFinite(real) || !Number.isFinite(imaginary)) return undefined;
  return fractional(new Complex(real!, imaginary!), imaginary === 0 ? real : undefined);
}

/** A number is a float64 if it is spelled like one, and otherwise an int. */
export function numberConstant(spelling: ByteString): Constant | undefined {
  if (/^(?:0|[1-9]\d{0,14})$/.test(spelling)) return whole(BigInt(spelling));
  if (spelling.endsWith("i")) return complexConstant(spelling);
  const looksFractional = /[.eEpP]/.test(spelling);
  const integer = parseInteger(spelling, 0);
  if (integer !== undefined) {
    if (!fitsSomeInteger(integer) || (spelling[0] === "+" && integer >= 2n ** 63n)) return undefined;
    // Go takes the E of a signed hexadecimal number for an exponent.
    return looksFractional && /^[+-]/.test(spelling) ? { ...whole(integer), value: Number(integer) } : whole(integer);
  }
  const float = looksFractional ? parseFloat64(spelling) : undefined;
  return Number.isFinite(float) ? fractional(float!, float) : undefined;
}
