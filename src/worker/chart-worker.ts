import { Failure, failure } from "../core/diagnostic.ts";
import type { ChartDescription, HelmVersion } from "../engine/dialect.ts";
import type { FieldTree } from "../fields/tree.ts";
import type { FieldReader } from "./field-reader.ts";
import { InspectorWorker } from "./inspector-worker.ts";
import type { ChartInput, OpenReply, RenderReply, RenderRequest } from "./protocol.ts";
import type { Session } from "./session.ts";
import { WatchedWorker } from "./watched-worker.ts";

let spare: WatchedWorker<Session> | undefined;

const startWorker = () =>
  new WatchedWorker<Session>(
    new Worker(new URL("./render.worker.ts", import.meta.url), { type: "module", name: "render" }),
  );

/** Loads the engine while the user is still choosing a chart. */
export function warmUp(): void {
  spare ??= startWorker();
}

function takeWorker(): WatchedWorker<Session> {
  const worker = spare && !spare.ended ? spare : startWorker();
  spare = undefined;
  return worker;
}

/** The page's handle on one chart. A call that finds the worker ended starts another. */
export class ChartWorker {
  readonly inspector: InspectorWorker;
  readonly #input: ChartInput;
  readonly #fieldWorkers = new Set<WatchedWorker<FieldReader>>();
  #worker = takeWorker();
  #opened: Promise<ChartDescription>;

  constructor(input: ChartInput) {
    this.inspector = new InspectorWorker(input);
    this.#input = input;
    this.#opened = this.#open();
  }

  /** Rejects with a `Failure` if the input is no chart. */
  describe(): Promise<ChartDescription> {
    return this.#opened.catch((error: Error) => {
      throw error instanceof Failure ? error : failure("chart", `The renderer was stopped because ${error.message}.`);
    });
  }

  async render(request: RenderRequest): Promise<RenderReply> {
    return (await this.#running()).call((session) => session.render(request));
  }

  async print(request: RenderRequest): Promise<string | undefined> {
    return (await this.#running()).call((session) => session.print(request));
  }

  /**
   * Gives what the chart declares. What follows from where values land goes to `onEnriched` later, if it can be worked
   * out. Both run in a worker of their own, so that no render waits for them.
   */
  readFields(
    description: ChartDescription,
    helmVersion: HelmVersion,
    onEnriched: (tree: FieldTree) => void,
  ): Promise<FieldTree> {
    const worker = new WatchedWorker<FieldReader>(
      new Worker(new URL("./fields.worker.ts", import.meta.url), { type: "module", name: "fields" }),
    );
    this.#fieldWorkers.add(worker);
    const declared = worker.call((reader) => reader.declare(description, helmVersion));
    void declared
      .then(() => worker.call((reader) => reader.enrich(this.#input)))
      .catch(() => undefined)
      .then((tree) => {
        worker.end();
        this.#fieldWorkers.delete(worker);
        if (tree) onEnriched(tree);
      });
    return declared;
  }

  close(): void {
    for (const worker of this.#fieldWorkers) worker.end();
    this.#worker.end();
    this.inspector.close();
  }

  async #open(): Promise<ChartDescription> {
    const reply = await this.#worker.call<OpenReply>((session) => session.open(this.#input));
    if ("description" in reply) return reply.description;
    throw new Failure(reply.diagnostics);
  }

  async #running(): Promise<WatchedWorker<Session>> {
    if (this.#worker.ended) {
      this.#worker = takeWorker();
      this.#opened = this.#open();
    }
    await this.#opened;
    return this.#worker;
  }
}
