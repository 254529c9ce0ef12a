import { ourVerdict, SEPARATOR, splitCase } from "../../../src/engine/conformance/schemas.ts";
import type { Answer } from "../../../src/engine/conformance/snippets.ts";
import { askHelmOfSchemas, isSelfContained } from "../../helm/ask-schema.ts";
import type { Dice } from "../dice.ts";
import type { Generator } from "../generator.ts";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

const caseOf = (schema: Json, values: Json): string => JSON.stringify(schema) + SEPARATOR + JSON.stringify(values);

/** Every way to drop one member, at any depth. */
function pruned(json: Json): Json[] {
  if (typeof json !== "object" || json === null) return [];
  const entries = Object.entries(json);
  const rebuild = (members: [string, Json][]) =>
    Array.isArray(json) ? members.map(([, value]) => value) : Object.fromEntries(members);
  return [
    ...entries.map((_, i) => rebuild(entries.toSpliced(i, 1))),
    ...entries.flatMap(([key, value], i) => pruned(value).map((smaller) => rebuild(entries.with(i, [key, smaller])))),
  ];
}

const answerOf = (verdict: string): Answer => (verdict === "valid" ? { output: verdict } : { error: verdict });

/** A schema that Helm refuses and values that it rejects are told apart. */
export const schemaGenerator = (
  weight: number,
  generate: (dice: Dice) => { schema: Json; values: Json },
): Generator => ({
  weight,
  generate(dice) {
    for (;;) {
      const { schema, values } = generate(dice);
      if (isSelfContained(caseOf(schema, values))) return caseOf(schema, values);
    }
  },
  shrink(input) {
    const texts = splitCase(input);
    const [schema, values] = [JSON.parse(texts.schema) as Json, JSON.parse(texts.values) as Json];
    return [
      ...pruned(schema).map((each) => caseOf(each, values)),
      ...pruned(values).map((each) => caseOf(schema, each)),
    ];
  },
  askHelm: async (version, inputs) => (await askHelmOfSchemas(version, inputs)).map(answerOf),
  askUs: async (input, version) => answerOf(ourVerdict(input, version)),
  agrees: (helm, ours) => JSON.stringify(helm) === JSON.stringify(ours),
});
