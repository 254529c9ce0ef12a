import type { Remote } from "comlink";
import type { FileChanges } from "../../workspace/chart.ts";
import type { ChartInput } from "../protocol.ts";
import type { WatchedWorker } from "./watched-worker.ts";

/** Its `open` takes the chart before it first waits, since further calls follow without waiting for the answer. */
interface ChartHost {
  open(input: ChartInput): unknown;
  update(changes: FileChanges): void;
}

type Opened<Host extends ChartHost> = Promise<Awaited<ReturnType<Host["open"]>>>;

/** A worker that holds a chart. It starts with the first call, and with the first after it has ended. */
export class RestartingWorker<Host extends ChartHost> {
  readonly #start: () => WatchedWorker<Host>;
  readonly #input: ChartInput;
  /** All since the chart was opened, for a worker that starts later. */
  #changes: FileChanges = new Map();
  #unsent: FileChanges = new Map();
  #running: { worker: WatchedWorker<Host>; opened: Opened<Host> } | undefined;
  #isClosed = false;

  constructor(input: ChartInput, start: () => WatchedWorker<Host>) {
    this.#input = input;
    this.#start = start;
  }

  /** The worker gets them with its next call. */
  update(changes: FileChanges): void {
    this.#changes = new Map([...this.#changes, ...changes]);
    this.#unsent = new Map([...this.#unsent, ...changes]);
  }

  /** Starts the worker, and gives its answer to the chart. */
  async open(): Opened<Host> {
    return await this.#ensureRunning().opened;
  }

  /** Rejects as `WatchedWorker.call` does. `host` is the same object for as long as the worker lives. */
  async call<Result>(job: (host: Remote<Host>) => Promise<Result>): Promise<Result> {
    const { worker } = this.#ensureRunning();
    const unsent = this.#unsent;
    this.#unsent = new Map();
    if (unsent.size > 0) void tell(worker, (host) => host.update(unsent));
    return worker.call(job);
  }

  /** For good: later calls reject. */
  close(): void {
    this.#isClosed = true;
    this.#running?.worker.end();
  }

  #ensureRunning() {
    if (this.#isClosed) throw new Error("it was closed");
    if (!this.#running || this.#running.worker.ended) {
      const worker = this.#start();
      this.#running = { worker, opened: tell(worker, (host) => host.open(this.#input)) as Opened<Host> };
      this.#unsent = this.#changes;
    }
    return this.#running;
  }
}

/** Its answer need not be awaited: a failure ends the worker, which the call after it then reports. */
function tell<Host extends ChartHost>(worker: WatchedWorker<Host>, job: (host: Remote<ChartHost>) => Promise<unknown>) {
  const answer = (worker as WatchedWorker<ChartHost>).call(job);
  answer.catch(() => undefined);
  return answer;
}
