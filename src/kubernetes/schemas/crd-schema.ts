import { visit } from "../../core/budget.ts";
import { decodeUtf8 } from "../../core/bytes.ts";
import { type Data, type DataMap, isDataMap } from "../../core/data.ts";
import { fieldAt, listAt, textAt } from "../object.ts";
import type { CelRule, Constraints, Schema } from "./schema.ts";

const COUNTS = ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"];

/** What the value of each keyword must be. */
const ASSERTIONS = new Map<string, (value: Data) => boolean>([
  ...COUNTS.map((keyword) => [keyword, Number.isSafeInteger] as const),
  ["minimum", Number.isFinite],
  ["maximum", Number.isFinite],
  ["multipleOf", (value) => typeof value === "number" && value > 0],
  ["exclusiveMinimum", (value) => value === true],
  ["exclusiveMaximum", (value) => value === true],
  ["pattern", (value) => typeof value === "string"],
]);

const plain = (scalar: Data): string | number | boolean =>
  typeof scalar === "number" || typeof scalar === "boolean" ? scalar : textAt(scalar);

const ruleOf = (data: Data): CelRule => ({
  rule: textAt(data, "rule"),
  message: textAt(data, "message"),
  fieldPath: /^(?:\.\w+)*/.exec(textAt(data, "fieldPath"))![0].split(".").slice(1),
  isOldOptional: fieldAt(data, "optionalOldSelf") === true,
});

function constraintsOf(data: DataMap, depth: number): Constraints {
  const schemasAt = (key: string) => listAt(data, key).flatMap((each) => schemaOfCrd(each, depth + 1) ?? []);
  const assertions: Constraints["assertions"] = {};
  for (const [key, value] of data) if (ASSERTIONS.get(key)?.(value)) assertions[key] = plain(value);
  return {
    assertions,
    default: data.get("default") ?? undefined,
    isNullable: data.get("nullable") === true,
    isOpen: data.get("x-kubernetes-preserve-unknown-fields") === true || data.get("additionalProperties") === true,
    isResource: data.get("x-kubernetes-embedded-resource") === true,
    isSet: data.get("x-kubernetes-list-type") === "set",
    rules: listAt(data, "x-kubernetes-validations").map(ruleOf),
    allOf: schemasAt("allOf"),
    anyOf: schemasAt("anyOf"),
    oneOf: schemasAt("oneOf"),
    not: schemaOfCrd(data.get("not"), depth + 1),
  };
}

/** A chart can put anything in a CRD, so only what has the right type is kept. */
export function schemaOfCrd(data: Data | undefined, depth = 0): Schema | undefined {
  if (!isDataMap(data)) return undefined;
  visit(depth);
  const numberAt = (key: string) => [data.get(key)].find((each) => typeof each === "number");
  const written = data.get("properties");
  let properties: Schema["properties"];
  const choices = listAt(data, "enum").flatMap((each) => (typeof each === "object" ? [] : plain(each)));
  const mergeKeys = listAt(data, "x-kubernetes-list-map-keys").map((key) => textAt(key));
  return {
    type: textAt(data, "type") || undefined,
    format: textAt(data, "format") || undefined,
    description: textAt(data, "description") || undefined,
    enum: choices.length > 0 ? choices : undefined,
    minimum: numberAt("minimum"),
    maximum: numberAt("maximum"),
    required: listAt(data, "required").map((key) => textAt(key)),
    // A resource sets few of a CRD's many thousands of fields.
    get properties() {
      if (!isDataMap(written)) return undefined;
      properties ??= Object.fromEntries(
        [...written].map(([key, each]) => [decodeUtf8(key), schemaOfCrd(each, depth + 1) ?? {}]),
      );
      return properties;
    },
    additionalProperties: schemaOfCrd(data.get("additionalProperties"), depth + 1),
    items: schemaOfCrd(data.get("items"), depth + 1),
    mergeKeys: mergeKeys.length > 0 ? mergeKeys : undefined,
    "x-kubernetes-int-or-string": data.get("x-kubernetes-int-or-string") === true,
    constraints: constraintsOf(data, depth),
  };
}
