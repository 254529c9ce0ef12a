import { exceeded, LIMITS, spend, stepsLeft } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import { Failure } from "../../core/diagnostic.ts";
import { evaluate, type Observer, type Outcome } from "../gotemplate/evaluator.ts";
import { reconcile } from "../gotemplate/reconcile.ts";
import { Runtime, type Unit } from "../gotemplate/runtime.ts";
import { watcherOf } from "../gotemplate/shared.ts";
import { TemplateSyntaxError } from "../gotemplate/syntax.ts";
import { Dict, type TypedMap } from "../gotemplate/values.ts";
import { type Reads, stillHold, type Write } from "../incremental/ledger.ts";
import type { Behaviours } from "./behaviours.ts";
import { syntaxDiagnostic } from "./faults.ts";
import { helmFunctions } from "./functions/index.ts";
import type { RenderedFile, Scope, TemplateFile } from "./scope.ts";

/** What running a template file did, kept with all that it depends on. */
export interface FileRun {
  readonly job: Job;
  readonly context: Dict;
  readonly outcome: Outcome;
  /** Undefined after any fault. */
  readonly rendered: RenderedFile | undefined;
  /** Undefined where the run cannot be reused. */
  readonly reads: Reads | undefined;
  readonly writes: readonly Write[];
  readonly steps: number;
}

/** A template file that Helm runs, as opposed to a partial. */
export interface Job {
  readonly template: TemplateFile;
  readonly scopePath: ByteString;
  /** Its `.Template`. */
  info: TypedMap | undefined;
  latest: FileRun | undefined;
}

const slashesIn = (name: ByteString): number => name.split("/").length;

const isPartial = (name: ByteString): boolean => name[name.lastIndexOf("/") + 1] === "_";

/** Runs a chart's template files in Helm's order, skipping each whose reads still hold. */
export class TemplateRunner {
  readonly runtime: Runtime;
  /** Each scope's context, by its path. Its dicts last from render to render. */
  readonly contexts = new Dict();
  readonly #units = new WeakMap<TemplateFile, Unit | TemplateSyntaxError>();
  readonly #jobs = new WeakMap<TemplateFile, Job>();
  #plan: { templates: (readonly TemplateFile[])[]; jobs: readonly Job[] } | undefined;

  constructor(behaviours: Behaviours) {
    this.runtime = new Runtime(helmFunctions(behaviours));
  }

  /** Carries on past faults, but not past a limit. Throws a `Failure` if a template does not parse. */
  run(scopes: readonly Scope[]): FileRun[] {
    const { ledger } = this.runtime;
    ledger.rewind();
    const jobs = this.#jobsFor(scopes);
    reconcile(this.contexts, new Dict(new Map(scopes.map(({ path, context }) => [path, context]))), ledger);
    const runs: FileRun[] = [];
    let outputBytes = 0;
    for (const job of jobs) {
      const context = this.#contextFor(job);
      const run = (job.latest = this.#reuse(job.latest, context) ?? this.#record(job, context));
      runs.push(run);
      if (run.outcome.faults.at(-1)?.code === "limit") break;
      outputBytes += run.outcome.output?.length ?? 0;
      if (outputBytes > LIMITS.outputBytes) throw exceeded("the rendered output", LIMITS.outputBytes / 2 ** 20, "MiB");
    }
    return runs;
  }

  /**
   * Runs files of the latest render again, in order, under observers. A file without one only has its writes replayed.
   */
  observe(runs: readonly FileRun[], observerFor: (run: FileRun) => Observer | undefined): Map<FileRun, Outcome> {
    const outcomes = new Map<FileRun, Outcome>();
    this.runtime.ledger.rewind();
    for (const run of runs) {
      const context = this.#contextFor(run.job);
      const observer = observerFor(run);
      if (observer) outcomes.set(run, this.#evaluate(run.job, context, observer));
      else this.runtime.ledger.replay(run.writes);
    }
    return outcomes;
  }

  #contextFor(job: Job): Dict {
    const context = this.contexts.peek(job.scopePath) as Dict;
    watcherOf(context, this.runtime.ledger);
    job.info ??= valuesType(context).around(
      Dict.of({ Name: job.template.name, BasePath: `${job.scopePath}/templates` }),
    );
    context.set("Template", job.info);
    return context;
  }

  #reuse(run: FileRun | undefined, context: Dict): FileRun | undefined {
    const { ledger } = this.runtime;
    if (!run?.reads || run.context !== context || ledger.isSpoiled || run.steps > stepsLeft()) return undefined;
    if (!stillHold(run.reads)) return undefined;
    spend(run.steps);
    ledger.replay(run.writes);
    return run;
  }

