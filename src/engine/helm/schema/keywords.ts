import { decodeUtf8, encodeUtf8 } from "../../../core/bytes.ts";
import { findRepeat, isInteger, isNumeric } from "./equality.ts";
import { hasFormat, patternFault } from "./formats.ts";
import { isArray, isObject, type Json, type JsonObject, jsonToData } from "./json.ts";

// What each draft's metaschema demands, as a table: running the metaschemas themselves would take longer than Helm.

export type Draft = 4 | 6 | 7 | 2019 | 2020;

export interface Keyword {
  /** Says what is wrong with the keyword's value, schemas inside it aside. */
  fault?: (value: Json, schema: JsonObject, strictHosts: boolean) => string | undefined;
  /**
   * Whether its value is a schema, has schemas as its members, or has either. A leftover from an earlier draft has no
   * effect and may be malformed, but the names in it count.
   */
  holds?: "schema" | "members" | "either" | "leftover";
}

const demand = (expected: string, holds: (value: Json) => boolean): Keyword => ({
  fault: (value) => (holds(value) ? undefined : `must be ${expected}`),
});

const isDistinct = (items: readonly Json[]): boolean =>
  items.every((item) => typeof item === "string")
    ? new Set(items).size === items.length
    : findRepeat(items.map((item) => jsonToData(item))) === undefined;

const isNames = (value: Json): value is readonly string[] =>
  isArray(value) && value.every((name) => typeof name === "string") && isDistinct(value);

const isFilled = (value: Json): value is readonly Json[] => isArray(value) && value.length > 0;

const TYPE_NAMES = ["array", "boolean", "integer", "null", "number", "object", "string"];
const TYPES = new Set<Json>(TYPE_NAMES);

const TEXT = demand("a string", (value) => typeof value === "string");
const FLAG = demand("true or false", (value) => typeof value === "boolean");
const NUMBER = demand("a number", isNumeric);
const COUNT = demand("a whole number, 0 or more", (value) => isInteger(value) && value >= 0);
const LIST = demand("a list", isArray);
const SCHEMA: Keyword = { holds: "schema" };
const SCHEMA_LIST: Keyword = { ...demand("a list of one or more schemas", isFilled), holds: "members" };
const SCHEMA_MAP: Keyword = { ...demand("an object of schemas", isObject), holds: "members" };

const address = (format: string, pattern = /^/): Keyword => ({
  fault: (value, _, strictHosts) =>
    typeof value === "string" && pattern.test(value) && hasFormat(encodeUtf8(value), format, strictHosts)
      ? undefined
      : `must be a ${format}${pattern.test("#a") ? "" : " without a fragment"}`,
});

const anchor = (pattern: RegExp): Keyword =>
  demand("a name that starts with a letter", (value) => typeof value === "string" && pattern.test(value));

const ANCHOR = anchor(/^[A-Za-z_][\w.-]*$/);

const exclusiveFlag = (bound: string): Keyword => ({
  fault: (value, schema) =>
    typeof value === "boolean" && bound in schema ? undefined : `must be true or false, beside "${bound}", in draft 4`,
});

export function regexFault(patterns: readonly string[]): string | undefined {
  for (const pattern of patterns) {
    const fault = patternFault(encodeUtf8(pattern));
    if (fault) return `has a regular expression that Go cannot read: ${decodeUtf8(fault)}`;
  }
  return undefined;
}

const dependencies = (isNeeds: (value: Json) => boolean): Keyword => ({
  ...demand(
    "an object of schemas, or of lists of distinct names",
    (value) => isObject(value) && Object.values(value).every((needs) => !isArray(needs) || isNeeds(needs)),
  ),
  holds: "members",
});

