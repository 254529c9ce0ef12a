import { spend, spendOnBytes } from "../../../core/budget.ts";
import { type ByteString, decodeUtf8, encodeUtf8, isAscii } from "../../../core/bytes.ts";
import { type Data, type DataMap, isDataList, isDataMap } from "../../../core/data.ts";
import { runeWidth } from "../../../core/runes.ts";
import { counted } from "../../../core/wording.ts";
import { compilePattern } from "../../sprig/regex/pattern.ts";
import {
  compareNumbers,
  equalsLoosely,
  findRepeat,
  fingerprint,
  isInteger,
  isMultiple,
  isNumeric,
  type Numeric,
} from "./equality.ts";
import { describeType, type Fault, fault, quote, shorten, wrongChoice } from "./faults.ts";
import { hasFormat } from "./formats.ts";
import { isArray, type Json, type JsonObject, jsonToData } from "./json.ts";
import type { Draft } from "./keywords.ts";

// The keywords that judge a value without the help of other schemas.

export type Assertion = (value: Data, faults: Fault[]) => void;

const TYPE_TESTS: Readonly<Record<string, (value: Data) => boolean>> = {
  array: isDataList,
  boolean: (value) => typeof value === "boolean",
  integer: isInteger,
  null: (value) => value === null,
  number: isNumeric,
  object: isDataMap,
  string: (value) => typeof value === "string",
};

/** Gives a fault after which there is no more to say of the value. */
export type Gate = (value: Data) => Fault | undefined;

export function typeGate(type: Json): Gate {
  const types = (isArray(type) ? type : [type]) as readonly string[];
  return (value) =>
    types.some((each) => TYPE_TESTS[each]!(value)) ? undefined : wrongChoice(types.map(describeType), value);
}

export function choiceGate(choices: readonly Json[], keyword: "const" | "enum"): Gate {
  const data = choices.map((choice) => jsonToData(choice));
  const prints = new Set(data.map((choice) => fingerprint(choice)));
  // An enum with no number in it turns every number away before comparing.
  const refusesNumbers = keyword === "enum" && !data.some(isNumeric);
  const isChoice = (value: Data) =>
    prints.has(fingerprint(value)) ||
    (!(refusesNumbers && isNumeric(value)) && data.some((choice) => equalsLoosely(value, choice)));
  let quoted: string[] | undefined;
  return (value) => (isChoice(value) ? undefined : wrongChoice((quoted ??= choices.map(quote)), value));
}

const forStrings =
  (holds: (text: ByteString) => boolean, message: string): Assertion =>
  (value, faults) => {
    if (typeof value === "string" && !holds(value)) faults.push(fault(message));
  };

const forNumbers =
  (holds: (number: Numeric) => boolean, expected: string): Assertion =>
  (value, faults) => {
    if (isNumeric(value) && !holds(value)) faults.push(fault(`expected ${expected}`));
  };

const lowerBound = (bound: Numeric, isExclusive: boolean): Assertion =>
  forNumbers(
    (number) => compareNumbers(number, bound) >= Number(isExclusive),
    `${isExclusive ? "more than" : "at least"} ${bound}`,
  );

const upperBound = (bound: Numeric, isExclusive: boolean): Assertion =>
  forNumbers(
    (number) => compareNumbers(bound, number) >= Number(isExclusive),
    `${isExclusive ? "less than" : "at most"} ${bound}`,
  );

function characterCount(value: Data): number | undefined {
  if (typeof value !== "string") return undefined;
  spendOnBytes(value.length * 2);
  if (isAscii(value)) return value.length;
  let count = 0;
  for (let i = 0; i < value.length; i += runeWidth(value, i)) count++;
  return count;
}

const itemCount = (value: Data) => (isDataList(value) ? value.length : undefined);

const keyCount = (value: Data) => (isDataMap(value) ? value.size : undefined);

/** Helm keeps the low 64 bits. */
export const countIn = (limit: Json): number =>
  Number.isSafeInteger(limit) ? (limit as number) : Number(BigInt.asIntN(64, BigInt(limit as Numeric)));

function sizeLimit(
  keyword: string,
  stated: Json,
  noun: string,
  measure: (value: Data) => number | undefined,
): Assertion {
  const isMinimum = keyword.startsWith("min");
  const limit = countIn(stated);
  return (value, faults) => {
    const size = measure(value);
    if (size === undefined || (isMinimum ? size >= limit : size <= limit)) return;
    faults.push(fault(`expected at ${isMinimum ? "least" : "most"} ${counted(limit, noun)}, but found ${size}`));
  };
}

function demandKeys(map: DataMap, keys: readonly ByteString[], reason: string, faults: Fault[]): void {
  spend(keys.length);
  for (const key of keys)
    if (!map.has(key)) faults.push(fault(`"${shorten(decodeUtf8(key))}" is required${reason}`, key));
}

const keysIn = (names: Json): ByteString[] => (names as readonly string[]).map(encodeUtf8);

function required(names: Json): Assertion {
  const keys = keysIn(names);
  return (value, faults) => isDataMap(value) && demandKeys(value, keys, "", faults);
}

export function dependentKeys(dependencies: JsonObject): Assertion {
  const rules = Object.entries(dependencies)
    .filter(([, names]) => isArray(names))
    .map(([name, names]) => ({ key: encodeUtf8(name), keys: keysIn(names), reason: ` when ${quote(name)} is set` }));
  return (value, faults) => {
    if (!isDataMap(value)) return;
    spend(rules.length);
    for (const { key, keys, reason } of rules) if (value.has(key)) demandKeys(value, keys, reason, faults);
  };
}

const uniqueItems: Assertion = (value, faults) => {
  const repeat = isDataList(value) && findRepeat(value);
  if (repeat) faults.push(fault(`expected distinct items, but this one repeats item ${repeat.first}`, repeat.again));
};

export function assertionFor(
  keyword: string,
  schema: JsonObject,
  draft: Draft,
  strictHosts: boolean,
): Assertion | undefined {
  const stated = schema[keyword]!;
  switch (keyword) {
    case "minimum":
      return lowerBound(stated as Numeric, schema.exclusiveMinimum === true);
    case "maximum":
      return upperBound(stated as Numeric, schema.exclusiveMaximum === true);
    case "exclusiveMinimum":
      return isNumeric(stated) ? lowerBound(stated, true) : undefined;
    case "exclusiveMaximum":
      return isNumeric(stated) ? upperBound(stated, true) : undefined;
    case "multipleOf":
      return forNumbers((number) => isMultiple(number, stated as Numeric), `a multiple of ${quote(stated)}`);
    case "minLength":
    case "maxLength":
      return sizeLimit(keyword, stated, "character", characterCount);
    case "minItems":
    case "maxItems":
      return sizeLimit(keyword, stated, "item", itemCount);
    case "minProperties":
    case "maxProperties":
      return sizeLimit(keyword, stated, "key", keyCount);
    case "pattern": {
      const pattern = compilePattern(encodeUtf8(stated as string));
      return forStrings((text) => pattern.test(text), `expected a string that matches ${shorten(stated as string)}`);
    }
    case "format":
      // From draft 2019-09, a format is only a remark.
      if (draft >= 2019) return undefined;
      return forStrings(
        (text) => hasFormat(text, stated as string, strictHosts),
        `expected the format ${quote(stated)}`,
      );
    case "uniqueItems":
      return stated ? uniqueItems : undefined;
    case "required":
      return required(stated);
    case "dependentRequired":
      return dependentKeys(stated as JsonObject);
    default:
      return undefined;
  }
}
