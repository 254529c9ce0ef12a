import type { WatchedWorker } from "./watched-worker.ts";

/** Starts a worker ahead of need, so that its code loads while something else is waited for. */
export class SpareWorker<Api> {
  readonly #start: () => WatchedWorker<Api>;
  #spare: WatchedWorker<Api> | undefined;

  constructor(start: () => WatchedWorker<Api>) {
    this.#start = start;
  }

  prepare(): WatchedWorker<Api> {
    if (!this.#spare || this.#spare.ended) this.#spare = this.#start();
    return this.#spare;
  }

  take(): WatchedWorker<Api> {
    const worker = this.prepare();
    this.#spare = undefined;
    return worker;
  }
}
