import type { Inspector } from "./inspector.ts";
import type { ChartInput } from "./protocol.ts";
import type { About, Answer, Subject, Topic } from "./questions.ts";
import type { Reduction, ReductionRequest } from "./reduction.ts";
import { WatchedWorker } from "./watched-worker.ts";

/** The page's handle on an `Inspector`. The worker starts with the first call, and with the first after it has ended. */
export class InspectorWorker {
  readonly #input: ChartInput;
  #worker: WatchedWorker<Inspector> | undefined;
  #questions = 0;

  constructor(input: ChartInput) {
    this.#input = input;
  }

  /** Undefined if there is no answer, whatever the cause: the page does without. */
  async ask<T extends Topic>(
    subject: Subject,
    topic: T,
    about: About<T>,
    signal: AbortSignal,
  ): Promise<Answer<T> | undefined> {
    const id = ++this.#questions;
    const worker = this.#running();
    const withdraw = () => void worker.call((inspector) => inspector.withdraw(id)).catch(ignore);
    signal.addEventListener("abort", withdraw);
    const answer = await worker.call<unknown>((inspector) => inspector.answer(id, subject, topic, about)).catch(ignore);
    signal.removeEventListener("abort", withdraw);
    // Comlink's types forget which topic it was.
    return signal.aborted ? undefined : (answer as Answer<T> | undefined);
  }

  reduce(request: ReductionRequest): Promise<Reduction> {
    return this.#running().call<Reduction>((inspector) => inspector.reduce(request));
  }

  fileText(file: string): Promise<string | undefined> {
    return this.#running()
      .call((inspector) => inspector.fileText(file))
      .catch(ignore);
  }

  close(): void {
    this.#worker?.end();
  }

  #running(): WatchedWorker<Inspector> {
    if (this.#worker && !this.#worker.ended) return this.#worker;
    this.#worker = new WatchedWorker<Inspector>(
      new Worker(new URL("./render.worker.ts", import.meta.url), { type: "module", name: "inspect" }),
    );
    this.#worker.call((inspector) => inspector.open(this.#input)).catch(ignore);
    return this.#worker;
  }
}

const ignore = () => undefined;
