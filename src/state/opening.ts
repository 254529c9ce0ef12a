import { create } from "zustand";
import { type Diagnostic, Failure } from "../core/diagnostic.ts";
import { ChartWorker } from "../worker/chart-worker.ts";
import type { ChartInput } from "../worker/protocol.ts";
import { fieldTreeQuery, type OpenChart, useChart } from "./chart.ts";
import { messageOf } from "./notice.ts";
import { queryClient } from "./queries.ts";
import { confirmLoss } from "./question.ts";
import "./rendering.ts";
import { useReveal } from "./reveal.ts";
import { type OpenedLayer, openLayers, unsavedWork } from "./saving.ts";
import { useSettings } from "./settings.ts";
import { useView } from "./view.ts";

interface Loaded {
  input: ChartInput;
  layers?: readonly OpenedLayer[];
}

interface OpeningState {
  /** The name of what is being opened. */
  pending?: string;
  failed?: { name: string; diagnostics: readonly Diagnostic[] };
}

export const useOpening = create<OpeningState>(() => ({}));

let latestAttempt = 0;

async function mayDiscardEdits(): Promise<boolean> {
  const unsaved = unsavedWork();
  if (unsaved.length === 0) return true;
  return confirmLoss({
    title: "Discard your edits?",
    description: `Your changes to ${new Intl.ListFormat("en").format(unsaved)} have not been saved or downloaded.`,
    confirm: "Discard edits",
  });
}

function replaceWorkspace(chart: OpenChart | undefined, layers: readonly OpenedLayer[]): void {
  // The old chart goes first, so that it does not render the new values.
  useChart.setState({ chart: undefined });
  queryClient.removeQueries({ queryKey: ["fields"] });
  useReveal.getState().done();
  useView.setState(useView.getInitialState());
  useSettings.setState(useSettings.getInitialState());
  openLayers(layers);
  useChart.setState({ chart });
  if (chart) void queryClient.prefetchQuery(fieldTreeQuery(chart, useSettings.getState().helmVersion));
}

export function showOpenFailure(name: string, error: unknown): void {
  const diagnostics: readonly Diagnostic[] =
    error instanceof Failure ? error.diagnostics : [{ severity: "error", code: "chart", message: messageOf(error) }];
  useOpening.setState({ failed: { name, diagnostics } });
}

/** The current work is replaced only once the new chart has opened, and the user agrees to lose any edits. */
export async function openChart(name: string, load: () => Promise<Loaded>): Promise<void> {
  const id = ++latestAttempt;
  useOpening.setState({ pending: name, failed: undefined });
  let worker: ChartWorker | undefined;
  try {
    const { input, layers = [] } = await load();
    worker = new ChartWorker(input);
    const description = await worker.describe();
    if (id === latestAttempt && (await mayDiscardEdits())) {
      replaceWorkspace({ id, description, worker, now: new Date() }, layers);
    }
  } catch (error) {
    if (id === latestAttempt) showOpenFailure(name, error);
  }
  if (useChart.getState().chart?.id !== id) worker?.close();
  if (id === latestAttempt) useOpening.setState({ pending: undefined });
}

export async function closeChart(): Promise<void> {
  if (await mayDiscardEdits()) replaceWorkspace(undefined, []);
}
