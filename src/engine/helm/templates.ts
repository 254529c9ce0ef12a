import { exceeded, LIMITS, spend, stepsLeft, withBudget } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import { Failure, failure } from "../../core/diagnostic.ts";
import { evaluate, type Observer, type Outcome } from "../gotemplate/evaluator.ts";
import { Handover } from "../gotemplate/handover.ts";
import { Reconciler } from "../gotemplate/reconcile.ts";
import { Runtime, type Unit } from "../gotemplate/runtime.ts";
import { type Source, TemplateSyntaxError } from "../gotemplate/syntax.ts";
import { Dict } from "../gotemplate/values.ts";
import { type Reads, stillHold, type Write } from "../incremental/ledger.ts";
import type { Behaviours } from "./behaviours.ts";
import { syntaxDiagnostic } from "./faults.ts";
import { helmFunctions } from "./functions/index.ts";
import { ValuesMap } from "./objects/values.ts";
import { inHelmsOrder, isPartial } from "./order.ts";
import type { RenderedFile, Scope, TemplateFile } from "./scope.ts";
import { Sweep } from "./sweep.ts";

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

type ObservedRun = Outcome & Pick<FileRun, "writes">;

/** A template file that Helm runs, as opposed to a partial. */
export interface Job {
  readonly template: TemplateFile;
  readonly scopePath: ByteString;
  /** Its `.Template`. */
  readonly info: ValuesMap;
  readonly handover: Handover;
  latest: FileRun | undefined;
}

/** Runs a chart's template files in Helm's order, skipping each whose reads still hold. */
export class TemplateRunner {
  readonly runtime: Runtime;
  /** Each scope's context, by its path. Its dicts last from render to render. */
  readonly #contexts = new Dict();
  readonly #valuesTypeName: string;
  readonly #units = new WeakMap<TemplateFile, Unit | TemplateSyntaxError>();
  readonly #jobs = new WeakMap<TemplateFile, Job>();
  #plan: { templates: (readonly TemplateFile[])[]; jobs: readonly Job[] } | undefined;
  /** Undefined unless the latest render came to its end. */
  #lastSweep: Sweep | undefined;

  constructor(behaviours: Behaviours) {
    this.runtime = new Runtime(helmFunctions(behaviours));
    this.#valuesTypeName = behaviours.valuesTypeName;
  }

  /** Carries on past faults, but not past a limit. Throws a `Failure` if a template does not parse. */
  run(scopes: readonly Scope[]): FileRun[] {
    const { ledger } = this.runtime;
    const last = this.#lastSweep;
    this.#lastSweep = undefined;
    this.runtime.startRender();
    const jobs = this.#jobsFor(scopes);
    const contexts = new Dict(new Map(scopes.map(({ path, context }) => [path, context])));
    new Reconciler(ledger).patch(this.#contexts, contexts);
    const sweep = new Sweep(jobs, ledger.takeAffected(), last);
    let outputBytes = 0;
    for (let place = 0; place < jobs.length; place++) {
      if (!sweep.passOver(place)) {
        const job = jobs[place]!;
        const context = this.#contextFor(job);
        job.latest = this.#reuse(job.latest, context) ?? this.#record(job, context);
        sweep.enter(place, job.latest);
        if (job.latest.outcome.faults.at(-1)?.code === "limit") return sweep.runs.slice(0, place + 1);
      }
      outputBytes += sweep.outputBytes[place]!;
      if (outputBytes > LIMITS.outputBytes) {
        const { message } = exceeded("with this file, the rendered output", LIMITS.outputBytes / 2 ** 20, "MiB");
        throw failure("limit", message, { location: { file: jobs[place]!.template.file } });
      }
    }
    this.#lastSweep = sweep;
    return sweep.runs;
  }

  /** The `.Values` of each chart of the latest render, by the chart's path, before any template wrote to them. */
  values(): Map<ByteString, Dict> {
    this.runtime.ledger.rewind();
    const valuesOf = (path: ByteString) => ((this.#contexts.peek(path) as Dict).peek("Values") as ValuesMap).dict;
    return new Map(this.#contexts.peekKeys().map((path) => [path, valuesOf(path)]));
  }

  /** Goes through the latest render again. `visit` may run each file under an observer, and gives writes to replay. */
  revisit(
    runs: readonly FileRun[],
    visit: (run: FileRun, observe: (observer: Observer) => ObservedRun) => readonly Write[],
  ): void {
    const { ledger } = this.runtime;
    ledger.rewind();
    for (const run of runs) {
      const context = this.#contextFor(run.job);
      const earlierWrites = ledger.writes.length;
      const observe = (observer: Observer) => ({
        ...withBudget(() => this.#evaluate(run.job, context, observer)),
        writes: ledger.writes.slice(earlierWrites),
      });
      ledger.replay(visit(run, observe));
    }
  }

  /** Runs a text that is no part of the chart with the dot of `job`, before any template wrote to that. */
  evaluateBeside(job: Job, source: Source): Outcome {
    const { top } = this.runtime.parse("console", source);
    this.runtime.ledger.rewind();
    return evaluate(this.runtime, top, new ValuesMap(this.#valuesTypeName, this.#contextFor(job)));
  }

  #contextFor(job: Job): Dict {
    const context = this.#contexts.peek(job.scopePath) as Dict;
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
    const before = job.latest?.rendered;
    job.latest = undefined;
    job.handover.startRun();
    const recording = ledger.begin();
    const outcome = Dict.madeBy(job.handover, () => this.#evaluate(job, context));
    let reads = ledger.end(recording);
    const { output, faults } = outcome;
    const isReusable = faults.at(-1)?.code !== "limit" && !ledger.isSpoiled;
    if (isReusable && ledger.writes.length > earlierWrites) reads = ledger.beforeWrites(earlierWrites, reads);
    const text = faults.length === 0 ? output : undefined;
    return {
      job,
      context,
      outcome,
      rendered: text === undefined ? undefined : before?.text === text ? before : { template: job.template, text },
      reads: isReusable ? reads : undefined,
      writes: ledger.writes.slice(earlierWrites),
      steps: stepsBefore - stepsLeft(),
    };
  }

  #evaluate(job: Job, context: Dict, observer?: Observer): Outcome {
    return evaluate(
      this.runtime,
      this.runtime.definition(job.template.name)!,
      new ValuesMap(this.#valuesTypeName, context),
      observer,
    );
  }

  #jobsFor(scopes: readonly Scope[]): readonly Job[] {
    const templates = scopes.map((scope) => scope.templates);
    const plan = this.#plan;
    if (plan?.templates.length === templates.length && templates.every((each, i) => each === plan.templates[i])) {
      return plan.jobs;
    }
    const byName = new Map<ByteString, { template: TemplateFile; path: ByteString }>();
    for (const { path, templates } of scopes)
      for (const template of templates) byName.set(template.name, { template, path });
    const ordered = inHelmsOrder(byName.values(), ({ template }) => template.name);
    this.runtime.define(this.#parseAll(ordered.map(({ template }) => template)));
    const jobs = ordered
      .filter(({ template }) => !isPartial(template.name))
      .map(({ template, path }) => this.#job(template, path));
    this.#plan = { templates, jobs };
    return jobs;
  }

  #job(template: TemplateFile, scopePath: ByteString): Job {
    let job = this.#jobs.get(template);
    if (job) return job;
    const info = Dict.of({ Name: template.name, BasePath: `${scopePath}/templates` });
    const handover = new Handover(this.runtime.ledger);
    job = { template, scopePath, info: new ValuesMap(this.#valuesTypeName, info), handover, latest: undefined };
    this.#jobs.set(template, job);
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
