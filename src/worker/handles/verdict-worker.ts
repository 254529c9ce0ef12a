import type { Remote } from "comlink";
import type { Report, Verdict } from "../../kubernetes/verdict/model.ts";
import type { FileChanges } from "../../workspace/chart.ts";
import type { Judge } from "../render/judge.ts";
import type { ChartInput, RenderRequest } from "../protocol.ts";
import { RestartingWorker } from "./restarting-worker.ts";
import { withNewBaseline } from "./sent-baseline.ts";
import { WatchedWorker } from "./watched-worker.ts";

const ignore = () => undefined;

const start = () =>
  new WatchedWorker<Judge>(
    new Worker(new URL("../render.worker.ts", import.meta.url), { type: "module", name: "judge" }),
  );

/** The page's handle on a `Judge`. */
export class VerdictWorker {
  readonly #worker: RestartingWorker<Judge>;
  #lastTurn: Promise<unknown> = Promise.resolve();

  constructor(input: ChartInput) {
    this.#worker = new RestartingWorker(input, start);
  }

  update(changes: FileChanges): void {
    this.#worker.update(changes);
  }

  verdict(request: RenderRequest, signal: AbortSignal): Promise<Verdict | undefined> {
    return this.#inTurn(request, (judge, sent) => judge.verdict(sent), signal);
  }

  markdown(request: RenderRequest, names: Report["names"]): Promise<string | undefined> {
    return this.#inTurn(request, (judge, sent) => judge.markdown(sent, names));
  }

  close(): void {
    this.#worker.close();
  }

  /** A request that is withdrawn while it waits is never sent. */
  #inTurn<Result>(
    request: RenderRequest,
    job: (judge: Remote<Judge>, request: RenderRequest) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result | undefined> {
    const turn = this.#lastTurn.then(() =>
      signal?.aborted ? undefined : this.#worker.call((judge) => job(judge, withNewBaseline(judge, request))),
    );
    this.#lastTurn = turn.then(ignore, ignore);
    return turn;
  }
}