const DRAFT_4: Record<string, Keyword> = {
  $schema: address("uri"),
  $ref: TEXT,
  id: TEXT,
  title: TEXT,
  description: TEXT,
  format: TEXT,
  type: demand(
    `one of ${TYPE_NAMES.join(", ")}, or a list of distinct ones`,
    (value) => TYPES.has(value) || (isFilled(value) && isNames(value) && value.every((name) => TYPES.has(name))),
  ),
  enum: demand("a list of one or more distinct values", (value) => isFilled(value) && isDistinct(value)),
  multipleOf: demand("a number above 0", (value) => isNumeric(value) && value > 0),
  minimum: NUMBER,
  maximum: NUMBER,
  exclusiveMinimum: exclusiveFlag("minimum"),
  exclusiveMaximum: exclusiveFlag("maximum"),
  minLength: COUNT,
  maxLength: COUNT,
  pattern: { fault: (value) => (typeof value === "string" ? regexFault([value]) : "must be a string") },
  items: { ...demand("a schema, or a list of some", (value) => !isArray(value) || isFilled(value)), holds: "either" },
  additionalItems: SCHEMA,
  minItems: COUNT,
  maxItems: COUNT,
  uniqueItems: FLAG,
  properties: SCHEMA_MAP,
  patternProperties: SCHEMA_MAP,
  additionalProperties: SCHEMA,
  minProperties: COUNT,
  maxProperties: COUNT,
  required: demand("a list of one or more distinct names", (value) => isFilled(value) && isNames(value)),
  dependencies: dependencies((needs) => isFilled(needs) && isNames(needs)),
  definitions: SCHEMA_MAP,
  allOf: SCHEMA_LIST,
  anyOf: SCHEMA_LIST,
  oneOf: SCHEMA_LIST,
  not: SCHEMA,
};

const DRAFT_6: Record<string, Keyword | undefined> = {
  ...DRAFT_4,
  id: undefined,
  $id: address("uri-reference"),
  $ref: address("uri-reference"),
  const: {},
  exclusiveMinimum: NUMBER,
  exclusiveMaximum: NUMBER,
  contains: SCHEMA,
  propertyNames: SCHEMA,
  required: demand("a list of distinct names", isNames),
  dependencies: dependencies(isNames),
};

const DRAFT_7 = {
  ...DRAFT_6,
  $comment: TEXT,
  readOnly: FLAG,
  writeOnly: FLAG,
  examples: LIST,
  contentMediaType: TEXT,
  contentEncoding: TEXT,
  patternProperties: {
    fault: (value) => (isObject(value) ? regexFault(Object.keys(value)) : "must be an object of schemas"),
    holds: "members",
  } satisfies Keyword,
  if: SCHEMA,
  // oxlint-disable-next-line unicorn/no-thenable -- JSON Schema's keyword
  then: SCHEMA,
  else: SCHEMA,
};

const DRAFT_2019 = {
  ...DRAFT_7,
  $id: address("uri-reference", /^[^#]*#?$/),
  $anchor: anchor(/^[A-Za-z][\w.:-]*$/),
  $recursiveRef: address("uri-reference"),
  $recursiveAnchor: FLAG,
  $vocabulary: demand(
    "an object of true or false by URI",
    (value) =>
      isObject(value) &&
      Object.entries(value).every(([uri, on]) => typeof on === "boolean" && hasFormat(encodeUtf8(uri), "uri", false)),
  ),
  $defs: SCHEMA_MAP,
  deprecated: FLAG,
  enum: LIST,
  minContains: COUNT,
  maxContains: COUNT,
  dependentRequired: demand(
    "an object of lists of distinct names",
    (value) => isObject(value) && Object.values(value).every(isNames),
  ),
  dependentSchemas: SCHEMA_MAP,
  unevaluatedItems: SCHEMA,
  unevaluatedProperties: SCHEMA,
  contentSchema: SCHEMA,
};

const DRAFT_2020 = {
  ...DRAFT_2019,
  $anchor: ANCHOR,
  $recursiveAnchor: ANCHOR,
  $dynamicAnchor: ANCHOR,
  $dynamicRef: address("uri-reference"),
  prefixItems: SCHEMA_LIST,
  items: SCHEMA,
  additionalItems: { holds: "leftover" } satisfies Keyword,
};

const table = (keywords: Record<string, Keyword | undefined>) => new Map(Object.entries(keywords));

export const KEYWORDS: Readonly<Record<Draft, ReadonlyMap<string, Keyword | undefined>>> = {
  4: table(DRAFT_4),
  6: table(DRAFT_6),
  7: table(DRAFT_7),
  2019: table(DRAFT_2019),
  2020: table(DRAFT_2020),
};
