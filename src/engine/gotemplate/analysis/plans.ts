import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import type { Data } from "../../../core/data.ts";
import type { Key } from "../trace/cause.ts";
import type { Goal } from "./goals.ts";
import type { Guard } from "./terms.ts";

/** A value that must be, or must stay, such that a goal is met. */
export interface Setting {
  keys: readonly Key[];
  goal: Goal;
  value: Data;
  isChange: boolean;
  isExample: boolean;
  /** The outermost guard that asks for it. */
  guard: Guard | undefined;
}

/** One way to meet some goals. */
export interface Plan {
  /** By their paths. */
  settings: ReadonlyMap<string, Setting>;
  /** Those that are missing, with the guard that asks for each. */
  apiVersions: ReadonlyMap<ByteString, Guard | undefined>;
  cost: number;
}

/** The cheapest first. None where the goals cannot be met. */
export type Plans = readonly Plan[];

const NOTHING: Plan = { settings: new Map(), apiVersions: new Map(), cost: 0 };

export const ALREADY_MET: Plans = [NOTHING];

const MOST_PLANS = 8;

/** Turning something on is what users expect most, and inventing a value least. */
const costOf = ({ isChange, isExample, value }: Setting): number =>
  !isChange ? 0 : isExample ? 1.5 : value === true ? 1 : 1.2;

function planOf(settings: Plan["settings"], apiVersions: Plan["apiVersions"]): Plan {
  let cost = apiVersions.size;
  settings.forEach((setting) => (cost += costOf(setting)));
  return { settings, apiVersions, cost };
}

export const setting = (only: Setting): Plan => planOf(new Map([[only.keys.join("\0"), only]]), NOTHING.apiVersions);

export const addingApi = (apiVersion: ByteString): Plan => planOf(NOTHING.settings, new Map([[apiVersion, undefined]]));

export const changesOf = ({ settings }: Plan): Setting[] => [...settings.values()].filter(({ isChange }) => isChange);

export function blaming(plan: Plan, guard: Guard): Plan {
  if (plan.cost === 0) return plan;
  return {
    settings: new Map([...plan.settings].map(([id, each]) => [id, each.isChange ? { ...each, guard } : each])),
    apiVersions: new Map([...plan.apiVersions.keys()].map((apiVersion) => [apiVersion, guard])),
    cost: plan.cost,
  };
}

function combined(a: Plan, b: Plan): Plan | undefined {
  if (a === NOTHING || b === NOTHING) return a === NOTHING ? b : a;
  spend(20 + (a.settings.size + b.settings.size) * 4);
  const settings = new Map(a.settings);
  for (const [id, theirs] of b.settings) {
    const ours = settings.get(id);
    if (ours?.goal === theirs.goal) continue;
    const kept = !ours ? theirs : theirs.goal.accepts(ours.value) ? ours : ours.goal.accepts(theirs.value) && theirs;
    if (!kept) return undefined;
    const accepts = (value: Data) => ours!.goal.accepts(value) && theirs.goal.accepts(value);
    settings.set(id, ours ? { ...kept, goal: { accepts, hints: [] } } : kept);
  }
  return planOf(settings, b.apiVersions.size > 0 ? new Map([...a.apiVersions, ...b.apiVersions]) : a.apiVersions);
}

export const summaryOf = (plan: Plan): string =>
  JSON.stringify([
    changesOf(plan)
      .map(({ keys, value }) => `${keys.join(".")}=${typeof value === "object" ? "" : value}`)
      .sort(),
    [...plan.apiVersions.keys()],
  ]);

/** Of plans with the same changes, the two that ask least of other values are kept. */
export function cheapest(plans: readonly Plan[]): Plans {
  if (plans.length < 2) return plans;
  spend(plans.length * 20);
  const counts = new Map<string, number>();
  const isWorthKeeping = (plan: Plan) => {
    const summary = plan.cost === 0 ? "" : summaryOf(plan);
    return counts.set(summary, (counts.get(summary) ?? 0) + 1).get(summary)! <= 2;
  };
  return [...new Set(plans)]
    .sort((a, b) => a.cost - b.cost || a.settings.size - b.settings.size)
    .filter(isWorthKeeping)
    .slice(0, MOST_PLANS);
}

export const both = (first: Plans, second: Plans): Plans =>
  cheapest(first.flatMap((a) => second.flatMap((b) => combined(a, b) ?? [])));
