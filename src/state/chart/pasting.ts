import type { Remote } from "comlink";
import { failure } from "../../core/diagnostic.ts";
import type { FileMap } from "../../engine/dialect.ts";
import type { ChartPlan } from "../../paste/chart-from-manifests.ts";
import type { PasteFault, PasteReading } from "../../paste/read.ts";
import type { PasteWork } from "../../worker/paste.worker.ts";
import { WatchedWorker } from "../../worker/handles/watched-worker.ts";
import type { LoadedChart } from "./chart.ts";
import { messageOf } from "../notice.ts";
import { cancelOpening, openChart } from "./opening.ts";

async function inWorker<T>(job: (work: Remote<PasteWork>) => Promise<T>, signal: AbortSignal): Promise<T> {
  const worker = new WatchedWorker<PasteWork>(
    new Worker(new URL("../../worker/paste.worker.ts", import.meta.url), { type: "module", name: "paste" }),
  );
  signal.addEventListener("abort", () => worker.end());
  try {
    return await worker.call(job);
  } catch (error) {
    throw failure("chart", `The reader was stopped because ${messageOf(error)}.`);
  } finally {
    worker.end();
  }
}

const loaded = (files: FileMap): LoadedChart => ({ input: { files, packaged: false } });

/** Rejects with a `Failure` that says what is wrong with the text. `onFault` hears of it first. */
export async function loadText(
  text: string,
  fileName: string | undefined,
  signal: AbortSignal,
  onFault?: (fault: PasteFault) => void,
): Promise<LoadedChart> {
  const reading = await inWorker<PasteReading>((work) => work.readPaste(text, fileName), signal);
  if ("files" in reading) return loaded(reading.files);
  onFault?.(reading.fault);
  throw failure("chart", reading.fault.message);
}

/** Gives what is wrong with the text, to be shown beside it in place of a dialog. */
export async function openPasted(text: string): Promise<PasteFault | undefined> {
  let found: PasteFault | undefined;
  await openChart("the pasted text", (signal) =>
    loadText(text, undefined, signal, (fault) => {
      found = fault;
      cancelOpening();
    }),
  );
  return found;
}

/** The manifests stay among the recent workspaces. */
export const openAsChart = (plan: ChartPlan): Promise<void> =>
  openChart(plan.name, async (signal) => ({
    ...loaded(await inWorker<FileMap>((work) => work.chartFromManifests(plan), signal)),
    settings: plan.namespace === undefined ? {} : { namespace: plan.namespace },
  }));
