import { Failure, failure } from "../../core/diagnostic.ts";
import type { ChartDescription, RenderedDocument } from "../../engine/dialect.ts";
import type { FileChanges } from "../../workspace/chart.ts";
import { FieldsWorker, spareFieldReader } from "./fields-worker.ts";
import { InspectorWorker } from "./inspector-worker.ts";
import type { ChartInput, DiffsUpdate, RenderInput, RenderReply, RenderRequest } from "../protocol.ts";
import { channelForReplies } from "../replies.ts";
import { RestartingWorker } from "./restarting-worker.ts";
import type { Session } from "../render/session.ts";
import { withNewBaseline } from "./sent-baseline.ts";
import { SpareWorker } from "./spare-worker.ts";
import { WatchedWorker } from "./watched-worker.ts";

const spareRenderer = new SpareWorker(() => {
  const replies = channelForReplies();
  const name = replies?.name ?? "render";
  const worker = new Worker(new URL("../render.worker.ts", import.meta.url), { type: "module", name });
  return new WatchedWorker<Session>(worker, replies);
});

/** Loads the engine while the user is still choosing a chart. */
export function warmUp(): void {
  // A worker that fails is replaced when a chart needs one.
  spareRenderer
    .prepare()
    .call((session) => session.warmUp())
    .catch(() => undefined);
}

/** Loads all that a chart needs first, while its files are still being read. */
export function expectChart(): void {
  spareRenderer.prepare();
  spareFieldReader.prepare();
}

export type DiffsStep = "screenOfDiffs" | "restOfDiffs";

/** The page's handle on one chart, in all its workers. */
export class ChartWorker {
  readonly inspector: InspectorWorker;
  readonly #fields: FieldsWorker;
  readonly #session: RestartingWorker<Session>;
  #other: { input: ChartInput; inspector: InspectorWorker } | undefined;

  constructor(input: ChartInput) {
    this.inspector = new InspectorWorker(input);
    this.#fields = new FieldsWorker(input);
    this.#session = new RestartingWorker(input, () => spareRenderer.take());
  }

  /** Rejects with a `Failure` if the input is no chart. */
  async describe(): Promise<ChartDescription> {
    const reply = await this.#session.open().catch((error: Error) => {
      throw failure("chart", `The renderer was stopped because ${error.message}.`);
    });
    if ("description" in reply) return reply.description;
    throw new Failure(reply.diagnostics);
  }

  /** Changes the chart's files in every worker, which keep what they have worked out from the others. */
  update(changes: FileChanges): void {
    this.#session.update(changes);
    this.#fields.update(changes);
    this.inspector.update(changes);
  }

  /** Of the files as they are now. Undefined while they are no chart. */
  describeAgain(values?: RenderInput["values"]): Promise<ChartDescription | undefined> {
    return this.#session
      .call<ChartDescription | undefined>((session) => session.describe(values))
      .catch(() => undefined);
  }

  render(request: RenderRequest): Promise<RenderReply> {
    return this.#session.call((session) => session.render(withNewBaseline(session, request)));
  }

  /** Undefined if another render comes first, or the worker ends. */
  moreDiffs(step: DiffsStep): Promise<DiffsUpdate | undefined> {
    return this.#session.call<DiffsUpdate | undefined>((session) => session[step]()).catch(() => undefined);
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

  print(request: RenderInput): Promise<string | undefined> {
    return this.#session.call((session) => session.print(request));
  }

  documents(input: RenderInput): Promise<readonly RenderedDocument[] | undefined> {
    return this.#session.call((session) => session.documents(input));
  }

  readFields(...reading: Parameters<FieldsWorker["read"]>): ReturnType<FieldsWorker["read"]> {
    return this.#fields.read(...reading);
  }

  close(): void {
    this.#fields.close();
    this.#session.close();
    this.inspector.close();
    this.#other?.inspector.close();
  }
}
