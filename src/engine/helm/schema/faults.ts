import { spend } from "../../../core/budget.ts";
import { type ByteString, decodeUtf8 } from "../../../core/bytes.ts";
import { type Data, isDataList, isDataMap } from "../../../core/data.ts";
import type { ValuePath } from "../../../core/diagnostic.ts";
import { listed } from "../../../core/wording.ts";
import { isArray, isObject, type Json } from "./json.ts";

/** A violation, with its path from the value that was checked. */
export interface Fault {
  readonly path: ValuePath;
  readonly message: string;
  /** What the value could have been, if it is of the wrong type or is not among those listed. */
  readonly choices?: readonly string[];
}

const LONGEST_QUOTE = 200;
const MOST_LISTED = 12;

const TYPE_NAMES: Readonly<Record<string, string>> = {
  array: "a list",
  boolean: "true or false",
  integer: "a whole number",
  null: "null",
  number: "a number",
  object: "a map",
  string: "a string",
};

export const describeType = (type: string): string => TYPE_NAMES[type]!;

/** Strings and what holds them stay unspoken, since they may be secrets. So do numbers, which may be PINs. */
function describeValue(value: Data): string {
  if (isDataMap(value)) return "a map";
  if (isDataList(value)) return "a list";
  if (value === null || typeof value === "boolean") return String(value);
  if (typeof value === "string") return value === "" ? "an empty string" : "a string";
  return typeof value === "bigint" || Number.isInteger(value) ? "a number" : "a fraction";
}

export const shorten = (text: string): string =>
  text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;

/** For a value out of the schema. */
export function quote(json: Json): string {
  if (isArray(json)) return json.length === 0 ? "[]" : "the list that the schema gives";
  if (isObject(json)) return Object.keys(json).length === 0 ? "{}" : "the map that the schema gives";
  return typeof json === "string" ? JSON.stringify(shorten(json)) : String(json);
}

function either(choices: readonly string[]): string {
  if (choices.length > MOST_LISTED) {
    return `${choices.slice(0, MOST_LISTED).join(", ")} or one of ${choices.length - MOST_LISTED} more`;
  }
  return choices.length > 0 ? listed(choices, "or") : "no value";
}

export function fault(message: string, ...path: (ByteString | number)[]): Fault {
  spend(20);
  return { path: path.map((step) => (typeof step === "string" ? decodeUtf8(step) : step)), message };
}

export function wrongChoice(choices: readonly string[], value: Data): Fault {
  const found = describeValue(value);
  const isAnother = found === "a string" && choices.slice(0, MOST_LISTED).some((choice) => choice.startsWith('"'));
  return { ...fault(`expected ${either(choices)}, but found ${isAnother ? "another string" : found}`), choices };
}

/** The same fault, seen from the map or list that holds the value. */
export function under(step: ByteString | number, { path, message }: Fault): Fault {
  spend(path.length);
  const outer = fault(message, step);
  return { path: [...outer.path, ...path], message };
}

/** What to say of a value that fits none of the schemas of an `anyOf` or `oneOf`. */
export function noneFits(attempts: readonly (readonly Fault[])[], value: Data): readonly Fault[] {
  const plausible = attempts.filter((faults) => !faults[0]!.choices);
  if (plausible.length === 1) return plausible[0]!;
  if (plausible.length === 0) {
    const choices = attempts.flatMap((faults) => faults[0]!.choices!);
    spend(choices.length * 2);
    return [wrongChoice([...new Set(choices)], value)];
  }
  const reasons = plausible.slice(0, MOST_LISTED).map((faults) => {
    const { path, message } = faults[0]!;
    return shorten(path.length > 0 ? `${path.join(".")}: ${message}` : message);
  });
  return [fault(`fits none of the forms that the schema allows (${[...new Set(reasons)].join("; or ")})`)];
}
