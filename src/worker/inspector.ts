import { Failure } from "../core/diagnostic.ts";
import { Renderer } from "../engine/renderer.ts";
import type { ChartInput } from "./protocol.ts";
import type { About, Answer, Subject, Topic } from "./questions.ts";
import type { Reduction, ReductionRequest } from "./reduction.ts";
import { optionsFor, rendererFor } from "./render-request.ts";
import { type Answers, Study } from "./study.ts";

/**
 * Explains the renders of one chart. It repeats them in a worker of its own: studying a chart and trying values take
 * steps too long for a keystroke to wait behind.
 */
export class Inspector {
  #renderer = new Renderer(new Map());
  /** Only the latest of each side, so that earlier renders and their traces are let go. */
  readonly #studies = new Map<Subject["side"], { key: string; study: Study }>();
  readonly #underWay = new Map<number, AbortController>();
  #lastTurn: Promise<unknown> = Promise.resolve();

  open(input: ChartInput): void {
    this.#renderer = rendererFor(input);
  }

  /** Undefined if the question is withdrawn, or the render is too broken to explain. */
  async answer<T extends Topic>(
    id: number,
    subject: Subject,
    topic: T,
    about: About<T>,
  ): Promise<Answer<T> | undefined> {
    const control = new AbortController();
    this.#underWay.set(id, control);
    try {
      const answers: Answers = await this.#inTurn(() => this.#study(subject, control.signal));
      control.signal.throwIfAborted();
      return await answers[topic](about, control.signal);
    } catch (error) {
      if (control.signal.aborted || error instanceof Failure) return undefined;
      throw error;
    } finally {
      this.#underWay.delete(id);
    }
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

  /** A render or a trace that came between the steps of another trace would undo its work. */
  readonly #inTurn = <T>(job: () => Promise<T>): Promise<T> => {
    const turn = this.#lastTurn.then(job);
    const forget = () => undefined;
    this.#lastTurn = turn.then(forget, forget);
    return turn;
  };

  async #study(subject: Subject, signal: AbortSignal): Promise<Study> {
    const key = JSON.stringify([subject.settings, subject.seed, subject.values]);
    const known = this.#studies.get(subject.side);
    if (known?.key === key) return known.study;
    // Lets in a withdrawal that is already waiting.
    await new Promise((resume) => setTimeout(resume));
    signal.throwIfAborted();
    const result = await this.#renderer.render(optionsFor(subject, subject.values));
    const study = new Study(this.#renderer, result, this.#inTurn);
    this.#studies.set(subject.side, { key, study });
    return study;
  }
}
