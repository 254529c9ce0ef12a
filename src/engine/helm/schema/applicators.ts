import { spend } from "../../../core/budget.ts";
import { type ByteString, decodeUtf8, encodeUtf8 } from "../../../core/bytes.ts";
import { type Data, isDataList, isDataMap } from "../../../core/data.ts";
import { counted } from "../../../core/wording.ts";
import { compilePattern } from "../../sprig/regex/pattern.ts";
import { countIn, dependentKeys } from "./assertions.ts";
import type { Place, ReferenceKeyword, Schema } from "./document.ts";
import type { Evaluation } from "./evaluation.ts";
import { type Fault, fault, noneFits, shorten, under } from "./faults.ts";
import { isArray, type Json, type JsonObject } from "./json.ts";

// The keywords that apply other schemas to a value or to its parts.

export type Applicator = (run: Evaluation) => void;

const byKey = (schemas: Json | undefined): Map<ByteString, Schema> =>
  new Map(Object.entries(schemas ?? {}).map(([name, schema]) => [encodeUtf8(name), schema as Schema]));

function applyToPart(run: Evaluation, schema: Schema, part: Data, step: ByteString | number): void {
  run.evaluated?.add(step);
  if (schema === false) {
    const what = typeof step === "string" ? `the key "${shorten(decodeUtf8(step))}"` : "an item here";
    run.faults.push(fault(`the schema does not allow ${what}`, step));
  } else for (const each of run.checkPart(schema, part)) run.faults.push(under(step, each));
}

function properties(schema: JsonObject): Applicator {
  const named = byKey(schema.properties);
  const patterned = [...byKey(schema.patternProperties)].map(([source, inner]) => ({
    pattern: compilePattern(source),
    inner,
  }));
  const others = schema.additionalProperties as Schema | undefined;
  return (run) => {
    if (!isDataMap(run.value)) return;
    spend(run.value.size * (1 + patterned.length));
    run.value.forEach((part, key) => {
      const own = named.get(key);
      let isKnown = own !== undefined;
      if (own !== undefined) applyToPart(run, own, part, key);
      for (let i = 0; i < patterned.length; i++) {
        if (!patterned[i]!.pattern.test(key)) continue;
        isKnown = true;
        applyToPart(run, patterned[i]!.inner, part, key);
      }
      if (!isKnown && others !== undefined) applyToPart(run, others, part, key);
    });
  };
}

const items =
  (leading: readonly Json[], rest: Json | undefined): Applicator =>
  (run) => {
    if (!isDataList(run.value)) return;
    spend(run.value.length);
    run.value.forEach((item, i) => {
      const schema = (leading[i] ?? rest) as Schema | undefined;
      if (schema !== undefined) applyToPart(run, schema, item, i);
    });
  };

function contains({ schema, resource: { draft } }: Place): Applicator {
  const least = draft >= 2019 ? countIn(schema.minContains ?? 1) : 1;
  const most = draft >= 2019 && "maxContains" in schema ? countIn(schema.maxContains!) : Infinity;
  return (run) => {
    if (!isDataList(run.value)) return;
    let count = 0;
    run.value.forEach((item, i) => {
      if (run.checkPart(schema.contains as Schema, item).length > 0) return;
      count++;
      if (draft >= 2020) run.evaluated?.add(i);
    });
    if (count >= least && count <= most) return;
    const expected = count < least ? `least ${counted(least, "item")}` : `most ${counted(most, "item")}`;
    run.faults.push(
      fault(`expected at ${expected} of the kind that the schema's "contains" gives, but found ${count}`),
    );
  };
}

const propertyNames =
  (schema: Schema): Applicator =>
  (run) => {
    if (!isDataMap(run.value)) return;
    for (const key of run.value.keys()) {
      for (const { message } of run.checkKey(schema, key)) run.faults.push(fault(`as a key: ${message}`, key));
    }
  };

