import { withBudget } from "../core/budget.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import { memoized } from "../core/memoized.ts";
import { type Destinations, MISSING, type MissingTemplate, type PossibleResource } from "../engine/destinations.ts";
import type { FileMap, RenderResult } from "../engine/dialect.ts";
import type { PasteKit, Sketch } from "../engine/paste.ts";
import { Renderer } from "../engine/renderer.ts";
import { manifestsOf } from "../kubernetes/manifest.ts";
import { checkResource } from "../kubernetes/checks/errors/index.ts";
import { isWorkloadKind, podsOf } from "../kubernetes/pods.ts";
import { type Resource, resourcesIn } from "../kubernetes/resource.ts";
import type { Catalogue } from "../kubernetes/schemas/catalogue.ts";
import { idOf, type Options, type Picks, type Surroundings } from "./guess.ts";
import { standInOptions } from "./stand-ins.ts";
import { ValueGuesser } from "./values.ts";

const MOST_RENDERS = 600;
const MOST_MILLISECONDS = 8000;
const MOST_DEVIATIONS = 3;
const MOST_OPTIONS_POLISHED = 4;
const NEARBY_LINES = 2;

/** One render of one set of guesses. */
export interface Trial {
  picks: Picks;
  files: FileMap;
  result: RenderResult;
  /** Higher is better: nothing, a render, resources, a workload, a workload with an image. */
  rank: number;
  resources: readonly Resource[];
}

const BEST_RANK = 4;

const isSameBytes = (bytes: Uint8Array, old?: Uint8Array): boolean =>
  old?.length === bytes.length && old.every((byte, at) => byte === bytes[at]);

const picking = (picks: Picks, id: string, index: number): Picks => new Map(picks).set(id, index);

/** Each way to give `count` of the gates another option than their first. */
function* deviations(
  gates: readonly (readonly [string, readonly number[]])[],
  count: number,
): Generator<[string, number][]> {
  if (count === 0) return yield [];
  for (const [at, [id, indexes]] of gates.entries())
    for (const index of indexes.slice(1))
      for (const rest of deviations(gates.slice(at + 1), count - 1)) yield [[id, index], ...rest];
}

/** Tries guesses by rendering them, until the template prints what it is for. */
export class Search {
  readonly #kit: PasteKit;
  readonly #base: Sketch;
  readonly #around: Surroundings;
  readonly #catalogue: Catalogue;
  readonly #resources: readonly PossibleResource[];
  readonly #values: ValueGuesser;
  readonly #standIns = new Map<string, Options<string>>();
  readonly #renderer = new Renderer(new Map());
  readonly #deadline = performance.now() + MOST_MILLISECONDS;
  #files: FileMap = new Map();
  #renders = 0;

  /** `base` has the stand-ins that are settled already. */
  constructor(kit: PasteKit, base: Sketch, found: Destinations, around: Surroundings, catalogue: Catalogue) {
    this.#kit = kit;
    this.#base = base;
    this.#around = around;
    this.#catalogue = catalogue;
    this.#resources = found.resources;
    this.#values = new ValueGuesser(found.values, around);
    for (const missing of found.missing) this.#addStandIn(missing);
  }

  async run(): Promise<Trial> {
    const workloads = this.#resources.filter(({ kind }) => isWorkloadKind(kind));
    const wanted = workloads.length > 0 ? workloads : this.#resources.slice(0, 1);
    const isEnough = ({ rank }: Trial) => rank >= (workloads.length > 0 ? BEST_RANK - 1 : 2);
    let best = await this.#repaired(new Map());
    const mended = best.picks;
    for (const resource of wanted) {
      const gates = this.#gatesOf(resource);
      for (let count = 0; count <= MOST_DEVIATIONS; count++) {
        for (const changes of deviations(gates, count)) {
          if (isEnough(best) || this.#isSpent) break;
          const opened = gates.map(([id, indexes]) => [id, indexes[0]!] as const);
          const trial = await this.#repaired(new Map([...mended, ...opened, ...changes]));
          if (trial.rank > best.rank) best = trial;
        }
      }
    }
    return this.#polished(best);
  }

  get #isSpent(): boolean {
    return this.#renders >= MOST_RENDERS || performance.now() > this.#deadline;
  }

