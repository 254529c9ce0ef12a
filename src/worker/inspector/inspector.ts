import { Failure, type Location, type ValuePath } from "../../core/diagnostic.ts";
import { unlessWithdrawn } from "../../core/turns.ts";
import type { HelmVersion, RenderResult } from "../../engine/dialect.ts";
import type { Editing, Evaluation, Mention, Named, Outline } from "../../engine/editing.ts";
import type { ValueSource } from "../../engine/explanation.ts";
import { Renderer } from "../../engine/renderer.ts";
import type { UpgradeAdvice } from "../../fields/upgrade/advice.ts";
import type { Value } from "../../fields/value.ts";
import type { Report as Hearing, Verdict } from "../../kubernetes/verdict/model.ts";
import type { Checker } from "../../problems/checker.ts";
import type { Report } from "../../problems/report.ts";
import type { FileChanges } from "../../workspace/chart.ts";
import type { LiftReply, LiftRequest } from "./author.ts";
import type { FileStudy } from "./file-study.ts";
import { Judge } from "./judge.ts";
import { LatestAnswer } from "./latest-answer.ts";
import type { ChartInput, RenderRequest } from "../protocol.ts";
import type { About, Answer, Subject, Topic } from "./questions.ts";
import type { Reduction, ReductionRequest } from "./reduction.ts";
import { optionsFor, rendererFor } from "../render-request.ts";
import { type Answers, Study } from "./study.ts";
import type { StudiedVersion } from "./upgrade.ts";

/** The values that are in a line, that chose what it holds, and that let it through. */
export type ValuesBehind = Record<"values" | "choices" | "conditions", ValuePath[]>;

interface StudiedRender {
  study: Study;
  result: RenderResult;
}

const noStudies = () => ({ current: new LatestAnswer<StudiedRender>(), baseline: new LatestAnswer<StudiedRender>() });

const inputsOf = ({ settings, seed, values }: Subject) => [settings, seed, values];

/**
 * Explains and judges the renders of one chart. It repeats them in a worker of its own: studying a chart, trying values
 * and rehearsing an upgrade take steps too long for a keystroke to wait behind.
 */
export class Inspector {
  #renderer = new Renderer(new Map());
  /** Only the latest of each side, so that earlier renders and their traces are let go. */
  #studies = noStudies();
  #report = new LatestAnswer<Report | undefined>();
  readonly #underWay = new Map<number, AbortController>();
  #checker: Checker | undefined;
  #judge: Judge | undefined;
  #lastTurn: Promise<unknown> = Promise.resolve();

  open(input: ChartInput): void {
    this.#renderer = rendererFor(input);
    this.#judge = new Judge(input, this.#renderer);
  }

