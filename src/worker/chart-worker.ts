import { Failure, failure } from "../core/diagnostic.ts";
import type { ChartDescription, HelmVersion, RenderedDocument } from "../engine/dialect.ts";
import type { FieldTree } from "../fields/tree.ts";
import type { ResourceDiff } from "../kubernetes/comparison/model.ts";
import type { FileChanges } from "../workspace/chart.ts";
import type { Delta } from "./delta.ts";
import type { FieldReader } from "./field-reader.ts";
import { InspectorWorker } from "./inspector-worker.ts";
import type { ChartInput, OpenReply, RenderInput, RenderReply, RenderRequest } from "./protocol.ts";
import type { Session } from "./session.ts";
import { withNewBaseline } from "./sent-baseline.ts";
import { VerdictWorker } from "./verdict-worker.ts";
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
  readonly verdicts: VerdictWorker;
  readonly #input: ChartInput;
  readonly #fieldWorkers = new Set<WatchedWorker<FieldReader>>();
  /** Those of them that have given what the chart declares, and whose further work an edit outdates. */
  readonly #enriching = new Set<WatchedWorker<FieldReader>>();
  /** All since it was opened, for a worker that starts later. */
  #changes: FileChanges = new Map();
  #worker = takeWorker();
  #opened: Promise<ChartDescription>;
  #other: { input: ChartInput; inspector: InspectorWorker } | undefined;

  constructor(input: ChartInput) {
    this.inspector = new InspectorWorker(input);
    this.verdicts = new VerdictWorker(input);
    this.#input = input;
    this.#opened = this.#open();
  }

  /** Rejects with a `Failure` if the input is no chart. */
  describe(): Promise<ChartDescription> {
    return this.#opened.catch((error: Error) => {
      throw error instanceof Failure ? error : failure("chart", `The renderer was stopped because ${error.message}.`);
    });
  }

  /** Changes the chart's files in every worker, which keep what they have worked out from the others. */
  update(changes: FileChanges): void {
    this.#changes = new Map([...this.#changes, ...changes]);
    // A worker that has ended gets them when it starts again.
    this.#worker.call((session) => session.update(changes)).catch(() => undefined);
    for (const worker of this.#enriching) worker.end();
    this.inspector.update(changes);
    this.verdicts.update(changes);
  }

  /** Of the files as they are now. Undefined while they are no chart. */
  describeAgain(values?: RenderInput["values"]): Promise<ChartDescription | undefined> {
    return this.#running()
      .then((worker) => worker.call<ChartDescription | undefined>((session) => session.describe(values)))
      .catch(() => undefined);
  }

  async render(request: RenderRequest): Promise<RenderReply> {
    const worker = await this.#running();
    return worker.call((session) => session.render(withNewBaseline(worker, request)));
  }

  /** Undefined if another render comes first, or the worker ends. */
  restOfDiffs(): Promise<Delta<ResourceDiff> | undefined> {
    return this.#worker
      .call<Delta<ResourceDiff> | undefined>((session) => session.restOfDiffs())
      .catch(() => undefined);
  }

  /** Explains another version of the chart, or this one. Only the latest other version keeps its worker. */
  inspectorOf(input?: ChartInput): InspectorWorker {
    if (!input) return this.inspector;
    if (this.#other?.input !== input) {
      this.#other?.inspector.close();
      this.#other = { input, inspector: new InspectorWorker(input) };
    }
    return this.#other.inspector;
  }

  async print(request: RenderInput): Promise<string | undefined> {
    return (await this.#running()).call((session) => session.print(request));
  }

  async documents(input: RenderInput): Promise<readonly RenderedDocument[] | undefined> {
    return (await this.#running()).call((session) => session.documents(input));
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
    const changes = this.#changes;
    const declared = worker.call((reader) => reader.declare(description, helmVersion));
    void declared
      .then(() => {
        if (changes !== this.#changes) return undefined;
        this.#enriching.add(worker);
        return worker.call((reader) => reader.enrich(this.#input, changes));
      })
      .catch(() => undefined)
      .then((tree) => {
        worker.end();
        this.#fieldWorkers.delete(worker);
        this.#enriching.delete(worker);
        if (tree) onEnriched(tree);
      });
    return declared;
  }

  close(): void {
    for (const worker of this.#fieldWorkers) worker.end();
    this.#worker.end();
    this.inspector.close();
    this.#other?.inspector.close();
    this.verdicts.close();
  }

  async #open(): Promise<ChartDescription> {
    const reply = await this.#worker.call<OpenReply>((session) => session.open(this.#input));
    if (!("description" in reply)) throw new Failure(reply.diagnostics);
    if (this.#changes.size > 0) await this.#worker.call((session) => session.update(this.#changes));
    return reply.description;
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
