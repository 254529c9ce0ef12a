// Schemas of every draft over every keyword, now and then malformed, with small values from the same vocabulary.
import type { Dice } from "../dice.ts";
import { type Json, schemaGenerator } from "../schemas/generator.ts";

const DRAFTS = [
  "http://json-schema.org/draft-04/schema#",
  "http://json-schema.org/draft-06/schema#",
  "http://json-schema.org/draft-07/schema#",
  "https://json-schema.org/draft-07/schema",
  "https://json-schema.org/draft/2019-09/schema",
  "https://json-schema.org/draft/2020-12/schema",
  "http://json-schema.org/schema#",
];
const KEYS = ["a", "b", "ab", "é", "a/~b", "__proto__"];
const NUMBERS = [0, 1, 2, 3, -1, 0.1, 0.3, 1.5, 1e21, 2 ** 53, 1e-7];
const TEXTS = ["", "a", "ab", "é😀", "1", "192.0.2.1"];
const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"];
const PATTERNS = ["^a", "b$", "^.$", "(?i)A", "\\pL", "^[^a]*$", "^a", "b", "", "(?=a)"];
const IDS = ["demo://s/a", "demo://s/b", "demo://s/a#", "#x", "#/y", "urn:demo:a"];
const REFERENCES = [
  "#",
  "#/definitions/a",
  "#/$defs/a",
  "#/$defs/b",
  "#/definitions/b",
  "#/$defs/a",
  "#/definitions/a",
];
const FAR_REFERENCES = [
  "#x",
  "#/properties/a",
  "#/allOf/0",
  "#/$defs/a/not",
  "#/$defs/%C3%A9",
  "#/$defs/a~1~0b",
  ...IDS,
];

const key = (dice: Dice): string => dice.pick(KEYS.slice(0, dice.chance(0.8) ? 2 : undefined));

const mapOf = (dice: Dice, name: () => string, make: () => Json): Record<string, Json> =>
  Object.fromEntries(dice.several(dice.chance(0.1) ? 0 : 1, 3, () => [name(), make()]));

function value(dice: Dice, depth: number, isInList: boolean): Json {
  switch (dice.between(depth > 0 ? 0 : 3, 7)) {
    case 0:
    case 1:
      return dice.several(0, 3, () => value(dice, depth - 1, true));
    case 2:
      return mapOf(
        dice,
        () => key(dice),
        () => value(dice, depth - 1, isInList),
      );
    case 3:
      return dice.pick(isInList ? [true, false, null] : [true, false]);
    case 4:
    case 5:
      return dice.pick(NUMBERS);
    default:
      return dice.pick(TEXTS);
  }
}

function keywords(dice: Dice, depth: number, draft: string): Record<string, () => Json> {
  const inner = () => schema(dice, depth - 1, draft);
  const list = () => dice.several(1, 3, inner);
  const named = (make: () => Json) => () => mapOf(dice, () => key(dice), make);
  const names = () => [...new Set(dice.several(1, 2, () => key(dice)))];
  const count = () => dice.between(0, 3);
  const number = () => dice.pick(NUMBERS);
  const exclusive = () => (draft.includes("04") ? dice.chance(0.5) : number());
  const reference = () => dice.pick(dice.chance(0.8) ? REFERENCES : FAR_REFERENCES);
  const flag = () => dice.chance(0.8);
  const leaves = {
    type: () => (dice.chance(0.5) ? dice.pick(TYPES) : [...new Set(dice.several(1, 5, () => dice.pick(TYPES)))]),
    enum: () => dice.several(1, 4, () => value(dice, 1, true)),
    const: () => value(dice, 1, true),
    minimum: number,
    maximum: number,
    exclusiveMinimum: exclusive,
    exclusiveMaximum: exclusive,
    multipleOf: () => Math.abs(number()) || 0.5,
    ...Object.fromEntries(
      ["Length", "Items", "Properties", "Contains"].flatMap((what) => [
        [`min${what}`, count],
        [`max${what}`, count],
      ]),
    ),
    pattern: () => dice.pick(PATTERNS),
    format: () => dice.pick(["ipv4", "hostname", "unheard"]),
    uniqueItems: flag,
    required: names,
    dependentRequired: named(names),
    $ref: reference,
    $dynamicRef: () => dice.pick(["#x", reference()]),
    $recursiveRef: () => "#",
  };
  const labels = {
    [dice.pick(["$id", "id"])]: () => dice.pick(IDS),
    [dice.pick(["$anchor", "$dynamicAnchor"])]: () => dice.pick(["x", "z", "_", "a:b"]),
    [dice.pick(["title", "description", "$comment", "contentEncoding", "contentMediaType", "default"])]: () => "text",
    [dice.pick(["deprecated", "readOnly", "writeOnly", "$recursiveAnchor"])]: flag,
    [dice.pick(["examples", "unheard", "$vocabulary"])]: () => dice.pick([[], {}]),
    $schema: () => dice.pick(DRAFTS),
  };
  if (depth <= 0) return dice.chance(0.9) ? leaves : labels;
  const singles = "additionalProperties additionalItems contains propertyNames not if then else contentSchema";
  const branches = {
    ...Object.fromEntries(singles.split(" ").map((name) => [name, inner])),
    properties: named(inner),
    patternProperties: () => mapOf(dice, () => dice.pick(PATTERNS), inner),
    items: () => (dice.chance(draft.includes("draft-0") || draft.includes("2019") ? 0.5 : 0.02) ? list() : inner()),
    prefixItems: list,
    allOf: list,
    anyOf: list,
    oneOf: list,
    dependencies: named(() => (dice.chance(0.5) ? names() : inner())),
    dependentSchemas: named(inner),
    unevaluatedProperties: () => dice.chance(0.5) && inner(),
    unevaluatedItems: () => dice.chance(0.5) && inner(),
    $ref: reference,
  };
  return dice.chance(0.65) ? branches : dice.chance(0.75) ? leaves : labels;
}

function object(dice: Dice, depth: number, draft: string): Record<string, Json> {
  return Object.fromEntries(
    dice.several(1, depth > 0 ? 4 : 2, () => {
      const [name, make] = dice.pick(Object.entries(keywords(dice, depth, draft)));
      return [name, dice.chance(0.01) ? value(dice, 1, true) : make()];
    }),
  );
}

function schema(dice: Dice, depth: number, draft: string): Json {
  return dice.chance(draft.includes("04") ? 0.01 : 0.15) ? dice.chance(0.6) : object(dice, depth, draft);
}

export default schemaGenerator(4, (dice) => {
  const draft = dice.chance(0.15) ? "" : dice.pick(DRAFTS);
  const part = () => schema(dice, dice.between(0, 2), draft);
  const definitions = () => ({
    a: schema(dice, dice.between(0, 1), draft),
    [dice.pick(["b", "b", "b", "é", "a/~b"])]: object(dice, 0, draft),
  });
  const root = dice.chance(0.5) ? object(dice, 2, draft) : { properties: { a: part() } };
  return {
    schema: {
      ...root,
      ...(dice.chance(0.2) && (draft.includes("2019") ? { $recursiveAnchor: true } : { $dynamicAnchor: "x" })),
      ...(draft && { $schema: draft }),
      ...(JSON.stringify(root).includes("ef") && { definitions: definitions(), $defs: definitions() }),
    },
    values: { a: value(dice, 2, false), ...(dice.chance(0.5) && { [key(dice)]: value(dice, 2, false) }) },
  };
});
