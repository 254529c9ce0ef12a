import type { ValuePath } from "../../core/diagnostic.ts";
import { firstFacts } from "../merge-shapes.ts";
import type { Shape } from "../shape.ts";
import { childOf, isMap, sizeOf, type Value, type ValueMap } from "../value.ts";
import { bothOf, eitherOf, MAX_DEPTH } from "./facts.ts";
import { listIn } from "./loose.ts";
import { keywordFacts } from "./schema-keywords.ts";
import { referencesIn } from "./schema-references.ts";

/** Several times what the largest real schemas take. Levels are read from the top, so the deepest are left out. */
const MAX_STEPS = 400_000;
const MAX_NESTING = 64;

/** The schemas that speak of one value. */
interface Voices {
  certain: ValueMap[];
  /** Those that apply in only some of the alternatives. */
  possible: ValueMap[];
}

const noVoices = (): Voices => ({ certain: [], possible: [] });

function schemasOfOtherKeys(schema: ValueMap): (Value | undefined)[] {
  const additional = schema.get("additionalProperties") ?? schema.get("unevaluatedProperties");
  const patterns = schema.get("patternProperties");
  // A stranger's patterns are not run, so they count only where keys that match none are unlikely.
  const isCovered = isMap(patterns) && (additional === false || isMap(additional) || !schema.has("properties"));
  return isCovered ? [additional, ...patterns.values()] : [additional];
}

class SchemaReader {
  readonly #prefix: ValuePath;
  readonly #references: Map<Value, Value | undefined>;
  readonly #facts = new Map<ValueMap, Shape>();
  readonly #ids = new Map<ValueMap, number>();
  /** Shared only within a level, so that a schema which refers to itself unrolls to a bounded depth. */
  readonly #shapes = new Map<string, Shape>();
  readonly #unfilled: { shape: Shape; voices: Voices; depth: number }[] = [];
  #steps = 0;

  constructor(root: ValueMap, prefix: ValuePath) {
    this.#prefix = prefix;
    this.#references = referencesIn(root);
  }

