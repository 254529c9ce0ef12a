import { exceeded, LIMITS, spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import type { Data } from "../../../core/data.ts";
import { type Applicator, applicatorFor } from "./applicators.ts";
import { type Assertion, assertionFor, choiceGate, type Gate, typeGate } from "./assertions.ts";
import type { Place, Schema, SchemaDocument } from "./document.ts";
import { type Fault, fault } from "./faults.ts";
import type { Json, JsonObject } from "./json.ts";
import { KEYWORDS } from "./keywords.ts";

interface Outcome {
  readonly faults: readonly Fault[];
  /** The keys or indexes that some schema has had a say on. */
  readonly evaluated?: ReadonlySet<ByteString | number> | undefined;
}

/** A schema's keywords as functions, made when a value first meets it. */
interface Compiled {
  readonly place: Place;
  readonly gates: Gate[];
  readonly assertions: Assertion[];
  readonly applicators: Applicator[];
  /** By map or list. Those that an edit leaves alone keep their identity. */
  outcomes: WeakMap<object, Outcome> | undefined;
}

const VALID: Outcome = { faults: [] };
const FORBIDDEN: Outcome = { faults: [{ path: [], message: "the schema allows no value here", choices: [] }] };

const STEPS_PER_SCHEMA = 6;

function compile(place: Place, strictHosts: boolean): Compiled {
  const { schema, resource } = place;
  const compiled: Compiled = { place, gates: [], assertions: [], applicators: [], outcomes: undefined };
  // Before draft 2019-09, `$ref` hides its siblings, though Helm overlooks `const`.
  const hidesSiblings = resource.draft < 2019 && "$ref" in schema;
  const last: Applicator[] = [];
  for (const keyword in schema) {
    if (!KEYWORDS[resource.draft].get(keyword) || (hidesSiblings && keyword !== "$ref" && keyword !== "const"))
      continue;
    if (keyword === "type") compiled.gates.unshift(typeGate(schema.type!));
    else if (keyword === "const") compiled.gates.push(choiceGate([schema.const!], keyword));
    else if (keyword === "enum") compiled.gates.push(choiceGate(schema.enum as Json[], keyword));
    else {
      const assertion = assertionFor(keyword, schema, resource.draft, strictHosts);
      const applicator = applicatorFor(keyword, place);
      if (assertion) compiled.assertions.push(assertion);
      if (applicator) (keyword.startsWith("unevaluated") ? last : compiled.applicators).push(applicator);
    }
  }
  compiled.applicators.push(...last);
  return compiled;
}

export class Evaluator {
  readonly document: SchemaDocument;
  /** Counts the times that an outcome hung on how its schema was reached. Such outcomes are not kept. */
  contextUses = 0;
  readonly #compiled = new Map<JsonObject, Compiled>();

  constructor(document: SchemaDocument) {
    this.document = document;
  }

  evaluate(schema: Schema, value: Data, outer: Evaluation | undefined, isSameValue: boolean): Outcome {
    spend(STEPS_PER_SCHEMA);
    if (typeof schema === "boolean") return schema ? VALID : FORBIDDEN;
    let compiled = this.#compiled.get(schema);
    if (!compiled) {
      compiled = compile(this.document.placeOf(schema), this.document.options.strictUrlHosts);
      this.#compiled.set(schema, compiled);
    }
    if (typeof value !== "object" || value === null) return this.#run(compiled, value, outer, isSameValue);
    const known = compiled.outcomes?.get(value);
    if (known) return known;
    const usesBefore = this.contextUses;
    const outcome = this.#run(compiled, value, outer, isSameValue);
    if (this.contextUses === usesBefore) (compiled.outcomes ??= new WeakMap()).set(value, outcome);
    return outcome;
  }

  #run(compiled: Compiled, value: Data, outer: Evaluation | undefined, isSameValue: boolean): Outcome {
    const { place, gates, assertions, applicators } = compiled;
    for (let i = 0; i < gates.length; i++) {
      const refusal = gates[i]!(value);
      if (refusal) return { faults: [refusal] };
    }
    if (assertions.length + applicators.length === 0) return VALID;
    const run = new Evaluation(this, place, value, outer, isSameValue);
    if (run.isCircular()) {
      this.contextUses++;
      return { faults: [fault("the schema's references go round in a circle here")] };
    }
    for (let i = 0; i < assertions.length; i++) assertions[i]!(value, run.faults);
    for (let i = 0; i < applicators.length; i++) applicators[i]!(run);
    return run.faults.length === 0 && !run.evaluated ? VALID : { faults: run.faults, evaluated: run.evaluated };
  }
}

/** One schema at work on one value. */
export class Evaluation {
  readonly value: Data;
  readonly faults: Fault[] = [];
  readonly evaluated: Set<ByteString | number> | undefined;
  readonly #evaluator: Evaluator;
  readonly #place: Place;
  readonly #outer: Evaluation | undefined;
  readonly #isSameValue: boolean;
  readonly #depth: number;

  constructor(evaluator: Evaluator, place: Place, value: Data, outer: Evaluation | undefined, isSameValue: boolean) {
    this.value = value;
    this.evaluated = evaluator.document.tracksEvaluation && typeof value === "object" ? new Set() : undefined;
    this.#evaluator = evaluator;
    this.#place = place;
    this.#outer = outer;
    this.#isSameValue = isSameValue;
    this.#depth = outer ? outer.#depth + 1 : 0;
    if (this.#depth > LIMITS.nesting) throw exceeded("the nesting of schemas and references", LIMITS.nesting, "levels");
  }

  isCircular(place = this.#place): boolean {
    if (!this.#isSameValue) return false;
    spend(1);
    return this.#outer!.#place === place || this.#outer!.isCircular(place);
  }

  /** What `find` gives for the earliest schema on the way here for which it gives anything. */
  outermost(find: (place: Place) => Schema | undefined): Schema | undefined {
    spend(1);
    this.#evaluator.contextUses++;
    return this.#outer?.outermost(find) ?? find(this.#place);
  }

  report(faults: readonly Fault[]): void {
    spend(faults.length * 2);
    for (let i = 0; i < faults.length; i++) this.faults.push(faults[i]!);
  }

  /** The value must fit `schema` too. */
  apply(schema: Schema): void {
    const { faults, evaluated } = this.#evaluator.evaluate(schema, this.value, this, true);
    // The value has failed in any case, and a key with a fault of its own should not be called unevaluated as well.
    this.#absorb(evaluated);
    this.report(faults);
  }

  /** The value may fit `schema` too. */
  attempt(schema: Schema): readonly Fault[] {
    const { faults, evaluated } = this.#evaluator.evaluate(schema, this.value, this, true);
    if (faults.length === 0) this.#absorb(evaluated);
    return faults;
  }

  checkPart(schema: Schema, part: Data): readonly Fault[] {
    return this.#evaluator.evaluate(schema, part, this, false).faults;
  }

  /** Helm starts afresh on a key. */
  checkKey(schema: Schema, key: ByteString): readonly Fault[] {
    return this.#evaluator.evaluate(schema, key, undefined, false).faults;
  }

  #absorb(evaluated: Outcome["evaluated"]): void {
    if (!evaluated) return;
    spend(evaluated.size);
    evaluated.forEach((step) => this.evaluated!.add(step));
  }
}
