import type { ByteString } from "../../../core/bytes.ts";
import { type Data, isDataList, isDataMap } from "../../../core/data.ts";

/** What a term must come to. */
export interface Goal {
  accepts(value: Data): boolean;
  /** Values that a template spells out, and that are worth trying first. */
  hints: readonly Data[];
}

const sizeOf = (value: Data): number =>
  isDataMap(value) ? value.size : isDataList(value) || typeof value === "string" ? value.length : 0;

export const isEmpty = (value: Data): boolean => (typeof value === "object" ? sizeOf(value) === 0 : !value);

export const TRUTHY: Goal = { accepts: (value) => !isEmpty(value), hints: [] };
export const FALSY: Goal = { accepts: isEmpty, hints: [] };

export const truth = (holds: boolean): Goal => (holds ? TRUTHY : FALSY);

const textOf = (value: Data): ByteString => (value === null ? "" : typeof value === "object" ? "[]" : String(value));

const numberOf = (value: Data): number => (typeof value === "object" ? 0 : Number(value) || 0);

const isEqual = (a: Data, b: Data): boolean =>
  (typeof a === "bigint" ? Number(a) : a) === (typeof b === "bigint" ? Number(b) : b);

function kindOf(value: Data): ByteString {
  if (typeof value === "object") return value === null ? "invalid" : isDataMap(value) ? "map" : "slice";
  return typeof value === "string" ? "string" : typeof value === "boolean" ? "bool" : "float64";
}

function typeOf(value: Data): ByteString {
  if (typeof value !== "object") return kindOf(value);
  return value === null ? "<nil>" : isDataMap(value) ? "map[string]interface {}" : "[]interface {}";
}

const wordsIn = (pattern: Data): ByteString[] => textOf(pattern).match(/[\w-]{2,}/g) ?? [""];

type Estimate = (first: Data, second: Data, ...rest: Data[]) => Data;

const each = (names: string, estimate: Estimate) => names.split(" ").map((name) => [name, estimate] as const);

/** Near enough to the functions of these names to propose a value. A render has the last word. */
export const ESTIMATES: ReadonlyMap<ByteString, Estimate> = new Map([
  ...each("eq", (first, ...others) => others.some((other) => isEqual(first, other))),
  ...each("ne", (a, b) => !isEqual(a, b)),
  ...each("gt", (a, b) => numberOf(a) > numberOf(b)),
  ...each("ge", (a, b) => numberOf(a) >= numberOf(b)),
  ...each("lt", (a, b) => numberOf(a) < numberOf(b)),
  ...each("le", (a, b) => numberOf(a) <= numberOf(b)),
  ...each("has mustHas", (item, list) => isDataList(list) && list.some((other) => isEqual(item, other))),
  ...each("contains", (part, text) => textOf(text).includes(textOf(part))),
  ...each("regexMatch regexFind", (pattern, text) => wordsIn(pattern).some((word) => textOf(text).includes(word))),
  ...each("hasPrefix", (part, text) => textOf(text).startsWith(textOf(part))),
  ...each("hasSuffix", (part, text) => textOf(text).endsWith(textOf(part))),
  ...each("kindIs", (kind, value) => kindOf(value) === kind),
  ...each("typeIs", (type, value) => typeOf(value) === type),
  ...each("kindOf", kindOf),
  ...each("typeOf", typeOf),
  ...each("hasKey", (value) => value !== null),
  ...each("len", sizeOf),
  ...each("int int64 float64 atoi", numberOf),
  ...each("toString print tpl trim", textOf),
  ...each("lower", (value) => textOf(value).toLowerCase()),
  ...each("upper", (value) => textOf(value).toUpperCase()),
  ...each("toYaml toJson fromYaml fromJson until (key)", (value) => value),
]);

/** The values that a comparison with `known` makes worth trying. */
export function hintsFrom(known: Data): Data[] {
  if (isDataList(known)) return [...known];
  return typeof known === "number" ? [known, known + 1, known - 1] : [known];
}
