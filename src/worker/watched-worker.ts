import { type Remote, wrap } from "comlink";

/** Far longer than the engine takes to refuse a chart at any of its limits. */
const DEADLINE_SECONDS = 20;

/** A worker whose calls always settle: it is ended when it crashes, throws or misses the deadline. */
export class WatchedWorker<Api> {
  readonly #worker: Worker;
  readonly #remote: Remote<Api>;
  readonly #waiting = new Set<(reason: Error) => void>();
  #ending: Error | undefined;

  constructor(worker: Worker) {
    this.#worker = worker;
    this.#remote = wrap<Api>(worker);
    worker.addEventListener("error", (event) => this.end(`it crashed (${event.message || "its code did not load"})`));
  }

  get ended(): boolean {
    return this.#ending !== undefined;
  }

  call<Result>(job: (remote: Remote<Api>) => Promise<Result>): Promise<Result> {
    if (this.#ending) return Promise.reject(this.#ending);
    return new Promise((resolve, reject) => {
      const deadline = setTimeout(
        () => this.end(`it gave no answer within ${DEADLINE_SECONDS} seconds`),
        DEADLINE_SECONDS * 1000,
      );
      const settle = <Value>(finish: (value: Value) => void, value: Value) => {
        clearTimeout(deadline);
        this.#waiting.delete(abandon);
        finish(value);
      };
      const abandon = (reason: Error) => settle(reject, reason);
      this.#waiting.add(abandon);
      job(this.#remote).then(
        (result) => settle(resolve, result),
        (error: unknown) => this.end(`it crashed (${String(error)})`),
      );
    });
  }

  /** Waiting calls reject with `reason`, a clause that can follow "because". */
  end(reason = "it was closed"): void {
    this.#ending ??= new Error(reason);
    this.#worker.terminate();
    for (const abandon of this.#waiting) abandon(this.#ending);
  }
}
