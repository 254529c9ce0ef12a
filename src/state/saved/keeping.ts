// Saves the open workspace in this browser, at every change.
import * as v from "valibot";
import { create } from "zustand";
import type { Branch } from "../../workspace/branch.ts";
import type { WorkspaceDocument } from "../../workspace/document.ts";
import { linkFragment } from "../../workspace/fragment.ts";
import { type OpenChart, useChart } from "../chart/chart.ts";
import { captureDocument, SAVED_STORES, useWorkspace } from "./document.ts";
import { hasDefaultSettings } from "../values/settings.ts";

interface Keeping {
  /** Why the last save failed. */
  failure?: "full" | "outdated" | "unavailable";
  /** Another tab has changed the same workspace. */
  hasForked?: boolean;
  /** What the page brought back that the command's files do not have. */
  restored?: { text: string; startOver: () => void };
}

export const useKeeping = create<Keeping>(() => ({}));

/** By the name of the exception. A later release in another tab may have upgraded the database. */
const FAILURES: Record<string, Keeping["failure"]> = { QuotaExceededError: "full", VersionError: "outdated" };

/** Beyond this storage is falling behind, and the next save waits. */
const MOST_SAVES_UNDER_WAY = 4;

/** A save that fails may carry the whole chart, which is too much to try at every key. */
const RETRY_MILLISECONDS = 1000;

let branch: Branch | undefined;
let isDue = false;
let persistence: Promise<boolean> | undefined;
const underWay = new Set<Promise<void>>();
/** The workspace's content when it was last saved as a file. */
let filed: string | undefined;

const tabSchema = v.object({
  place: v.optional(v.object({ workspace: v.string(), branch: v.string() })),
  isServed: v.boolean(),
});

/** The tab's history entry names its workspace, so a reload returns to it and a new tab does not. */
export const tabState = () => (v.is(tabSchema, history.state) ? history.state : undefined);

export function markPlace(): void {
  const state = { place: branch?.place, isServed: useWorkspace.getState().served !== undefined };
  if (JSON.stringify(state) !== JSON.stringify(tabState())) history.replaceState(state, "");
}

/** Or a reload would open it again, in place of the work. */
export function dropLinkFromAddress(): void {
  if (linkFragment(location.hash)) history.replaceState(history.state, "", location.pathname + location.search);
}

const isBlank = ({ name, chart, files, profiles, baseline, shelved, definitions }: WorkspaceDocument): boolean =>
  name === "" &&
  files.every(({ text }) => text === "") &&
  profiles.length === 1 &&
  baseline.type === "defaults" &&
  chart.edits.length + shelved.length + definitions.length === 0 &&
  hasDefaultSettings();

async function save(into: Branch, chart: OpenChart): Promise<void> {
  const document = captureDocument(chart);
  const about = { chart: `${chart.description.name} ${chart.description.version}`, isBlank: isBlank(document) };
  // Otherwise the browser may clear its storage when the disk runs low.
  if (!about.isBlank) persistence ??= navigator.storage?.persist().catch(() => false);
  let change: Keeping;
  try {
    change = { failure: undefined, ...((await into.save(document, about)) && { hasForked: true }) };
  } catch (error) {
    change = { failure: (error instanceof DOMException && FAILURES[error.name]) || "unavailable" };
  }
  if (into !== branch) return;
  if (change.hasForked || change.failure !== useKeeping.getState().failure) useKeeping.setState(change);
  markPlace();
}

function saveIfDue(): void {
  const { chart } = useChart.getState();
  if (!isDue || underWay.size >= MOST_SAVES_UNDER_WAY) return;
  isDue = false;
  if (!branch || !chart) return;
  const saving = save(branch, chart).finally(() => {
    underWay.delete(saving);
    saveIfDue();
  });
  underWay.add(saving);
}

/** In the same task as the change, so that not even a crash comes between them. */
export function saveSoon(): void {
  if (isDue) return;
  isDue = true;
  if (useKeeping.getState().failure) setTimeout(saveIfDue, RETRY_MILLISECONDS);
  else queueMicrotask(saveIfDue);
}

for (const store of [useChart, ...SAVED_STORES]) store.subscribe(saveSoon);

export const currentBranch = (): Branch | undefined => branch;

/** Call in the same task that fills the stores with the workspace. */
export function keepIn(next: Branch | undefined): void {
  if (next === branch) return;
  branch = next;
  filed = undefined;
  queueMicrotask(saveIfDue);
  useKeeping.setState({}, true);
  dropLinkFromAddress();
  queueMicrotask(markPlace);
}

export async function savesFinished(): Promise<void> {
  saveIfDue();
  while (underWay.size > 0) await Promise.all(underWay);
}

const contentOf = ({ chart, view: _view, ...work }: WorkspaceDocument): string =>
  JSON.stringify([work, chart.edits], (key, value: unknown) => (key === "chart" ? undefined : value));

export const markFiled = (document: WorkspaceDocument): void => void (filed = contentOf(document));

/** Whether leaving the workspace would lose something. */
export function isWorkAtRisk(): boolean {
  const { chart } = useChart.getState();
  if (!chart || !(useKeeping.getState().failure || isDue || branch?.hasUnsent)) return false;
  const document = captureDocument(chart);
  return !isBlank(document) && contentOf(document) !== filed;
}
