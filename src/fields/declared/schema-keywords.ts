import type { ValuePath } from "../../core/diagnostic.ts";
import { firstFacts } from "../merge-shapes.ts";
import type { Meaning, Shape, ValueType } from "../shape.ts";
import { typeOfValue } from "../value-type.ts";
import { childOf, isList, type Value, type ValueMap } from "../value.ts";
import { kubeappsFacts } from "./kubeapps.ts";
import { isScalar, listIn, numberIn, textIn } from "./loose.ts";

const TYPES = new Map<Value | undefined, ValueType>([
  ["string", "string"],
  ["integer", "integer"],
  ["number", "number"],
  ["boolean", "boolean"],
  ["object", "map"],
  ["array", "list"],
  ["null", "null"],
  // As a schema in a YAML comment spells it.
  [null, "null"],
]);

const FORMATS = new Map<string | undefined, Meaning>([
  ["password", "credential"],
  ["hostname", "host"],
  ["idn-hostname", "host"],
]);

function typesOf(schema: ValueMap, allowed: readonly Value[]): ValueType[] | undefined {
  const type = schema.get("type");
  const named = (isList(type) ? type : [type]).flatMap((name) => TYPES.get(name) ?? []);
  const types = new Set(named.length > 0 ? named : allowed.map(typeOfValue));
  return types.size > 0 ? [...types] : undefined;
}

/** An exclusive bound of a whole number is the next one. Of any other, it is shown as if it were inclusive. */
function boundOf(schema: ValueMap, name: "Minimum" | "Maximum", isWhole: boolean): number | undefined {
  const inclusive = numberIn(schema, name.toLowerCase());
  const exclusive = schema.get(`exclusive${name}`) === true ? inclusive : numberIn(schema, `exclusive${name}`);
  if (exclusive === undefined || !isWhole) return inclusive ?? exclusive;
  return name === "Minimum"
    ? Math.max(Math.floor(exclusive) + 1, inclusive ?? -Infinity)
    : Math.min(Math.ceil(exclusive) - 1, inclusive ?? Infinity);
}

/** What one schema says in its own keywords, apart from the schemas in it. */
export function keywordFacts(schema: ValueMap, prefix: ValuePath): Shape {
  const constant = childOf(schema, "const");
  const allowed = constant === undefined ? listIn(schema, "enum") : [constant];
  const examples = listIn(schema, "examples").filter(isScalar);
  const types = typesOf(schema, allowed);
  const isWhole = types !== undefined && !types.includes("number");
  const facts: Shape = {
    types,
    choices: allowed.length > 0 && allowed.every(isScalar) ? [...new Set(allowed)] : undefined,
    suggestions: examples.length > 0 ? examples : undefined,
    minimum: boundOf(schema, "Minimum", isWhole),
    maximum: boundOf(schema, "Maximum", isWhole),
    minLength: numberIn(schema, "minLength"),
    maxLength: numberIn(schema, "maxLength"),
    title: textIn(schema, "title"),
    description: textIn(schema, "description"),
    meaning: FORMATS.get(textIn(schema, "format")),
  };
  return firstFacts(facts, kubeappsFacts(schema, prefix));
}
