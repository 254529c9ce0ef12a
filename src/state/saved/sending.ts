// Makes links, workspace files and exports, each in a worker of its own.
import { type Remote, wrap } from "comlink";
import { create } from "zustand";
import { knownInSecrets } from "../../kubernetes/masking.ts";
import type { Sender, Shared } from "../../worker/jobs/sender.ts";
import { WORKSPACE_EXTENSION } from "../../workspace/fragment.ts";
import { useChart, useChartEdits } from "../chart/chart.ts";
import { finishedTree } from "../output/credentials.ts";
import { captureDocument, useWorkspace } from "./document.ts";
import { download } from "../download.ts";
import { markFiled } from "./keeping.ts";
import { useLayers } from "../values/layers.ts";
import { messageOf, notify } from "../notice.ts";
import { useOutput } from "../output/output.ts";
import { useSettings } from "../values/settings.ts";

/** Goes up with each change to what is sent. Even behind a dialog, the page follows the disk. */
export const useRevision = create(() => 0);
for (const store of [useChart, useChartEdits, useLayers, useSettings])
  store.subscribe(() => useRevision.setState((revision) => revision + 1));

/** The worker lasts until `signal` aborts, and a failure of its own rejects the job. */
export function withSender<Result>(
  job: (sender: Remote<Sender>) => Promise<Result>,
  signal: AbortSignal,
): Promise<Result> {
  const worker = new Worker(new URL("../../worker/send.worker.ts", import.meta.url), { type: "module", name: "send" });
  return new Promise<Result>((resolve, reject) => {
    signal.addEventListener("abort", () => (worker.terminate(), reject(signal.reason)));
    worker.addEventListener("error", () => reject(new Error("Part of Chartroom did not load. Check your connection.")));
    job(wrap<Sender>(worker)).then(resolve, reject);
  });
}

function inWorker<Result>(job: (sender: Remote<Sender>) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
  const end = new AbortController();
  signal?.addEventListener("abort", () => end.abort());
  return withSender(job, end.signal).finally(() => end.abort());
}

const openDocument = () => captureDocument(useChart.getState().chart!);

export function shareWithheld(signal: AbortSignal): Promise<Shared> {
  const clues = { known: knownInSecrets(useOutput.getState().output?.manifests ?? []), shape: finishedTree()?.shape };
  return inWorker((sender) => sender.withheld(openDocument(), clues), signal);
}

export const shareEncrypted = (passphrase: string, signal: AbortSignal): Promise<Shared> =>
  inWorker((sender) => sender.encrypted(openDocument(), passphrase), signal);

export function downloadWorkspace(text: string, suffix = ""): void {
  const name = useWorkspace.getState().name || useChart.getState().chart?.description.name;
  download(`${name}${suffix}${WORKSPACE_EXTENSION}`, `${text}\n`, "application/octet-stream");
}

/** The user's own copy, from which nothing is withheld. */
export async function saveWorkspaceFile(): Promise<void> {
  const document = openDocument();
  try {
    downloadWorkspace((await inWorker((sender) => sender.file(document))).text);
    markFiled(document);
    notify("success", "Saved with your credentials. Share makes a file without them.");
  } catch (error) {
    notify("danger", `Nothing was saved. ${messageOf(error)}`);
  }
}
