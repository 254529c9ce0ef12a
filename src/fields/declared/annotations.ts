import { firstFacts, mergeShapes } from "../merge-shapes.ts";
import { readValue } from "../read.ts";
import type { Shape, ValueType } from "../shape.ts";
import { childOf, isMap, type Value } from "../value.ts";
import { admitting } from "./facts.ts";
import { shapeOfSchema } from "./schema.ts";

/** What the comments on a value hold for tools, as they spell it. */
export interface Annotations {
  /** From helm-docs' `(int)` or Bitnami's `[array,nullable]`. */
  typeLabel: string;
  /** The lines between two `@schema` lines. */
  schemaBlock: readonly string[];
  /** Lines that start with `@` or `+docs:`. */
  tags: readonly string[];
}

const TYPE_NAMES: Record<ValueType, readonly string[]> = {
  string: ["string", "str"],
  integer: ["int", "integer", "int32", "int64"],
  number: ["float", "number"],
  boolean: ["bool", "boolean"],
  map: ["object", "map", "dict"],
  list: ["list", "array"],
  null: ["null", "nullable"],
};
const TYPES = new Map(
  (Object.keys(TYPE_NAMES) as ValueType[]).flatMap((type) => TYPE_NAMES[type].map((name) => [name, type] as const)),
);

/** What follows the first tag that starts with `start`. */
export const tagged = (tags: readonly string[], start: string): string | undefined =>
  tags
    .find((tag) => tag.startsWith(start))
    ?.slice(start.length)
    .trim();

/** A label with a word that is no type, such as `tpl/object`, says nothing certain. */
function typesIn(label: string): ValueType[] | undefined {
  const words = label
    .toLowerCase()
    .split(/[,/|]| or /)
    .map((word) => word.trim());
  const types = words.filter((word) => !word.startsWith("default:")).map((word) => TYPES.get(word));
  const isKnown = types.every((type) => type !== undefined);
  return isKnown && types.some((type) => type !== "null") ? [...new Set(types)] : undefined;
}

const ITEM_KEYWORDS = new Map([
  ["item", "type"],
  ["itemEnum", "enum"],
  ["itemProperties", "properties"],
]);

/** `type:[string, null]; minLength:1` */
function inlineSchema(text: string): Value {
  const items = new Map<string, Value>();
  const schema = new Map<string, Value>();
  for (const setting of text.split(";")) {
    const [name = "", ...rest] = setting.split(":");
    const keyword = name.trim();
    const source = rest.join(":").trim();
    const value =
      keyword === "title" || keyword === "description" ? source : (readValue(source || "true").value ?? null);
    const itemKeyword = ITEM_KEYWORDS.get(keyword);
    if (itemKeyword) schema.set("items", items.set(itemKeyword, value));
    else schema.set(keyword, value);
  }
  return schema;
}

/** In a comment, a value says of itself that it is required. */
const shapeOfComment = (schema: Value | undefined): Shape =>
  isMap(schema)
    ? firstFacts(shapeOfSchema(schema, []), { isRequired: childOf(schema, "required") === true || undefined })
    : {};

/** Gives a reader for one file, in which the same few inline schemas stand hundreds of times. */
export function annotationReader(): (annotations: Annotations, chartDefault: Value | undefined) => Shape | undefined {
  const known = new Map<string, Shape>();
  return ({ typeLabel, schemaBlock, tags }, chartDefault) => {
    const types = admitting(typesIn(tagged(tags, "+docs:type=") ?? typeLabel), chartDefault);
    const inline = tags.flatMap((tag) => tagged([tag], "@schema ") ?? []).join(";");
    if (inline && !known.has(inline)) known.set(inline, shapeOfComment(inlineSchema(inline)));
    const block = schemaBlock.length > 0 ? shapeOfComment(readValue(schemaBlock.join("\n")).value) : undefined;
    return [block, known.get(inline), types && { types }].reduce((all, one) =>
      one && all ? mergeShapes(all, one) : (all ?? one),
    );
  };
}
