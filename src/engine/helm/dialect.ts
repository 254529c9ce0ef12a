import { withBudget } from "../../core/budget.ts";
import { fromBytes } from "../../core/bytes.ts";
import type { DataMap } from "../../core/data.ts";
import { type Diagnostic, failure, type ValuePath } from "../../core/diagnostic.ts";
import { lazy, withLazyModules } from "../../core/lazy.ts";
import { SEED_BYTES } from "../../core/random.ts";
import type { Destinations } from "../destinations.ts";
import type {
  ChartDescription,
  ChartOptions,
  ClusterQuery,
  Dialect,
  FileMap,
  RenderOptions,
  RenderResult,
} from "../dialect.ts";
import type { Editing } from "../editing.ts";
import type { Explanation } from "../explanation.ts";
import { asFailure } from "../failure.ts";
import type { UnusedKey, ValueEffect } from "../usage.ts";
import { type Behaviours, BEHAVIOURS } from "./behaviours.ts";
import { describeChart, textOfFile } from "./chart/describe.ts";
import { ChartLoader } from "./chart/loader.ts";
import { type Cluster, readCluster } from "./cluster.ts";
import { CLUSTER_INPUT } from "./functions/lookup.ts";
import { buildScopes } from "./objects/scopes.ts";
import { assembleOutput } from "./output/assemble.ts";
import type { FinishedRender } from "./render.ts";
import { type FileRun, TemplateRunner } from "./templates.ts";
import { readOverrides } from "./values/overrides.ts";
import { type ResolvedChart, resolveValues } from "./values/resolve.ts";
import { mergeTables, NO_VALUES } from "./values/tables.ts";
import { validateValues } from "./values/validate.ts";

const DEFAULT_VERSION = 4;

const explainer = lazy(() => import("./explain/explainer.ts"));
const destinations = lazy(() => import("./destinations/index.ts"));
const editing = lazy(() => import("./editing/editing.ts"));
const usage = lazy(() => import("./usage/index.ts"));

function behavioursFor({ helmVersion = DEFAULT_VERSION }: RenderOptions): Behaviours {
  const behaviours = BEHAVIOURS[helmVersion] as Behaviours | undefined;
  if (!behaviours) throw failure("option", `helmVersion must be 3 or 4, not ${JSON.stringify(helmVersion)}`);
  return behaviours;
}

/** Undefined where the job ends in a `Failure` or at a limit. */
function unlessItFails<T>(job: () => T): T | undefined {
  try {
    return withBudget(job);
  } catch (error) {
    asFailure(error);
    return undefined;
  }
}

function distinctQueries(runs: readonly FileRun[]): ClusterQuery[] {
  const queries = new Set<ClusterQuery>();
  for (const run of runs) for (const query of run.outcome.queries) queries.add(query);
  return [...new Map([...queries].map((query) => [JSON.stringify(query), query])).values()];
}

export class HelmDialect implements Dialect {
  readonly #loader: ChartLoader;
  readonly #chartOptions: ChartOptions;
  #files: FileMap;
  /** Runs trial renders, which would otherwise push out what the next edit can reuse. */
  #twin: HelmDialect | undefined;
  #runner: { behaviours: Behaviours; runner: TemplateRunner } | undefined;
  #latest: FinishedRender | undefined;
  #destinations: { files: FileMap; found: Destinations | undefined } | undefined;
  #cluster: { yaml: string; objects: Cluster } = { yaml: "", objects: [] };

  constructor(files: FileMap, options: ChartOptions) {
    this.#files = files;
    this.#chartOptions = options;
    this.#loader = new ChartLoader(options);
  }

  load(files: FileMap): void {
    this.#files = files;
  }