function dependencies(stated: JsonObject): Applicator {
  const demandKeys = dependentKeys(stated);
  const schemas = [...byKey(stated)].filter(([, schema]) => !isArray(schema));
  return (run) => {
    const { value } = run;
    if (!isDataMap(value)) return;
    demandKeys(value, run.faults);
    spend(schemas.length);
    for (const [key, schema] of schemas) if (value.has(key)) run.apply(schema);
  };
}

const anyOf =
  (schemas: readonly Schema[]): Applicator =>
  (run) => {
    const attempts: (readonly Fault[])[] = [];
    for (const schema of schemas) {
      const faults = run.attempt(schema);
      if (faults.length > 0) attempts.push(faults);
      else if (!run.evaluated) return;
    }
    if (attempts.length === schemas.length) run.report(noneFits(attempts, run.value));
  };

const oneOf =
  (schemas: readonly Schema[]): Applicator =>
  (run) => {
    const attempts = schemas.map((schema) => run.attempt(schema));
    const fits = attempts.filter((faults) => faults.length === 0).length;
    if (fits === 0) run.report(noneFits(attempts, run.value));
    else if (fits > 1)
      run.faults.push(fault(`fits ${fits} of the forms that the schema allows, but must fit exactly one`));
  };

const unevaluated =
  (schema: Schema, applies: (value: Data) => value is Extract<Data, object>): Applicator =>
  (run) => {
    if (!applies(run.value)) return;
    run.value.forEach((part: Data, step: ByteString | number) => {
      spend(1);
      if (!run.evaluated!.has(step)) applyToPart(run, schema, part, step);
    });
  };

function reference({ schema, targets }: Place, keyword: ReferenceKeyword): Applicator {
  const target = targets![keyword]!;
  const anchor = (schema[keyword] as string).split("#")[1];
  if (typeof target !== "boolean") {
    if (keyword === "$recursiveRef" && target.$recursiveAnchor === true) {
      return (run) =>
        run.apply(
          run.outermost((place) => (place.resource.root.$recursiveAnchor === true ? place.schema : undefined)) ??
            target,
        );
    }
    if (keyword === "$dynamicRef" && anchor && target.$dynamicAnchor === anchor) {
      return (run) => run.apply(run.outermost((place) => place.resource.dynamicAnchors.get(anchor)) ?? target);
    }
  }
  return (run) => run.apply(target);
}

/** Keywords that work together are served by the first of them that is present. */
export function applicatorFor(keyword: string, place: Place): Applicator | undefined {
  const { schema, resource } = place;
  const stated = schema[keyword]!;
  switch (keyword) {
    case "properties":
      return properties(schema);
    case "patternProperties":
      return "properties" in schema ? undefined : properties(schema);
    case "additionalProperties":
      return "properties" in schema || "patternProperties" in schema ? undefined : properties(schema);
    case "prefixItems":
      return items(stated as Json[], schema.items);
    case "items":
      if (isArray(stated)) return items(stated, schema.additionalItems);
      return resource.draft >= 2020 && "prefixItems" in schema ? undefined : items([], stated);
    case "contains":
      return contains(place);
    case "propertyNames":
      return propertyNames(stated as Schema);
    case "dependencies":
    case "dependentSchemas":
      return dependencies(stated as JsonObject);
    case "allOf":
      return (run) => (stated as Schema[]).forEach((each) => run.apply(each));
    case "anyOf":
      return anyOf(stated as Schema[]);
    case "oneOf":
      return oneOf(stated as Schema[]);
    case "not":
      return (run) => {
        if (run.attempt(stated as Schema).length === 0)
          run.faults.push(fault(`is of a form that the schema's "not" rules out`));
      };
    case "if":
      return (run) =>
        run.apply((schema[run.attempt(stated as Schema).length === 0 ? "then" : "else"] ?? true) as Schema);
    case "unevaluatedProperties":
      return unevaluated(stated as Schema, isDataMap);
    case "unevaluatedItems":
      return unevaluated(stated as Schema, isDataList);
    case "$ref":
    case "$recursiveRef":
    case "$dynamicRef":
      return reference(place, keyword);
    default:
      return undefined;
  }
}
