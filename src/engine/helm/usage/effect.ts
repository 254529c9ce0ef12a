import { withBudget } from "../../../core/budget.ts";
import { encodeUtf8 } from "../../../core/bytes.ts";
import { type Data, type DataMap } from "../../../core/data.ts";
import type { ValuePath } from "../../../core/diagnostic.ts";
import type { RenderOptions } from "../../dialect.ts";
import type { ValueSource } from "../../explanation.ts";
import { isEmpty } from "../../gotemplate/analysis/goals.ts";
import { changesOf, type Plan } from "../../gotemplate/analysis/plans.ts";
import type { Key } from "../../gotemplate/trace/cause.ts";
import { toData } from "../../gotemplate/values.ts";
import type { ValueEffect } from "../../usage.ts";
import type { Chart } from "../chart/chart.ts";
import { keysOf, Provenance } from "../explain/provenance.ts";
import { builtInApiVersions } from "../objects/api-versions.ts";
import { coalesce, nullRuleOf } from "../values/coalesce.ts";
import { readOverrides } from "../values/overrides.ts";
import { analysisOf } from "./chart-analysis.ts";
import { Cursor } from "./cursor.ts";
import { altered } from "./examples.ts";
import { proposals } from "./proposals.ts";
import { type Confirmed, describeRemedy } from "./remedy.ts";
import { type Runner, Trials } from "./trials.ts";
import { HelmWorld } from "./world.ts";

export interface Question {
  root: Chart;
  options: RenderOptions;
  path: ValuePath;
  run: Runner;
}

const MOST_PROBES = 4;

/** Other values to give the subject. */
function probesFor(now: Data, examples: readonly Data[], hints: readonly Data[]): Data[] {
  if (typeof now === "boolean") return [!now];
  const spelledOut = hints.filter((hint) => hint !== now && (now === null || typeof hint === typeof now));
  const probes = isEmpty(now) ? [examples[0]!, ...spelledOut, ...examples.slice(1)] : [altered(now), ...spelledOut];
  return [...probes.slice(0, MOST_PROBES - 1), ...(isEmpty(now) && now !== null ? [] : [now === null ? false : null])];
}

/** Leaves out each part of a plan that the effect does not need. */
async function trimmed(plan: Plan, works: (setup: Confirmed) => Promise<boolean>): Promise<Confirmed> {
  let setup: Confirmed = {
    changes: changesOf(plan),
    apiVersions: [...plan.apiVersions.keys()],
    apiGuards: plan.apiVersions,
  };
  for (const part of [...setup.changes, ...setup.apiVersions]) {
    if (setup.changes.length + setup.apiVersions.length === 1) break;
    const without = {
      ...setup,
      changes: setup.changes.filter((each) => each !== part),
      apiVersions: setup.apiVersions.filter((each) => each !== part),
    };
    if (await works(without)) setup = without;
  }
  return setup;
}

/** The first plan that works. One under which the chart makes new demands is the last resort. */
async function confirm(
  plans: readonly Plan[],
  trials: Trials,
  probes: readonly Data[],
  faultsNow: number,
): Promise<Confirmed | undefined> {
  let chosen: { plan: Plan; faults: number } | undefined;
  for (const plan of plans) {
    const { outcome, faults } = await trials.attempt(
      { changes: changesOf(plan), apiVersions: [...plan.apiVersions.keys()] },
      probes,
    );
    if (outcome !== "manifests") continue;
    if (!chosen || faults < chosen.faults) chosen = { plan, faults };
    if (faults <= faultsNow) break;
  }
  if (!chosen) return undefined;
  const mostFaults = chosen.faults;
  return trimmed(chosen.plan, async (setup) => {
    const { outcome, faults } = await trials.attempt(setup, probes);
    return outcome === "manifests" && faults <= mostFaults;
  });
}

export async function effectOf({ root, options, path, run }: Question): Promise<ValueEffect> {
  const { behaviours } = root;
  const keys = keysOf(path);
  const overrides = withBudget(() => readOverrides(options, behaviours));
  const chart = analysisOf(root, [overrides]);
  if (!chart || keys.length === 0) return { type: "undetermined" };
  const cursor = Cursor.top(chart).at(keys);
  if (cursor.standing === "unread") return { type: "unread" };

  const values = withBudget(() => toData(coalesce(chart.tree, overrides, nullRuleOf(behaviours))) as DataMap);
  const apiVersions = new Set([...builtInApiVersions(behaviours), ...(options.apiVersions ?? []).map(encodeUtf8)]);
  const world = new HelmWorld(chart, values, keys, apiVersions);
  const now = world.valueAt(keys);
  const examples = world.examplesFor(keys);
  const trials = new Trials(run, values, keys);
  const asItIs = { changes: [], apiVersions: [] };
  const effective: ValueEffect = { type: isEmpty(now) && now !== false && now !== 0 ? "once-set" : "effective" };
  const plainProbes = probesFor(now, examples, []);
  const unchanged = await trials.attempt(asItIs, plainProbes);
  if (unchanged.outcome === "manifests") return effective;

  const { plans, hints, switches } = proposals(chart, keys, world);
  const probes = probesFor(now, examples, hints);
  if (hints.length > 0 && (await trials.attempt(asItIs, probes)).outcome === "manifests") return effective;
  const confirmed = await confirm(plans, trials, probes, unchanged.faults);
  if (!confirmed) return { type: unchanged.outcome === "notes" ? "notes-only" : "undetermined" };

  const provenance = withBudget(() => new Provenance(root, options, behaviours));
  const sourceOf = (at: readonly Key[]): ValueSource => provenance.sourceOf(at);
  return describeRemedy(confirmed, switches, sourceOf);
}
