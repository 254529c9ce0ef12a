// The user's edits to the open chart's own files, laid over the files as they were opened.
import { create } from "zustand";
import { memoized } from "../../core/memoized.ts";
import type { FileMap } from "../../engine/dialect.ts";
import type { ChartInput } from "../../worker/protocol.ts";
import { editsOver, type FileChanges, isSameContent, withChanges } from "../../workspace/chart.ts";
import type { SavedChart } from "../../workspace/document.ts";
import { type LoadedChart, type OpenChart, savedSource, unpacked, useChart, useChartEdits } from "./chart.ts";
import { useView } from "../view.ts";

interface ChartFiles {
  /** Both are undefined until `loadChartFiles` has unpacked the chart. */
  original?: FileMap;
  files?: FileMap;
  /** Each step holds what its files were before it. */
  past: readonly FileChanges[];
  future: readonly FileChanges[];
  /** Changes with the same name, one after the other, are one step. */
  run?: string;
}

const MOST_STEPS = 200;

export const useChartFiles = create<ChartFiles>(() => ({ past: [], future: [] }));

export const hasChartEdits = (): boolean => useChartEdits.getState().edits.size > 0;

/** After this, the functions below can be called. */
export async function loadChartFiles(): Promise<{ original: FileMap; files: FileMap }> {
  for (;;) {
    const [{ original, files }, { unedited }] = [useChartFiles.getState(), useChartEdits.getState()];
    if (original && files) return { original, files };
    const source = await unpacked(unedited);
    if (unedited === useChartEdits.getState().unedited && !useChartFiles.getState().files)
      useChartFiles.setState({
        original: source.files,
        files: withChanges(source.files, useChartEdits.getState().edits),
      });
  }
}

/** Those of `changes` that change anything in `files`. */
const effective = (changes: FileChanges, files: FileMap): FileChanges =>
  new Map([...changes].filter(([path, content]) => !isSameContent(content, files.get(path))));

const reverseOf = (changes: FileChanges): FileChanges =>
  new Map([...changes.keys()].map((path) => [path, useChartFiles.getState().files!.get(path)]));

function apply(changes: FileChanges, history: Partial<ChartFiles>): void {
  const { original, files } = useChartFiles.getState();
  useChartFiles.setState({ run: undefined, ...history, files: withChanges(files!, changes) });
  useChart.getState().chart!.worker.update(changes);
  useChartEdits.setState(({ edits, edition }) => ({
    edits: editsOver(original!, edits, changes),
    edition: edition + 1,
  }));
}

/** Writes files, and deletes those given as undefined, as one step to undo. */
export function changeFiles(wanted: FileChanges, run?: string): void {
  const { files, past, run: latestRun } = useChartFiles.getState();
  const changes = effective(wanted, files!);
  if (changes.size === 0) return;
  const goesOn = run !== undefined && run === latestRun;
  apply(changes, { past: goesOn ? past : [...past.slice(1 - MOST_STEPS), reverseOf(changes)], future: [], run });
}

export const endFilesRun = (): void => useChartFiles.setState({ run: undefined });

/** Brings a file that the step changes into hand. */
function travel(from: "past" | "future", to: "past" | "future"): void {
  const state = useChartFiles.getState();
  const step = state[from].at(-1);
  if (!step) return;
  apply(step, { [from]: state[from].slice(0, -1), [to]: [...state[to], reverseOf(step)] });
  const written = [...step.keys()].find((path) => step.get(path));
  if (written && !step.get(useView.getState().file ?? "")) useView.setState({ file: written });
}

export const undoFiles = () => travel("past", "future");
export const redoFiles = () => travel("future", "past");

/** Changes the files under the edits, as when they change on disk. An edit stays on top unless it now changes nothing. */
export function rebaseFiles(wanted: FileChanges): void {
  const { original: before, files, past, future } = useChartFiles.getState();
  const changes = effective(wanted, before!);
  if (changes.size === 0) return;
  const { unedited, edits, edition } = useChartEdits.getState();
  const original = withChanges(before!, changes);
  const shown: FileChanges = new Map([...changes].filter(([path]) => !edits.has(path)));
  // Undoing these would take back what someone else wrote.
  const stillHolds = (step: FileChanges) => ![...step.keys()].some((path) => shown.has(path));
  useChartFiles.setState({
    original,
    files: withChanges(files!, shown),
    past: past.filter(stillHolds),
    future: future.filter(stillHolds),
    run: undefined,
  });
  useChart.getState().chart!.worker.update(shown);
  useChartEdits.setState({
    unedited: { files: original, packaged: "archive" in unedited || unedited.packaged },
    edits: effective(edits, original),
    edition: edition + 1,
  });
}

const savedEdits = memoized((edits: FileChanges): SavedChart["edits"] =>
  Array.from(edits, ([path, content]) => [path, content ?? null]),
);

let latestSaved: SavedChart | undefined;

/** The same object for as long as the chart and its edits are the same. */
export function savedOpenChart({ reference }: LoadedChart): SavedChart {
  const { unedited, edits } = useChartEdits.getState();
  const saved = { reference, source: savedSource(unedited), edits: savedEdits(edits) };
  if (
    saved.reference !== latestSaved?.reference ||
    saved.source !== latestSaved?.source ||
    saved.edits !== latestSaved.edits
  )
    latestSaved = saved;
  return latestSaved;
}

/** The open chart as it is now, to be held or opened again. */
export async function editedChart(chart: OpenChart): Promise<LoadedChart> {
  const { unedited, edits } = useChartEdits.getState();
  if (edits.size === 0) return { input: unedited, reference: chart.reference };
  const saved = savedOpenChart(chart);
  const { files, packaged } = await unpacked(unedited);
  return { input: { files: withChanges(files, edits), packaged }, saved };
}

/** For a chart that was made from the edited one: the edits stay marked as such, and can be reverted. */
export async function keepingEdits(loaded: LoadedChart): Promise<LoadedChart> {
  if (!hasChartEdits()) return loaded;
  const [{ original }, { files, packaged }] = await Promise.all([loadChartFiles(), unpacked(loaded.input)]);
  const paths = [...useChartEdits.getState().edits.keys()];
  const from = (source: FileMap): FileChanges => new Map(paths.map((path) => [path, source.get(path)]));
  const source = savedSource({ files: withChanges(files, from(original)), packaged });
  return { input: loaded.input, saved: { source, edits: savedEdits(effective(from(files), original)) } };
}

export const inputOf = (source: NonNullable<SavedChart["source"]>): ChartInput =>
  "archive" in source ? source : { files: new Map(source.files), packaged: source.packaged };

/** Call before the chart's first render. */
export function startEditing(chart: OpenChart | undefined): void {
  useChartFiles.setState(useChartFiles.getInitialState(), true);
  if (!chart) return useChartEdits.setState(useChartEdits.getInitialState());
  const edits = new Map(chart.saved?.edits.map(([path, content]) => [path, content ?? undefined]));
  if (edits.size > 0) chart.worker.update(edits);
  useChartEdits.setState({ unedited: chart.saved ? inputOf(chart.saved.source!) : chart.input, edits, edition: 0 });
}
