import { LimitError, withBudget } from "../../core/budget.ts";
import { fromBytes } from "../../core/bytes.ts";
import { type Diagnostic, Failure, failure } from "../../core/diagnostic.ts";
import { lazy } from "../../core/lazy.ts";
import { SEED_BYTES } from "../../core/random.ts";
import type {
  ChartDescription,
  ChartOptions,
  ClusterQuery,
  Dialect,
  FileMap,
  RenderOptions,
  RenderResult,
} from "../dialect.ts";
import type { Explanation } from "../explanation.ts";
import { type Behaviours, BEHAVIOURS } from "./behaviours.ts";
import { describeChart } from "./chart/describe.ts";
import { ChartLoader } from "./chart/loader.ts";
import { type Cluster, readCluster } from "./cluster.ts";
import { CLUSTER_INPUT } from "./functions/lookup.ts";
import { buildScopes } from "./objects/scopes.ts";
import { assembleOutput } from "./output/assemble.ts";
import type { FinishedRender } from "./render.ts";
import { type FileRun, TemplateRunner } from "./templates.ts";
import { readOverrides } from "./values/overrides.ts";
import { type ResolvedChart, resolveValues } from "./values/resolve.ts";
import { validateValues } from "./values/validate.ts";

const DEFAULT_VERSION = 4;

const explainer = lazy(() => import("./explain/explainer.ts"));

function asFailure(error: unknown): Failure {
  if (error instanceof LimitError) return failure("limit", error.message);
  if (error instanceof Failure) return error;
  throw error;
}

function distinctQueries(runs: readonly FileRun[]): ClusterQuery[] {
  const queries = new Set<ClusterQuery>();
  for (const run of runs) for (const query of run.outcome.queries) queries.add(query);
  return [...new Map([...queries].map((query) => [JSON.stringify(query), query])).values()];
}

export class HelmDialect implements Dialect {
  readonly #loader: ChartLoader;
  #files: FileMap;
  #runner: { behaviours: Behaviours; runner: TemplateRunner } | undefined;
  #cluster: { yaml: string; objects: Cluster } = { yaml: "", objects: [] };

  constructor(files: FileMap, options: ChartOptions) {
    this.#files = files;
    this.#loader = new ChartLoader(options);
  }

  load(files: FileMap): void {
    this.#files = files;
  }

  describe(): ChartDescription {
    const behaviours = this.#runner?.behaviours ?? BEHAVIOURS[DEFAULT_VERSION];
    return withBudget(() => describeChart(this.#loader.load(this.#files, behaviours)));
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
      return withBudget(() => explain(this.#runTemplates(options).render, result.documents, milliseconds));
    } catch (error) {
      throw asFailure(error);
    }
  }

  #render(options: RenderOptions, violations: Diagnostic[]): RenderResult {
    const { render, resolved } = this.#runTemplates(options, violations);
    const { runs, behaviours } = render;
    const files = runs.flatMap((run) => run.rendered ?? []);
    const hasFailed = files.length < runs.length || violations.some(({ severity }) => severity === "error");
    // A template that failed is missing from the output, and that is no second fault.
    const output = assembleOutput(files, resolved, hasFailed ? { ...options, showOnly: [] } : options, behaviours);
    const manifest = hasFailed ? undefined : output.manifest;
    return {
      manifest,
      documents: output.documents,
      notes: output.notes,
      diagnostics: manifest === undefined ? explainer().diagnose(render, violations, output.diagnostics) : violations,
      clusterQueries: distinctQueries(runs),
    };
  }

  /** Checks the values against their schemas only if given a list for the violations. */
  #runTemplates(
    options: RenderOptions,
    violations?: Diagnostic[],
  ): { render: FinishedRender; resolved: ResolvedChart } {
    const behaviours = BEHAVIOURS[options.helmVersion ?? DEFAULT_VERSION] as Behaviours | undefined;
    if (!behaviours) throw failure("option", `helmVersion must be 3 or 4, not ${JSON.stringify(options.helmVersion)}`);
    const chart = this.#loader.load(this.#files, behaviours);
    const resolved = resolveValues(chart, readOverrides(options, behaviours), behaviours);
    if (!options.skipSchemaValidation) violations?.push(...validateValues(resolved));
    const runner = this.#runnerFor(behaviours, options);
    const runs = runner.run(buildScopes(resolved, options, behaviours));
    return { render: { options, behaviours, root: resolved.root, runner, runs }, resolved };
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
