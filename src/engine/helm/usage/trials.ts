import { type ByteString, decodeUtf8 } from "../../../core/bytes.ts";
import { childData, type Data, type DataMap, isDataList, isDataMap } from "../../../core/data.ts";
import type { Key } from "../../gotemplate/trace/cause.ts";
import { isNotes } from "../order.ts";
import type { FileRun } from "../templates.ts";
import { mergeTables } from "../values/tables.ts";

/** Runs the templates with `changes` over the user's values. Undefined where they cannot start. */
export type Runner = (changes: DataMap, apiVersions: readonly string[]) => Promise<readonly FileRun[] | undefined>;

export interface Change {
  keys: readonly Key[];
  value: Data;
}

export interface Setup {
  changes: readonly Change[];
  apiVersions: readonly ByteString[];
}

/** What it did to change the subject. */
export type Outcome = "manifests" | "notes" | "nothing";

/** A layer that makes the change. A list cannot be merged into, so all of one that is on the path is repeated. */
function layerFor(values: Data | undefined, keys: readonly Key[], value: Data, isInList: boolean): Data {
  const key = keys[0];
  if (key === undefined) return value;
  const child = layerFor(childData(values, key), keys.slice(1), value, isInList || typeof key === "number");
  if (typeof key === "number") return (isDataList(values) ? values : []).toSpliced(key, 1, child);
  return new Map(isInList && isDataMap(values) ? values : []).set(key, child);
}

/** A file that breaks has no output, and that is not the effect that anyone is after. */
function differences(before: readonly FileRun[], after: readonly FileRun[]): Outcome {
  const outputs = new Map(before.map(({ job, outcome }) => [job, outcome.output]));
  const changed = after.filter(({ job, outcome: { output } }) => {
    const earlier = outputs.has(job) ? outputs.get(job) : "";
    outputs.delete(job);
    return output !== undefined && output !== earlier && output.trim() !== earlier?.trim();
  });
  if (!changed.every(({ job }) => isNotes(job.template.name)) || [...outputs.values()].some((output) => output?.trim()))
    return "manifests";
  return changed.length > 0 ? "notes" : "nothing";
}

/** Finds out by rendering whether the value at `subject` has an effect. */
export class Trials {
  readonly #run: Runner;
  readonly #values: DataMap;
  readonly #subject: readonly Key[];

  constructor(run: Runner, values: DataMap, subject: readonly Key[]) {
    this.#run = run;
    this.#values = values;
    this.#subject = subject;
  }

  /** Gives the subject each of `probes` in turn. `faults` counts those of the render without a probe. */
  async attempt(setup: Setup, probes: readonly Data[]): Promise<{ outcome: Outcome; faults: number }> {
    const before = await this.#render(setup.changes, setup);
    if (!before) return { outcome: "nothing", faults: Infinity };
    const faults = before.reduce((count, { outcome }) => count + outcome.faults.length, 0);
    let outcome: Outcome = "nothing";
    for (const value of probes) {
      const after = await this.#render([...setup.changes, { keys: this.#subject, value }], setup);
      const found = after ? differences(before, after) : "nothing";
      if (found === "manifests") return { outcome: found, faults };
      if (found === "notes") outcome = found;
    }
    return { outcome, faults };
  }

  #render(changes: readonly Change[], { apiVersions }: Setup): Promise<readonly FileRun[] | undefined> {
    let layer: DataMap = new Map();
    for (const { keys, value } of changes) {
      layer = mergeTables(layer, layerFor(mergeTables(this.#values, layer), keys, value, false) as DataMap);
    }
    return this.#run(layer, apiVersions.map(decodeUtf8));
  }
}
