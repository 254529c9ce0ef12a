import { create } from "zustand";
import { type Diagnostic, Failure } from "../../core/diagnostic.ts";
import type { ChartDescription } from "../../engine/dialect.ts";
import { ChartWorker, expectChart } from "../../worker/handles/chart-worker.ts";
import type { Settings } from "../../worker/protocol.ts";
import { Branch } from "../../workspace/branch.ts";
import { useBaseline } from "../output/baseline.ts";
import { fieldTreeQuery, type LoadedChart, type OpenChart, useChart } from "./chart.ts";
import { useDefinitions } from "./definitions.ts";
import { useWorkspace } from "../saved/document.ts";
import { earlierVisit } from "../saved/earlier-visit.ts";
import { currentBranch, isWorkAtRisk, keepIn, savesFinished } from "../saved/keeping.ts";
import { messageOf } from "../notice.ts";
import { queryClient } from "../queries.ts";
import { confirmLoss } from "../question.ts";
import "../output/rendering.ts";
import { useReveal } from "../values/reveal.ts";
import { type OpenedLayer, openLayers } from "../disk/saving.ts";
import { useSettings } from "../values/settings.ts";
import { useView } from "../view.ts";

interface Loaded extends LoadedChart {
  layers?: readonly OpenedLayer[];
  settings?: Partial<Settings>;
  /** The same whenever the command is given the same paths. */
  servedId?: string;
}

interface LoadedWorkspace extends LoadedChart {
  /** Fills the stores. */
  restore: (description: ChartDescription) => void;
  /** Where it is saved, unless it is new to this browser. */
  branch?: Branch;
}

/** The signal aborts when the user cancels or opens something else. */
type Load<T> = (signal: AbortSignal) => Promise<T>;

interface OpeningState {
  /** The name of what is being opened. */
  pending?: string;
  failed?: { name: string; error: unknown; diagnostics: readonly Diagnostic[] };
}

export const useOpening = create<OpeningState>(() => ({}));

let attempts = 0;
let latestAttempt: AbortController | undefined;

async function mayDiscardEdits(): Promise<boolean> {
  await savesFinished();
  if (!isWorkAtRisk()) return true;
  return confirmLoss({
    title: "Discard your edits?",
    description: "This browser could not keep them. To keep them yourself, cancel and save the workspace as a file.",
    confirm: "Discard edits",
  });
}

/** The old chart goes first, so that it does not render what `prepare` puts in place. */
function showChart(chart: OpenChart | undefined, prepare?: () => void): void {
  useChart.setState({ chart: undefined });
  queryClient.removeQueries({ queryKey: ["fields"] });
  useReveal.getState().done();
  prepare?.();
  useChart.setState({ chart });
  if (chart) void queryClient.prefetchQuery(fieldTreeQuery(chart, useSettings.getState().helmVersion));
}

export function startAfresh({ layers = [], settings, servedId }: Omit<Loaded, keyof LoadedChart>): void {
  const served = servedId === undefined ? undefined : { id: servedId, isReplaced: false };
  useWorkspace.setState({ ...useWorkspace.getInitialState(), served });
  useView.setState(useView.getInitialState());
  useBaseline.setState(useBaseline.getInitialState());
  useDefinitions.setState({ files: [] });
  useSettings.setState({ ...useSettings.getInitialState(), ...settings });
  openLayers(layers);
}

export function showOpenFailure(name: string, error: unknown): void {
  const diagnostics: readonly Diagnostic[] =
    error instanceof Failure ? error.diagnostics : [{ severity: "error", code: "chart", message: messageOf(error) }];
  useOpening.setState({ failed: { name, error, diagnostics } });
}

export function cancelOpening(): void {
  latestAttempt?.abort();
  useOpening.setState({ pending: undefined });
}

/** Nothing on the page changes until the new chart has opened. Tells whether it did. */
async function attempt<T extends LoadedChart>(
  name: string,
  load: Load<T>,
  enter: (chart: OpenChart, loaded: T, signal: AbortSignal) => Promise<void> | void,
): Promise<boolean> {
  const id = ++attempts;
  latestAttempt?.abort();
  const { signal } = (latestAttempt = new AbortController());
  useOpening.setState({ pending: name, failed: undefined });
  let worker: ChartWorker | undefined;
  try {
    expectChart();
    const loaded = await load(signal);
    const { input, reference, saved } = loaded;
    worker = new ChartWorker(input);
    const description = await worker.describe();
    if (!signal.aborted)
      await enter({ id, input, reference, saved, description, worker, now: new Date() }, loaded, signal);
  } catch (error) {
    if (!signal.aborted) showOpenFailure(name, error);
  }
  const isOpen = useChart.getState().chart?.id === id;
  if (!isOpen) worker?.close();
  if (!signal.aborted) useOpening.setState({ pending: undefined });
  return isOpen;
}

/** Leaves the current workspace, which stays among the recent ones. */
export const openWorkspace = (name: string, load: Load<LoadedWorkspace>): Promise<boolean> =>
  attempt(name, load, async (chart, { restore, branch = new Branch() }, signal) => {
    if (branch !== currentBranch() && !(await mayDiscardEdits())) return;
    // The user may have cancelled while the last saves finished.
    if (signal.aborted) return;
    showChart(chart, () => {
      keepIn(branch);
      restore(chart.description);
    });
  });

/** Starts a new workspace. Only a chart that the command serves carries on with the one that it had. */
export async function openChart(name: string, load: Load<Loaded>): Promise<void> {
  await openWorkspace(name, async (signal) => {
    const loaded = await load(signal);
    const { servedId, layers = [] } = loaded;
    const fresh = {
      ...loaded,
      restore: ({ conventions }: ChartDescription) =>
        startAfresh({ ...loaded, layers: layers.length > 0 ? layers : [conventions.firstLayer] }),
    };
    const startOver = () => void openWorkspace(name, async () => fresh);
    return { ...fresh, ...(servedId !== undefined && (await earlierVisit(servedId, layers, startOver))) };
  });
}

/** Puts another chart under the same profiles, settings and view: another version, or one with its dependencies. */
export const replaceChart = (name: string, load: Load<LoadedChart>): Promise<boolean> =>
  attempt(name, load, (chart) => {
    const { served } = useWorkspace.getState();
    const isOther = chart.description.version !== useChart.getState().chart?.description.version;
    showChart(chart, () => served && isOther && useWorkspace.setState({ served: { ...served, isReplaced: true } }));
  });

export async function closeChart(): Promise<void> {
  if (!(await mayDiscardEdits())) return;
  showChart(undefined, () => startAfresh({}));
  keepIn(undefined);
}
