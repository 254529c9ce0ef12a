import { spend, stepsLeft } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { type Data, isDataList, isDataMap } from "../../../core/data.ts";
import type { Key } from "../trace/cause.ts";
import { ESTIMATES, FALSY, type Goal, hintsFrom, isEmpty, truth, TRUTHY } from "./goals.ts";
import { addingApi, ALREADY_MET, blaming, both, cheapest, type Plan, type Plans, setting } from "./plans.ts";
import { stringsOf } from "./strings.ts";
import { ANY, type Application, type Guard, MANY, type Place, type Term, TEXT } from "./terms.ts";

/** The render that plans start from. */
export interface World {
  /** Where the user would set a place. Undefined if a wildcard in it stands for nothing now. */
  addressOf(place: Place): readonly Key[] | undefined;
  valueAt(keys: readonly Key[]): Data;
  /** Whether it is the value in question, or one above it. Plans take those as they come. */
  isSubject(keys: readonly Key[]): boolean;
  /** Values that are not empty, and of a shape that the chart seems to expect. */
  examplesFor(keys: readonly Key[]): Data[];
  hasApi(apiVersion: ByteString): boolean;
}

/** A test that holds unless the first of its arguments that is a boolean is false. */
export const SWITCH = "(switch)";

const DEEPEST = 40;
const MOST_STEPS = 2_000_000;

const IS_TRUE: Goal = { accepts: (value) => value === true, hints: [true] };

function emptied(value: Data): Data {
  // An empty map would merge with the default, and leave it.
  if (isDataMap(value)) return null;
  return isDataList(value) ? [] : typeof value === "string" ? "" : typeof value === "boolean" ? false : 0;
}

function dataOf(term: Term): Data | undefined {
  if (term.type === "constant") return term.value;
  const isLiteral = term.type === "sequence" && term.items.every(({ type }) => type === "constant");
  return isLiteral ? term.items.map((item) => dataOf(item)!) : undefined;
}

/** Proposes changes to the values under which guards hold. What it cannot judge, it takes to hold. */
export class Solver {
  /** Values that templates compare the value in question with. */
  readonly subjectHints = new Set<Data>();
  readonly #world: World;
  readonly #known = new Map<Goal, Map<Term, Plans>>();
  readonly #lastStep = stepsLeft() - MOST_STEPS;

  constructor(world: World) {
    this.#world = world;
  }

  /** From then on it takes all to hold. */
  get isExhausted(): boolean {
    return stepsLeft() < this.#lastStep;
  }

  meet(guards: readonly Guard[], depth = 0): Plans {
    let plans = ALREADY_MET;
    for (const guard of guards) {
      if (plans.length === 0 || this.isExhausted) break;
      const ways = this.reach(guard.test, truth(guard.holds), depth);
      plans = both(
        plans,
        ways.map((plan) => blaming(plan, guard)),
      );
    }
    return plans;
  }

  /** Notes what a test of the value in question compares it with. */
  takeHints({ test, holds }: Guard): void {
    this.reach(test, truth(holds));
  }

  reach(term: Term, goal: Goal, depth = 0): Plans {
    if (term.type === "constant") return goal.accepts(term.value) ? ALREADY_MET : [];
    const known = this.#known.get(goal) ?? new Map<Term, Plans>();
    let plans = known.get(term);
    if (plans) return plans;
    if (depth > DEEPEST || this.isExhausted) return ALREADY_MET;
    spend(40);
    this.#known.set(goal, known.set(term, ALREADY_MET));
    known.set(term, (plans = this.#solve(term, goal, depth + 1)));
    return plans;
  }

  #solve(term: Term, goal: Goal, depth: number): Plans {
    switch (term.type) {
      case "place":
        return this.#place(term, goal, depth);
      case "either":
        return cheapest(
          term.options.flatMap(({ atom, guards }) => {
            const plans = this.reach(atom, goal, depth);
            return plans.length > 0 && !this.isExhausted ? both(this.meet(guards, depth), plans) : [];
          }),
        );
      case "table":
        return term.entries.size > 0 ? this.#filled(goal) : this.#collection(term.bases, goal, depth);
      case "sequence":
        return term.isExact && term.items.length > 0 ? this.#filled(goal) : this.#collection(term.items, goal, depth);
      case "application":
        return this.#application(term, goal, depth);
      default:
        return ALREADY_MET;
    }
  }

  #filled(goal: Goal): Plans {
    return goal === FALSY ? [] : ALREADY_MET;
  }

