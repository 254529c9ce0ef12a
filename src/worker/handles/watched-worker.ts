import { type Remote, wrap } from "comlink";
import { endpointOf } from "../replies.ts";

/** Far longer than the engine takes to refuse a chart at any of its limits. */
const DEADLINE_SECONDS = 20;

const NOT_LOADED = "part of its code did not load: check your connection";

/** How Chromium, Firefox and Safari word a failed `import()`. */
const FAILED_IMPORT = /dynamically imported module|Importing a module script failed/;

/** A worker whose calls always settle: it is ended when it crashes, throws or misses the deadline. */
export class WatchedWorker<Api> {
  readonly #worker: Worker;
  readonly #replies: BroadcastChannel | undefined;
  readonly #remote: Remote<Api>;
  readonly #waiting = new Set<(reason: Error) => void>();
  #ending: Error | undefined;

  /** With `replies`, the worker answers on that channel. */
  constructor(worker: Worker, replies?: BroadcastChannel) {
    this.#replies = replies;
    this.#worker = worker;
    this.#remote = wrap<Api>(replies ? endpointOf(worker, replies) : worker);
    worker.addEventListener("error", ({ message }) => this.#fail(message));
  }

  get ended(): boolean {
    return this.#ending !== undefined;
  }

  /** The job's message is sent before this returns, so the worker can start on it while the page draws. */
  call<Result>(job: (remote: Remote<Api>) => Promise<Result>, seconds = DEADLINE_SECONDS): Promise<Result> {
    if (this.#ending) return Promise.reject(this.#ending);
    return new Promise((resolve, reject) => {
      const deadline = setTimeout(() => this.end(`it gave no answer within ${seconds} seconds`), seconds * 1000);
      const settle = <Value>(finish: (value: Value) => void, value: Value) => {
        clearTimeout(deadline);
        this.#waiting.delete(abandon);
        finish(value);
      };
      const abandon = (reason: Error) => settle(reject, reason);
      this.#waiting.add(abandon);
      job(this.#remote).then(
        (result) => settle(resolve, result),
        (error: unknown) => this.#fail(String(error)),
      );
    });
  }

  /** Waiting calls reject with `reason`, a clause that can follow "because". */
  end(reason = "it was closed"): void {
    this.#ending ??= new Error(reason);
    this.#worker.terminate();
    this.#replies?.close();
    for (const abandon of this.#waiting) abandon(this.#ending);
  }

  /** A script that did not arrive gives no message. */
  #fail(message: string | undefined): void {
    this.end(!message || FAILED_IMPORT.test(message) ? NOT_LOADED : `it crashed (${message})`);
  }
}