  #addStandIn(missing: MissingTemplate): void {
    this.#standIns.set(missing.name, standInOptions(missing, this.#around));
  }

  /** What decides whether a resource is printed: what its conditions test, and the lists that those lie in. */
  #gatesOf({ gates }: PossibleResource): [string, readonly number[]][] {
    const patterns = gates.flatMap((gate) => [
      ...gate.flatMap((key, at) => (key === null && at > 0 ? [gate.slice(0, at)] : [])),
      gate,
    ]);
    const found = new Map<string, readonly number[]>();
    for (const pattern of patterns) {
      const options =
        pattern[0] === MISSING ? this.#standIns.get(pattern[1]!) : withBudget(() => this.#values.optionsAt(pattern));
      if (options) found.set(idOf(pattern), options.asGate);
    }
    return [...found];
  }

  async #try(picks: Picks): Promise<Trial> {
    this.#renders++;
    const guessed = [...this.#standIns].map(
      ([name, { all }]) => [name, all[picks.get(idOf([MISSING, name])) ?? 0]!] as const,
    );
    const values = withBudget(() => this.#values.print(picks));
    const sketch = { ...this.#base, values, standIns: new Map([...this.#base.standIns, ...guessed]) };
    const files = this.#kit.filesOf(sketch);
    this.#renderer.update(new Map([...files].filter(([file, bytes]) => !isSameBytes(bytes, this.#files.get(file)))));
    this.#files = files;
    const result = await this.#renderer.render();
    const resources =
      result.manifest === undefined ? [] : resourcesIn(manifestsOf(result.documents)).filter(({ kind }) => kind);
    const pods = resources.flatMap(podsOf);
    const hasImage = pods.some(({ containers, byOperator }) => byOperator || containers.some(({ image }) => image));
    const rank = [result.manifest !== undefined, resources.length > 0, pods.length > 0, hasImage].filter(
      Boolean,
    ).length;
    return { picks, files, result, rank, resources };
  }

  /** The keys that lead to each field that Kubernetes would refuse. */
  readonly #faultsOf = memoized(({ resources }: Trial) =>
    resources
      .flatMap((each) => checkResource(each, this.#catalogue))
      .filter(({ severity }) => severity === "error")
      .map(({ path }) => path.filter((key) => typeof key === "string")),
  );

  /** Moves the guesses that a failure points at on to their next options, for as long as that gets further. */
  async #repaired(picks: Picks): Promise<Trial> {
    let trial = await this.#try(picks);
    const met = new Set<string>();
    const faultOf = ({ result }: Trial) => (result.manifest === undefined ? result.diagnostics[0] : undefined);
    const placeOf = ({ code, location, callChain }: Diagnostic) =>
      JSON.stringify([code, location?.line, location?.column, callChain?.at(-1)?.location]);
    for (let fault = faultOf(trial); fault && !this.#isSpent; fault = faultOf(trial)) {
      if (this.#supply(fault)) {
        trial = await this.#try(trial.picks);
        continue;
      }
      met.add(placeOf(fault));
      const further = await this.#firstOf(trial.picks, this.#suspectsOf(fault), (next) => {
        const other = faultOf(next);
        return !other || !met.has(placeOf(other));
      });
      if (!further) break;
      trial = further;
    }
    return trial;
  }

  /** Adds a named template or a value that only a render could show the need for. Tells whether it did. */
  #supply(fault: Diagnostic): boolean {
    const name = this.#kit.missingIn(fault);
    if (name === undefined) return fault.valuePath?.length === 1 && this.#values.learn(String(fault.valuePath[0]));
    if (this.#standIns.has(name)) return false;
    this.#standIns.set(name, { all: ["", this.#around.app], asGate: [1, 0] });
    return true;
  }

  #suspectsOf({ code, valuePath = [], location, callChain = [] }: Diagnostic): string[] {
    const lines = this.#base.template.split("\n");
    const line = (callChain.at(-1)?.location ?? location)?.line ?? 1;
    const own = this.#values.idsAlong(valuePath);
    const near = (distance: number) => {
      const text = lines.slice(Math.max(line - 1 - distance, 0), line + distance).join("\n");
      const called = [...this.#standIns.keys()].filter((name) => text.includes(`"${name}"`));
      return [...called.map((name) => idOf([MISSING, name])), ...this.#values.idsNamedIn(new Set(text.match(/\w+/g)))];
    };
    const empty = code === "output" ? this.#values.idsOfEmpty() : [];
    return [...new Set([...own.slice(0, 1), ...near(0), ...own, ...near(NEARBY_LINES), ...empty])];
  }

  #optionCount(id: string): number {
    const standIn = [...this.#standIns].find(([name]) => idOf([MISSING, name]) === id)?.[1];
    return (standIn ?? this.#values.options.get(id))?.all.length ?? 0;
  }

  /** The first trial that is `accepted`, of those that give one of the guesses another option. */
  async #firstOf(
    picks: Picks,
    ids: readonly string[],
    accepted: (trial: Trial) => boolean,
    most = Infinity,
  ): Promise<Trial | undefined> {
    for (const id of ids) {
      for (let index = 0; index < Math.min(this.#optionCount(id), most) && !this.#isSpent; index++) {
        if (index === (picks.get(id) ?? 0)) continue;
        const trial = await this.#try(picking(picks, id, index));
        if (accepted(trial)) return trial;
      }
    }
    return undefined;
  }

  /** Takes back what was changed in vain, and supplies what Kubernetes would miss. */
  async #polished(found: Trial): Promise<Trial> {
    let best = found;
    /** Above zero if `trial` is better than the best so far. */
    const gainOf = (trial: Trial) =>
      trial.rank - best.rank || this.#faultsOf(best).length - this.#faultsOf(trial).length;
    if (best.rank === 0) return best;
    for (const id of found.picks.keys())
      best = (await this.#firstOf(best.picks, [id], (trial) => gainOf(trial) >= 0, 1)) ?? best;

    const standIns = [...this.#standIns.keys()].map((name) => idOf([MISSING, name]));
    const keys = this.#faultsOf(best).map((path) => path.at(-1) ?? "");
    // A mount that is refused may be the fault of a volume.
    const filled = new Set([...keys, ...(this.#faultsOf(best).flat().includes("volumeMounts") ? ["volumes"] : [])]);
    for (const id of [...this.#values.idsFilling(filled), ...standIns]) {
      if (best.rank === BEST_RANK && this.#faultsOf(best).length === 0) break;
      best = (await this.#firstOf(best.picks, [id], (trial) => gainOf(trial) > 0, MOST_OPTIONS_POLISHED)) ?? best;
    }
    return best;
  }
}