  /** All that was asked about the earlier files is withdrawn. */
  update(changes: FileChanges): void {
    for (const control of this.#underWay.values()) control.abort();
    this.#renderer.update(changes);
    this.#judge!.update(changes);
    this.#studies = noStudies();
    this.#report = new LatestAnswer();
    this.#checker = undefined;
  }

  answer<T extends Topic>(id: number, subject: Subject, topic: T, about: About<T>): Promise<Answer<T> | undefined> {
    return this.#withStudy(id, subject, (answers, signal) => answers[topic](about, signal));
  }

  valuesBehind(id: number, subject: Subject, lines: About<"line">[]): Promise<ValuesBehind[] | undefined> {
    return this.#withStudy(id, subject, async (answers, signal) => {
      const found: ValuesBehind[] = [];
      for (const line of lines) {
        const { values = [], choices = [], conditions = [] } = (await answers.line(line, signal)).explanation ?? {};
        const pathsIn = (traces: { values: ValueSource[] }[]) =>
          traces.flatMap((trace) => trace.values.map(({ path }) => path));
        found.push({ values: pathsIn([{ values }]), choices: pathsIn(choices), conditions: pathsIn(conditions) });
      }
      return found;
    });
  }

  async adviseOnUpgrade(id: number, subject: Subject, next: StudiedVersion): Promise<UpgradeAdvice | undefined> {
    // This version need be studied only if the next one leaves a key unread.
    const unusedKeys = next.unusedKeys.length > 0 ? await this.answer(id, subject, "unusedKeys", null) : [];
    const { adviceBetween } = await import("./upgrade.ts");
    return unusedKeys && adviceBetween({ description: await this.#renderer.describe(), unusedKeys }, next, subject);
  }

  check(id: number, subject: Subject, crdFiles: readonly string[]): Promise<Report | undefined> {
    return this.#withStudy(id, subject, (_, signal) =>
      this.#report.to([inputsOf(subject), crdFiles], async () => {
        const { Checker } = await import("../../problems/checker.ts");
        this.#checker ??= new Checker(this.#renderer);
        const request = { options: optionsFor(subject, subject.values), crdFiles };
        return this.#checker.check(request, { inTurn: this.#inTurn, signal });
      }),
    );
  }

  verdict(id: number, request: RenderRequest): Promise<Verdict | undefined> {
    return this.#withdrawable(id, (signal) => this.#inTurn(() => this.#judge!.verdict(request, signal)));
  }

  markdown(request: RenderRequest, names: Hearing["names"]): Promise<string | undefined> {
    return this.#inTurn(() => this.#judge!.markdown(request, names));
  }

  async defaults(helmVersion: HelmVersion): Promise<Value> {
    const { treeOf } = await import("./upgrade.ts");
    return treeOf(await this.#renderer.describe(), helmVersion).defaults;
  }

  withdraw(id: number): void {
    this.#underWay.get(id)?.abort();
  }

  async reduce(request: ReductionRequest): Promise<Reduction> {
    const { reduceFile } = await import("./reduction.ts");
    return this.#inTurn(() => reduceFile(this.#renderer, request));
  }

  fileText(file: string): Promise<string | undefined> {
    return this.#renderer.fileText(file);
  }

  outline(): Promise<Outline | undefined> {
    return this.#edit((editing) => editing.outline());
  }

  uses(named: Named): Promise<Mention[] | undefined> {
    return this.#edit((editing) => editing.uses(named));
  }

  evaluate(id: number, subject: Subject, file: string, expression: string): Promise<Evaluation | undefined> {
    const options = optionsFor(subject, subject.values);
    return this.#withStudy(id, subject, () => this.#edit((editing) => editing.evaluate(options, file, expression)));
  }

  studyFile(id: number, subject: Subject, file: string): Promise<FileStudy | undefined> {
    return this.#withStudy(id, subject, async (_, signal, result) => {
      const { linksTo } = await import("./file-study.ts");
      const explanation = await this.#inTurn(() => this.#renderer.explain(result, signal));
      const links = await linksTo(file, result, explanation, signal);
      const untaken = await this.#edit((editing) => editing.untaken?.(optionsFor(subject, subject.values), file));
      return { links, untaken: untaken ?? [] };
    });
  }

  lift(id: number, subject: Subject, request: LiftRequest): Promise<LiftReply | undefined> {
    return this.#withStudy(id, subject, async (_, __, result) => {
      const { liftLine } = await import("./author.ts");
      const rendered = { renderer: this.#renderer, options: optionsFor(subject, subject.values), result };
      return this.#inTurn(() => liftLine(rendered, request));
    });
  }

  placeOfValue(id: number, subject: Subject, path: ValuePath): Promise<Location | undefined> {
    return this.#withStudy(id, subject, async (_, signal, result) => {
      return (await this.#inTurn(() => this.#renderer.explain(result, signal))).source(path).location;
    });
  }

  /** Undefined if the chart is too broken to answer. */
  #edit<Result>(job: (editing: Editing) => Result): Promise<Result | undefined> {
    return this.#inTurn(() => this.#renderer.withEditing(job)).catch((error: unknown) => {
      if (error instanceof Failure) return undefined;
      throw error;
    });
  }

  /** A render or a trace that came between the steps of another trace would undo its work. */
  readonly #inTurn = <T>(job: () => Promise<T>): Promise<T> => {
    const turn = this.#lastTurn.then(job);
    const forget = () => undefined;
    this.#lastTurn = turn.then(forget, forget);
    return turn;
  };

  /** Undefined if the question is withdrawn, or the render is too broken to explain. */
  async #withdrawable<Result>(id: number, job: (signal: AbortSignal) => Promise<Result>): Promise<Result | undefined> {
    const control = new AbortController();
    this.#underWay.set(id, control);
    try {
      return await job(control.signal);
    } catch (error) {
      if (control.signal.aborted || error instanceof Failure) return undefined;
      throw error;
    } finally {
      this.#underWay.delete(id);
    }
  }

  #withStudy<Result>(
    id: number,
    subject: Subject,
    job: (answers: Answers, signal: AbortSignal, result: RenderResult) => Promise<Result>,
  ): Promise<Result | undefined> {
    return this.#withdrawable(id, async (signal) => {
      const { study, result } = await this.#inTurn(() => this.#study(subject, signal));
      signal.throwIfAborted();
      return job(study, signal, result);
    });
  }

  #study(subject: Subject, signal: AbortSignal): Promise<StudiedRender> {
    return this.#studies[subject.side].to(inputsOf(subject), async () => {
      await unlessWithdrawn(signal);
      const result = await this.#renderer.render(optionsFor(subject, subject.values));
      signal.throwIfAborted();
      return { study: new Study(this.#renderer, result, this.#inTurn, subject), result };
    });
  }
}