  describe(): ChartDescription {
    const behaviours = this.#runner?.behaviours ?? BEHAVIOURS[DEFAULT_VERSION];
    return withBudget(() => describeChart(this.#loader.load(this.#files, behaviours), this.#files));
  }

  fileText(file: string): string | undefined {
    const behaviours = this.#runner?.behaviours ?? BEHAVIOURS[DEFAULT_VERSION];
    return withBudget(() => textOfFile(this.#loader.load(this.#files, behaviours).contents, file));
  }

  render(options: RenderOptions): RenderResult {
    const violations: Diagnostic[] = [];
    try {
      return withBudget(() => this.#render(options, violations));
    } catch (error) {
      const diagnostics = [...violations, ...asFailure(error).diagnostics];
      return { manifest: undefined, documents: [], notes: "", diagnostics, clusterQueries: [] };
    }
  }

  explain(options: RenderOptions, result: RenderResult, milliseconds: number): Explanation | undefined {
    const { explain } = explainer();
    try {
      const latest = this.#latest?.options === options ? this.#latest : undefined;
      return withBudget(() => explain(latest ?? this.#runTemplates(options).render, result.documents, milliseconds));
    } catch (error) {
      throw asFailure(error);
    }
  }

  unusedKeys(options: RenderOptions): UnusedKey[] {
    const { unusedKeys } = usage();
    return unlessItFails(() => unusedKeys(this.#loader.load(this.#files, behavioursFor(options)), options)) ?? [];
  }

  effect(options: RenderOptions, path: ValuePath, pause: () => Promise<void>): Promise<ValueEffect> {
    const { effectOf } = usage();
    const root = withBudget(() => this.#loader.load(this.#files, behavioursFor(options)));
    const twin = (this.#twin ??= new HelmDialect(this.#files, this.#chartOptions));
    twin.load(this.#files);
    const run = async (changes: DataMap, added: readonly string[]) => {
      await pause();
      const trial = { ...options, apiVersions: [...(options.apiVersions ?? []), ...added] };
      return withLazyModules(() => unlessItFails(() => twin.#runTemplates(trial, undefined, changes).render.runs));
    };
    return effectOf({ root, options, path, run });
  }

  destinations(options: RenderOptions): Destinations | undefined {
    const { destinationsOf } = destinations();
    const files = this.#files;
    if (this.#destinations?.files !== files) {
      const twin = (this.#twin ??= new HelmDialect(files, this.#chartOptions));
      twin.load(files);
      const root = unlessItFails(() => twin.#loader.load(files, behavioursFor(options)));
      const runs = unlessItFails(() => twin.#runTemplates(options).render.runs);
      this.#destinations = { files, found: root && unlessItFails(() => destinationsOf(root, runs)) };
    }
    return this.#destinations.found;
  }

  editing(): Editing {
    return editing().helmEditing(
      () => this.#loader.load(this.#files, this.#runner?.behaviours ?? BEHAVIOURS[DEFAULT_VERSION]),
      (options) => this.#runTemplates(options).render,
    );
  }

  #render(options: RenderOptions, violations: Diagnostic[]): RenderResult {
    const { render, resolved } = this.#runTemplates(options, violations);
    const { runs, behaviours } = render;
    const files = runs.map((run) => run.rendered).filter((file) => file !== undefined);
    const hasFailed = files.length < runs.length || violations.some(({ severity }) => severity === "error");
    // A template that failed is missing from the output, and that is no second fault.
    const assemble = () =>
      assembleOutput(files, resolved, hasFailed ? { ...options, showOnly: [] } : options, behaviours);
    // Whatever follows a failure has a budget of its own, since the templates may have used theirs up.
    const output = hasFailed ? withBudget(assemble) : assemble();
    const manifest = hasFailed ? undefined : output.manifest;
    return {
      manifest,
      documents: output.documents,
      notes: output.notes,
      diagnostics:
        manifest === undefined
          ? withBudget(() => explainer().diagnose(render, violations, output.diagnostics))
          : violations,
      clusterQueries: distinctQueries(runs),
    };
  }

  /** Checks the values against their schemas only if given a list for the violations. */
  #runTemplates(
    options: RenderOptions,
    violations?: Diagnostic[],
    changes = NO_VALUES,
  ): { render: FinishedRender; resolved: ResolvedChart } {
    const behaviours = behavioursFor(options);
    const chart = this.#loader.load(this.#files, behaviours);
    const resolved = resolveValues(chart, mergeTables(readOverrides(options, behaviours), changes), behaviours);
    if (!options.skipSchemaValidation) violations?.push(...validateValues(resolved));
    this.#latest = undefined;
    const runner = this.#runnerFor(behaviours, options);
    const runs = runner.run(buildScopes(resolved, options, behaviours));
    this.#latest = { options, behaviours, root: resolved.root, runner, runs };
    return { render: this.#latest, resolved };
  }

  #runnerFor(behaviours: Behaviours, { seed, now, clusterObjects = "" }: RenderOptions): TemplateRunner {
    if (seed?.length !== SEED_BYTES) throw failure("option", `seed must be ${SEED_BYTES} bytes`);
    if (this.#cluster.yaml !== clusterObjects)
      this.#cluster = { yaml: clusterObjects, objects: readCluster(clusterObjects) };
    if (this.#runner?.behaviours !== behaviours) this.#runner = { behaviours, runner: new TemplateRunner(behaviours) };
    const { runner } = this.#runner;
    runner.runtime.setInput("seed", fromBytes(seed));
    runner.runtime.setInput("now", now!.getTime());
    runner.runtime.setInput(CLUSTER_INPUT, this.#cluster.objects);
    return runner;
  }
}