  #record(job: Job, context: Dict): FileRun {
    const { ledger } = this.runtime;
    const earlierWrites = ledger.writes.length;
    const stepsBefore = stepsLeft();
    const recording = ledger.begin();
    const outcome = this.#evaluate(job, context);
    const reads = ledger.end(recording);
    const { output, faults } = outcome;
    const before = job.latest?.rendered;
    const text = faults.length === 0 ? output : undefined;
    return {
      job,
      context,
      outcome,
      rendered: text === undefined ? undefined : before?.text === text ? before : { template: job.template, text },
      reads: faults.at(-1)?.code === "limit" || ledger.isSpoiled ? undefined : reads,
      writes: ledger.writes.slice(earlierWrites),
      steps: stepsBefore - stepsLeft(),
    };
  }

  #evaluate(job: Job, context: Dict, observer?: Observer): Outcome {
    return evaluate(this.runtime, this.runtime.definition(job.template.name)!, job.info!.around(context), observer);
  }

  #jobsFor(scopes: readonly Scope[]): readonly Job[] {
    const templates = scopes.map((scope) => scope.templates);
    const plan = this.#plan;
    if (plan?.templates.length === templates.length && templates.every((each, i) => each === plan.templates[i])) {
      return plan.jobs;
    }
    const byName = new Map(
      scopes.flatMap(({ path, templates }) =>
        templates.map((template) => [template.name, { template, path, depth: slashesIn(template.name) }] as const),
      ),
    );
    const ordered = [...byName.values()].sort(
      (a, b) => b.depth - a.depth || (a.template.name < b.template.name ? 1 : -1),
    );
    this.runtime.define(this.#parseAll(ordered.map(({ template }) => template)));
    const jobs = ordered
      .filter(({ template }) => !isPartial(template.name))
      .map(({ template, path }) => this.#job(template, path));
    this.#plan = { templates, jobs };
    return jobs;
  }

  #job(template: TemplateFile, scopePath: ByteString): Job {
    let job = this.#jobs.get(template);
    if (!job) this.#jobs.set(template, (job = { template, scopePath, info: undefined, latest: undefined }));
    return job;
  }

  #parseAll(templates: readonly TemplateFile[]): Unit[] {
    const units = templates.map((template) => this.#units.get(template) ?? this.#parse(template));
    const diagnostics = units.flatMap((unit, i) =>
      unit instanceof TemplateSyntaxError ? syntaxDiagnostic(unit, templates[i]!) : [],
    );
    if (diagnostics.length > 0) throw new Failure(diagnostics);
    return units as Unit[];
  }

  #parse(template: TemplateFile): Unit | TemplateSyntaxError {
    let unit: Unit | TemplateSyntaxError;
    try {
      unit = this.runtime.parse(template.name, template);
    } catch (error) {
      if (!(error instanceof TemplateSyntaxError)) throw error;
      unit = error;
    }
    this.#units.set(template, unit);
    return unit;
  }
}

/** The root context and `.Template` have the same Go type as `.Values`. */
const valuesType = (context: Dict): TypedMap => context.peek("Values") as TypedMap;
