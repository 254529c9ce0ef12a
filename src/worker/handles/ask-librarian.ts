import { proxy } from "comlink";
import { Failure } from "../../core/diagnostic.ts";
import type { Progress } from "../../sources/download.ts";
import { SourceFailure } from "../../sources/failure.ts";
import type { JobInput, JobName, JobResult, Librarian } from "../jobs/librarian.ts";
import { WatchedWorker } from "./watched-worker.ts";

interface Errand {
  token: string | undefined;
  signal: AbortSignal | undefined;
  onProgress: (progress: Progress) => void;
}

/** A chart may take many downloads, and the user can cancel them. */
const DEADLINE_SECONDS = 3600;

let worker: WatchedWorker<Librarian> | undefined;
let lastId = 0;

export async function askLibrarian<Name extends JobName>(
  name: Name,
  input: JobInput<Name>,
  { token, signal, onProgress }: Errand,
): Promise<JobResult<Name>> {
  signal?.throwIfAborted();
  if (!worker || worker.ended) {
    worker = new WatchedWorker(new Worker(new URL("../librarian.worker.ts", import.meta.url), { type: "module" }));
  }
  const id = ++lastId;
  const outcome = await worker
    .call(async (librarian) => {
      signal?.addEventListener("abort", () => void librarian.cancel(id));
      return librarian.run({ id, name, input, token }, proxy(onProgress));
    }, DEADLINE_SECONDS)
    .catch(({ message }: Error) => {
      throw new SourceFailure(`Chartroom could not look for the chart, because ${message}.`);
    });
  signal?.throwIfAborted();
  if ("result" in outcome) return outcome.result as JobResult<Name>;
  const { diagnostics, trouble } = outcome;
  throw trouble ? new SourceFailure(diagnostics[0]!.message, trouble) : new Failure(diagnostics);
}