  read(root: ValueMap): Shape {
    const top = this.#shapeOf({ certain: [root], possible: [] }, false, 0);
    for (const { shape, voices, depth } of this.#unfilled) {
      if (this.#steps > MAX_STEPS || depth >= MAX_DEPTH) break;
      this.#fill(shape, voices, depth + 1);
    }
    return top;
  }

  #conjuncts(schema: ValueMap): ValueMap[] {
    return [this.#references.get(schema), ...listIn(schema, "allOf")].filter(isMap);
  }

  #factsOf(schema: ValueMap, nesting: number): Shape {
    let facts = this.#facts.get(schema);
    if (!facts) {
      // Whatever leads back here finds this much.
      this.#facts.set(schema, (facts = keywordFacts(schema, this.#prefix)));
      if (nesting > MAX_NESTING) return facts;
      const inner = (one: Value) => (isMap(one) && this.#steps < MAX_STEPS ? this.#factsOf(one, nesting + 1) : {});
      const alternatives = [listIn(schema, "anyOf"), listIn(schema, "oneOf")].filter((list) => list.length > 0);
      const parts = [...this.#conjuncts(schema).map(inner), ...alternatives.map((list) => eitherOf(list.map(inner)))];
      this.#facts.set(schema, (facts = parts.reduce(bothOf, facts)));
    }
    this.#steps += 1 + (facts.choices?.length ?? 0) + (facts.suggestions?.length ?? 0);
    return facts;
  }

  #shapeOf(voices: Voices, isRequired: boolean, depth: number): Shape {
    const idOf = (schema: ValueMap) => this.#ids.get(schema) ?? this.#ids.set(schema, this.#ids.size).size - 1;
    const key = `${depth} ${isRequired} ${voices.certain.map(idOf).join()} ${voices.possible.map(idOf).join()}`;
    const known = this.#shapes.get(key);
    if (known || this.#steps > MAX_STEPS) return known ?? {};

    const factsOf = (schema: ValueMap) => (this.#steps > MAX_STEPS ? {} : this.#factsOf(schema, 0));
    const { types, choices, suggestions, title, description, meaning } = eitherOf(voices.possible.map(factsOf));
    const shape = firstFacts(
      isRequired ? { isRequired } : undefined,
      voices.certain.length > 0 ? voices.certain.map(factsOf).reduce(bothOf) : undefined,
      { types, suggestions: choices ?? suggestions, title, description, meaning },
    );
    this.#shapes.set(key, shape);
    this.#unfilled.push({ shape, voices, depth });
    return shape;
  }

  /** Every schema that applies to the same value as these, and whether it is certain to. */
  #reach({ certain, possible }: Voices): Map<ValueMap, boolean> {
    const sure = new Set(certain);
    const unsure = new Set(possible);
    const follow = (schema: ValueMap, into: Set<ValueMap>) => {
      for (const conjunct of this.#conjuncts(schema)) into.add(conjunct);
      for (const list of [listIn(schema, "anyOf"), listIn(schema, "oneOf")]) {
        // Beside alternatives that hold nothing, such as null, a collection's is the only one with a say.
        const collections = list.filter(isMap).filter((one) => {
          return this.#facts.get(one)?.types?.some((type) => type === "map" || type === "list") ?? true;
        });
        for (const one of collections) (collections.length === 1 ? into : unsure).add(one);
        this.#steps += list.length;
      }
      for (const branch of [schema.get("then"), schema.get("else")]) if (isMap(branch)) unsure.add(branch);
      this.#steps += 1 + listIn(schema, "allOf").length;
    };
    for (const schema of sure) follow(schema, sure);
    for (const schema of unsure) follow(schema, unsure);
    const reached = new Map<ValueMap, boolean>();
    for (const schema of [...sure, ...unsure]) reached.set(schema, sure.has(schema));
    return reached;
  }

  #fill(shape: Shape, voices: Voices, depth: number): void {
    const properties = new Map<string, Voices>();
    const required = new Set<Value>();
    const others = noVoices();
    const items = noVoices();
    this.#reach(voices).forEach((isCertain, schema) => {
      const add = (to: Voices, candidates: readonly (Value | undefined)[]) => {
        const found = candidates.filter(isMap);
        for (const one of found) (isCertain && found.length === 1 ? to.certain : to.possible).push(one);
        this.#steps += candidates.length;
      };
      const voicesOf = (key: string) => properties.get(key) ?? properties.set(key, noVoices()).get(key)!;
      const listed = childOf(schema, "properties");
      if (isMap(listed)) listed.forEach((child, key) => child !== false && add(voicesOf(key), [child]));
      for (const key of isCertain ? listIn(schema, "required") : []) {
        if (typeof key === "string") voicesOf(key);
        required.add(key);
      }
      this.#steps += sizeOf(listed) + sizeOf(schema.get("required")) + sizeOf(schema.get("patternProperties"));
      add(others, schemasOfOtherKeys(schema));
      add(items, [schema.get("items"), ...listIn(schema, "items"), ...listIn(schema, "prefixItems")]);
    });

    const speaks = ({ certain, possible }: Voices) => certain.length + possible.length > 0;
    if (properties.size > 0)
      shape.properties = new Map(
        Array.from(properties, ([key, own]) => [key, this.#shapeOf(own, required.has(key), depth)]),
      );
    if (speaks(others)) shape.others = this.#shapeOf(others, false, depth);
    if (speaks(items)) shape.items = this.#shapeOf(items, false, depth);
  }
}

/** `prefix` is where the user's files address the values that the schema describes. */
export const shapeOfSchema = (schema: Value | undefined, prefix: ValuePath): Shape =>
  isMap(schema) ? new SchemaReader(schema, prefix).read(schema) : {};

/** Undefined for a text that is not JSON, or is nested beyond reason: the render reports that. */
export function readSchema(text: string): Value | undefined {
  const withMaps = (_: string, value: unknown) =>
    typeof value === "object" && value !== null && !Array.isArray(value) ? new Map(Object.entries(value)) : value;
  try {
    return JSON.parse(text, withMaps) as Value;
  } catch {
    return undefined;
  }
}
