import { PythonError } from "../../jinja/errors.ts";
import { asciiDigits, parseFloatText, parseInteger } from "../../jinja/numbers.ts";
import { MAX_INT_DIGITS } from "../../jinja/printing.ts";
import type { Value } from "../../jinja/values.ts";
import { DateTime } from "../filters/datetime.ts";

const TIMESTAMP =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.(\d*))?(?:[ \t]*(Z|([-+])(\d\d?)(?::(\d\d))?))?)?$/;

/** YAML 1.1's types as PyYAML has them: `y`, `1e3` and `089` are text. */
const SPELLINGS = Object.entries({
  null: /^(?:~|null|Null|NULL|)$/,
  bool: /^(?:yes|Yes|YES|no|No|NO|true|True|TRUE|false|False|FALSE|on|On|ON|off|Off|OFF)$/,
  int: /^[-+]?(?:0b[01_]+|0[0-7_]*|0x[\da-fA-F_]+|[1-9][\d_]*(?::[0-5]?\d)*)$/,
  float:
    /^(?:(?:[-+]?\d[\d_]*\.|\.\d)[\d_]*(?:[eE][-+]\d+)?|[-+]?\d[\d_]*(?::[0-5]?\d)+\.[\d_]*|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/,
  timestamp: new RegExp(`^(?=.{10})${TIMESTAMP.source}`),
  merge: /^<<$/,
  value: /^=$/,
});

/** The type of a scalar that has neither quotes nor a tag. */
export const implicitType = (text: string): string => SPELLINGS.find(([, form]) => form.test(text))?.[0] ?? "str";

function integer(text: string): bigint | undefined {
  const [, sign, digits] = /^([-+]?)(0[bx].+|0[0-7]*|[1-9]\d*(?::\d+)*)$/.exec(text) ?? [];
  if (!digits || digits.length > MAX_INT_DIGITS) return undefined;
  const factor = sign === "-" ? -1n : 1n;
  if (/^0[bx]/.test(digits)) {
    const size = parseInteger(digits.slice(2), digits[1] === "b" ? 2 : 16);
    return size && size * factor;
  }
  const parts = digits.replace(/^0(?=\d)/, "0o").split(":");
  return parts.reduce((sum, part) => sum * 60n + BigInt(part), 0n) * factor;
}

function float(text: string): number | undefined {
  const digits = text.replace(/^[-+]/, "").toLowerCase();
  if (digits === ".nan") return NaN;
  const places = digits.replace(".inf", "Infinity").split(":").reverse();
  const size = places.reduce((sum, part, place) => sum + (parseFloatText(part) ?? NaN) * 60 ** place, 0);
  return Number.isNaN(size) ? undefined : text.startsWith("-") ? -size : size;
}

function timestamp(text: string): DateTime | undefined {
  const found = TIMESTAMP.exec(text);
  if (!found) return undefined;
  const [fraction = "", zone, sign, hours = 0, minutes = 0] = found.slice(7);
  const fields = [...found.slice(1, 7), fraction.slice(0, 6).padEnd(6, "0")].map((field) => Number(field ?? 0));
  const offset = zone ? (Number(hours) * 60 + Number(minutes)) * (sign === "-" ? -1 : 1) : undefined;
  return DateTime.of(fields, offset, found[4] === undefined);
}

const READERS = new Map<string, (text: string) => Value | undefined>([
  ["str", (text) => text],
  ["null", () => null],
  ["bool", (text) => (/^(yes|true|on)$/i.test(text) ? true : /^(no|false|off)$/i.test(text) ? false : undefined)],
  ["int", (text) => integer(asciiDigits(text).replaceAll("_", ""))],
  ["float", (text) => float(text.replaceAll("_", ""))],
  ["timestamp", timestamp],
]);

export function scalarOf(type: string, text: string): Value {
  const read = READERS.get(type);
  if (!read && type === implicitType(text)) throw new PythonError(`"${text}" has a meaning in YAML: quote it`);
  if (!read) throw new PythonError(`the tag ${type.startsWith("!") ? "" : "!!"}${type} is not supported`);
  const value = read(text);
  if (value === undefined) throw new PythonError(`"${text.slice(0, 40)}" is not a valid ${type}: quote it`);
  return value;
}
