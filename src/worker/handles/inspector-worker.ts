import type { Remote } from "comlink";
import type { Location, ValuePath } from "../../core/diagnostic.ts";
import type { HelmVersion } from "../../engine/dialect.ts";
import type { Evaluation, Mention, Named, Outline } from "../../engine/editing.ts";
import type { UpgradeAdvice } from "../../fields/upgrade/advice.ts";
import type { Value } from "../../fields/value.ts";
import type { Report as Hearing, Verdict } from "../../kubernetes/verdict/model.ts";
import type { Report } from "../../problems/report.ts";
import type { FileChanges } from "../../workspace/chart.ts";
import type { LiftReply, LiftRequest } from "../inspector/author.ts";
import type { FileStudy } from "../inspector/file-study.ts";
import type { Inspector, ValuesBehind } from "../inspector/inspector.ts";
import type { ChartInput, RenderRequest } from "../protocol.ts";
import type { About, Answer, Subject, Topic } from "../inspector/questions.ts";
import type { Reduction, ReductionRequest } from "../inspector/reduction.ts";
import { RestartingWorker } from "./restarting-worker.ts";
import { withNewBaseline } from "./sent-baseline.ts";
import type { StudiedVersion } from "../inspector/upgrade.ts";
import { WatchedWorker } from "./watched-worker.ts";

const start = () =>
  new WatchedWorker<Inspector>(
    new Worker(new URL("../render.worker.ts", import.meta.url), { type: "module", name: "inspect" }),
  );

/** The page's handle on an `Inspector`. */
export class InspectorWorker {
  readonly #worker: RestartingWorker<Inspector>;
  #questions = 0;

  constructor(input: ChartInput) {
    this.#worker = new RestartingWorker(input, start);
  }

  update(changes: FileChanges): void {
    this.#worker.update(changes);
  }

  ask<T extends Topic>(
    subject: Subject,
    topic: T,
    about: About<T>,
    signal: AbortSignal,
  ): Promise<Answer<T> | undefined> {
    const answer = this.#inquire<unknown>(signal, (inspector, id) => inspector.answer(id, subject, topic, about));
    // Comlink's types forget which topic it was.
    return answer as Promise<Answer<T> | undefined>;
  }

  valuesBehind(subject: Subject, lines: About<"line">[], signal: AbortSignal): Promise<ValuesBehind[] | undefined> {
    return this.#inquire(signal, (inspector, id) => inspector.valuesBehind(id, subject, lines));
  }

  /** For the inspector of the old version. */
  adviseOnUpgrade(subject: Subject, next: StudiedVersion, signal: AbortSignal): Promise<UpgradeAdvice | undefined> {
    return this.#inquire(signal, (inspector, id) => inspector.adviseOnUpgrade(id, subject, next));
  }

  check(subject: Subject, crdFiles: readonly string[], signal: AbortSignal): Promise<Report | undefined> {
    return this.#inquire(signal, (inspector, id) => inspector.check(id, subject, crdFiles));
  }

  verdict(request: RenderRequest, signal: AbortSignal): Promise<Verdict | undefined> {
    return this.#inquire(signal, (inspector, id) => inspector.verdict(id, withNewBaseline(inspector, request)));
  }

  markdown(request: RenderRequest, names: Hearing["names"]): Promise<string | undefined> {
    return this.#worker.call((inspector) => inspector.markdown(withNewBaseline(inspector, request), names));
  }

  defaults(helmVersion: HelmVersion): Promise<Value | undefined> {
    return this.#worker.call<Value>((inspector) => inspector.defaults(helmVersion)).catch(ignore);
  }

  reduce(request: ReductionRequest): Promise<Reduction> {
    return this.#worker.call<Reduction>((inspector) => inspector.reduce(request));
  }

  fileText(file: string): Promise<string | undefined> {
    return this.#worker.call((inspector) => inspector.fileText(file)).catch(ignore);
  }

  outline(): Promise<Outline | undefined> {
    return this.#worker.call<Outline | undefined>((inspector) => inspector.outline()).catch(ignore);
  }

  uses(named: Named): Promise<Mention[] | undefined> {
    return this.#worker.call<Mention[] | undefined>((inspector) => inspector.uses(named)).catch(ignore);
  }

  evaluate(subject: Subject, file: string, expression: string, signal: AbortSignal): Promise<Evaluation | undefined> {
    return this.#inquire<Evaluation | undefined>(signal, (inspector, id) =>
      inspector.evaluate(id, subject, file, expression),
    );
  }

  studyFile(subject: Subject, file: string, signal: AbortSignal): Promise<FileStudy | undefined> {
    return this.#inquire(signal, (inspector, id) => inspector.studyFile(id, subject, file));
  }

  lift(subject: Subject, request: LiftRequest, signal: AbortSignal): Promise<LiftReply | undefined> {
    return this.#inquire<LiftReply | undefined>(signal, (inspector, id) => inspector.lift(id, subject, request));
  }

  /** The line that sets it. */
  placeOfValue(subject: Subject, path: ValuePath): Promise<Location | undefined> {
    return this.#inquire(new AbortController().signal, (inspector, id) => inspector.placeOfValue(id, subject, path));
  }

  close(): void {
    this.#worker.close();
  }

  /** Undefined if there is no answer, whatever the cause: the page does without. */
  async #inquire<Result>(
    signal: AbortSignal,
    ask: (inspector: Remote<Inspector>, id: number) => Promise<Result>,
  ): Promise<Result | undefined> {
    const id = ++this.#questions;
    const worker = this.#worker;
    const withdraw = () => void worker.call((inspector) => inspector.withdraw(id)).catch(ignore);
    signal.addEventListener("abort", withdraw);
    const answer = await worker.call((inspector) => ask(inspector, id)).catch(ignore);
    signal.removeEventListener("abort", withdraw);
    return signal.aborted ? undefined : answer;
  }
}

const ignore = () => undefined;