  /** Something that is empty only if all of its parts are. */
  #collection(parts: readonly Term[], goal: Goal, depth: number): Plans {
    const takesEmpty = goal.accepts("") || goal.accepts([]);
    const someFilled = () =>
      parts.flatMap((part) => this.reach(part, takesEmpty || goal.accepts([true]) ? TRUTHY : goal, depth));
    if (!takesEmpty) return cheapest(someFilled());
    if (goal.accepts([true]) && goal.accepts("text")) return ALREADY_MET;
    return parts.reduce((plans, part) => both(plans, this.reach(part, FALSY, depth)), ALREADY_MET);
  }

  #place(place: Place, goal: Goal, depth: number): Plans {
    const world = this.#world;
    const keys = world.addressOf(place);
    if (!keys) {
      if (goal.accepts(null)) return ALREADY_MET;
      return this.reach(place.parent!, TRUTHY, depth);
    }
    if (world.isSubject(keys)) {
      for (const hint of goal.hints) this.subjectHints.add(hint);
      return ALREADY_MET;
    }
    const now = world.valueAt(keys);
    const plan = (value: Data, isChange: boolean, isExample: boolean): Plan[] => [
      setting({ keys, goal, value, isChange, isExample, guard: undefined }),
    ];
    if (goal.accepts(now)) return plan(now, false, false);
    const hints = goal.hints.flatMap((hint) => (isDataList(now) ? [[...now, hint]] : [hint]));
    const spelledOut = [...(typeof now === "boolean" ? [!now] : []), ...hints, ...(isEmpty(now) ? [] : [emptied(now)])];
    const known = spelledOut.find((value) => goal.accepts(value));
    if (known !== undefined) return plan(known, true, false);
    const example = [...world.examplesFor(keys), true, null].find((value) => goal.accepts(value));
    return example === undefined ? [] : plan(example, true, example !== true && example !== null);
  }

  #application({ name, args }: Application, goal: Goal, depth: number): Plans {
    const first = args[0];
    if (!first) return ALREADY_MET;
    if (name === MANY || (name === "toString" && (goal === TRUTHY || goal === FALSY)))
      return this.reach(first, goal, depth);
    if (name === TEXT) return this.#collection(args, goal, depth);
    if (name === "not" || name === "empty") {
      const outcomes = [true, false].filter((outcome) => goal.accepts(outcome));
      return cheapest(outcomes.flatMap((outcome) => this.reach(first, truth(!outcome), depth)));
    }
    if (name === ".Has" && args[1]) return this.#api(stringsOf(args[1]), goal);
    if (name === SWITCH) return this.#switch(args as Place[], depth);
    const estimate = ESTIMATES.get(name);
    if (!estimate) return ALREADY_MET;
    const known = args.map(dataOf);
    const open = Math.max(known.indexOf(undefined), 0);
    if (known.lastIndexOf(undefined) > open) return ALREADY_MET;
    const accepts = (value: Data) => goal.accepts(estimate(...(known.with(open, value) as [Data, Data])));
    const hints = [...known.flatMap((each) => (each === undefined ? [] : hintsFrom(each))), ...goal.hints];
    return this.reach(args[open]!, { accepts, hints: /^(?:kind|type|len)/.test(name) ? [] : hints }, depth);
  }

  #api(apiVersions: readonly ByteString[], goal: Goal): Plans {
    return apiVersions.flatMap((apiVersion) => {
      if (apiVersion.includes(ANY) || goal.accepts(this.#world.hasApi(apiVersion))) return ALREADY_MET;
      return goal.accepts(true) ? addingApi(apiVersion) : [];
    });
  }

  #switch(places: readonly Place[], depth: number): Plans {
    const decider = places.find(({ keys }) => typeof this.#world.valueAt(keys) === "boolean");
    return decider ? this.reach(decider, IS_TRUE, depth) : ALREADY_MET;
  }
}
