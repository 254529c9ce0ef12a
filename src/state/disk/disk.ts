// Keeps the page in step with the files that the command serves, and saves edits to the chart back.
import { create } from "zustand";
import { fromBytes, toBytes } from "../../core/bytes.ts";
import { memoized } from "../../core/memoized.ts";
import { listed } from "../../core/wording.ts";
import type { FileMap } from "../../engine/dialect.ts";
import { sha256Of } from "../../sources/digest.ts";
import type { DiskChanges, DiskView, Served } from "../../sources/served-protocol.ts";
import { saveServedChart, servedChanges } from "../../sources/served.ts";
import { type FileChanges, isSameContent, withChanges } from "../../workspace/chart.ts";
import { changeFiles, loadChartFiles, rebaseFiles, useChartFiles } from "../chart/chart-files.ts";
import { useChart, useChartEdits } from "../chart/chart.ts";
import { followLayers, followWholeLayer, seenLayers } from "./disk-layers.ts";
import { useWorkspace } from "../saved/document.ts";
import { useKeeping } from "../saved/keeping.ts";
import { messageOf, notify } from "../notice.ts";
import { inTurn, latestTurn } from "./saving.ts";

interface Disk {
  /** The page shows the command's chart, and that is a folder. */
  isWritable: boolean;
  /** The chart's files that have changed both on disk and in the page. */
  contested: readonly string[];
  /** Why the disk cannot be followed now. */
  fault: string | undefined;
}

export const useDisk = create<Disk>(() => ({ isWritable: false, contested: [], fault: undefined }));

const RETRY_MILLISECONDS = 3000;

const versionOf = memoized(sha256Of);

/** The latest run of the command, with its chart as last seen on disk. */
let run: (Pick<Served, "id" | "isWritable"> & { token: string; files: FileMap | undefined }) | undefined;
let isJustRead = false;
let following: AbortController | undefined;

const showsChart = (): boolean => run?.files !== undefined && useWorkspace.getState().served?.isReplaced === false;

export const fileOnDisk = (path: string): Uint8Array | undefined => run?.files?.get(path);

const fromDisk = (paths: readonly string[]): FileChanges => new Map(paths.map((path) => [path, fileOnDisk(path)]));

/** Takes these files from the disk, but for those whose edits would then hide a change. */
function reconcile(changed: readonly string[]): void {
  const { original, files } = useChartFiles.getState();
  if (!original || !files) return;
  const { edits } = useChartEdits.getState();
  const paths = new Set([...useDisk.getState().contested, ...changed]);
  const contested = [...paths].filter(
    (path) => edits.has(path) && ![original, files].some((side) => isSameContent(side.get(path), fileOnDisk(path))),
  );
  for (const path of contested) paths.delete(path);
  useDisk.setState({ contested });
  rebaseFiles(fromDisk([...paths]));
}

function receive({ files, layers, fault }: DiskChanges): void {
  useDisk.setState({ fault: fault ?? undefined });
  followLayers(layers);
  if (files.length === 0) return;
  const changes = new Map(files.map(([path, base64]) => [path, base64 === null ? undefined : toBytes(atob(base64))]));
  for (const [path, bytes] of changes) followWholeLayer(fileOnDisk(path), bytes);
  run!.files = withChanges(run!.files!, changes);
  reconcile([...changes.keys()]);
}

async function view(): Promise<DiskView> {
  const files = showsChart()
    ? await Promise.all(
        Array.from(run!.files!, async ([path, bytes]): Promise<[string, string]> => [path, await versionOf(bytes)]),
      )
    : null;
  return { files, layers: seenLayers(), fault: useDisk.getState().fault ?? null };
}

async function follow(token: string, signal: AbortSignal): Promise<void> {
  if (showsChart()) await loadChartFiles();
  if (showsChart() && !signal.aborted) {
    // Dependencies that the page has fetched since it read the disk were never there.
    const own = [...useChartFiles.getState().original!.keys()].filter(
      (path) => isJustRead || !path.startsWith("charts/"),
    );
    isJustRead = false;
    reconcile([...run!.files!.keys(), ...own, ...useChartEdits.getState().edits.keys()]);
  }
  while (!signal.aborted) {
    const turn = latestTurn();
    await turn;
    const changes = await servedChanges(fetch, token, await view(), signal).catch(messageOf);
    if (signal.aborted) return;
    if (typeof changes === "string") {
      useDisk.setState({ fault: changes });
      await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
    } else if (turn === latestTurn()) {
      // An answer that crossed one of this page's saves may be older than that save.
      receive(changes);
    }
  }
}

/** A hidden tab waits, since a browser gives all tabs only six connections to the server. */
function restart(): void {
  following?.abort();
  const isServed = useChart.getState().chart && run && useWorkspace.getState().served?.id === run.id;
  useDisk.setState({ isWritable: Boolean(isServed) && run!.isWritable && showsChart() });
  if (isServed && !document.hidden) void follow(run!.token, (following = new AbortController()).signal);
}

/** Follows what was served, whenever its workspace is the open one. */
export function followDisk(token: string, { id, isWritable, source, reference }: Served): void {
  following?.abort();
  isJustRead = true;
  run = { token, id, isWritable, files: reference ? undefined : source.files };
}

/** Taking the disk's is a step that can be undone. */
export function settleChartFile(path: string, winner: "page" | "disk"): void {
  const [mine, theirs] = [new Map([[path, useChartFiles.getState().files!.get(path)]]), fromDisk([path])];
  useDisk.setState(({ contested }) => ({ contested: contested.filter((other) => other !== path) }));
  rebaseFiles(theirs);
  changeFiles(winner === "page" ? mine : theirs);
}

const canSaveChart = (): boolean => useDisk.getState().isWritable && useChartEdits.getState().edits.size > 0;

async function writeEdits(): Promise<void> {
  if (!canSaveChart()) return;
  const [{ edits }, chartId, own] = [useChartEdits.getState(), useChart.getState().chart?.id, run!];
  const { original } = await loadChartFiles();
  const writes = await Promise.all(
    Array.from(edits, async ([path, bytes]) => {
      const base = original.get(path);
      return { path, version: base ? await versionOf(base) : null, base64: bytes ? btoa(fromBytes(bytes)) : null };
    }),
  );
  const stale = await saveServedChart(fetch, own.token, writes);
  if (stale.length > 0) throw new Error(`${listed(stale)} changed on disk, so nothing was written.`);
  own.files = withChanges(own.files!, edits);
  notify("success", `Saved ${writes.length === 1 ? writes[0]!.path : `${writes.length} files`}`);
  if (useChart.getState().chart?.id !== chartId) return;
  useKeeping.setState({ restored: undefined });
  // What was typed or undone meanwhile stays as it is.
  const { files } = useChartFiles.getState();
  rebaseFiles(edits);
  changeFiles(new Map(Array.from(edits.keys(), (path) => [path, files!.get(path)])));
}

export const saveChart = (): void =>
  inTurn(() =>
    writeEdits().catch((error: unknown) => notify("danger", `Could not save the chart. ${messageOf(error)}`)),
  );

useChart.subscribe(({ chart }, previous) => {
  if (chart?.id === previous.chart?.id) return;
  following?.abort();
  useDisk.setState(useDisk.getInitialState());
  // After the other stores have turned to the new chart.
  queueMicrotask(restart);
});
// Reverting an edit ends its conflict.
useChartEdits.subscribe(() => useDisk.getState().contested.length > 0 && queueMicrotask(() => reconcile([])));
addEventListener("visibilitychange", restart);
