import { create } from "zustand";
import type { ValuesLayer } from "../../engine/dialect.ts";
import { type ChartAddress, labelOf } from "../../sources/reference.ts";
import type { Release } from "../../sources/release.ts";
import { type LoadedChart, sourceOf, useChart } from "../../state/chart/chart.ts";
import { openChart, replaceChart, useOpening } from "../../state/chart/opening.ts";
import { loadText } from "../../state/chart/pasting.ts";
import { ask, loadPublished } from "../../state/chart/published.ts";

/** A chart that the user has picked, not yet read. */
export interface Choice {
  name: string;
  load: (signal: AbortSignal) => Promise<LoadedChart>;
  /** What was pasted with it. */
  release?: Release;
}

export const publishedChoice = (address: ChartAddress, release?: Release): Choice => ({
  name: labelOf(address),
  release,
  async load(signal) {
    const { source, reference } = await loadPublished(address, signal);
    return { input: source, reference };
  },
});

/** A template or manifests, with no chart around them. */
export const textChoice = (text: string, fileName?: string): Choice => ({
  name: fileName ?? "the pasted text",
  load: (signal) => loadText(text, fileName, signal),
});

/** What could not be carried over from the paste that opened the chart with this id. */
export const usePasteNotes = create<{ chartId?: number; notes: readonly string[] }>(() => ({ notes: [] }));

/** For the start page's box, from the command or a dropped file. */
export const useTextToFind = create<{ text?: string }>(() => ({}));

type Continuation = (standIn: Choice) => Promise<void>;

const continuations = new WeakMap<object, Continuation>();

/** If the attempt that has just ended failed, a file that the user downloads by hand will carry on with `next`. */
export function carryOnAfterFailure(next: Continuation): void {
  const { failed } = useOpening.getState();
  if (failed) continuations.set(failed, next);
}

/** A chart from the user's disk. While a failed download shows, it takes that download's place. */
export function openFromDisk(choice: Choice): Promise<void> {
  const { failed } = useOpening.getState();
  return ((failed && continuations.get(failed)) ?? open)(choice);
}

/** Starts a new workspace. */
export async function open({ name, load, release }: Choice): Promise<void> {
  const before = useChart.getState().chart;
  let carried: { layers?: ValuesLayer[]; notes: string[] } = { notes: [] };
  await openChart(name, async (signal) => {
    const chart = await load(signal);
    if (!release) return chart;
    carried = await ask("layers", [release, (await sourceOf(chart)).files], signal);
    const settings = Object.fromEntries(Object.entries(release.settings).filter(([, value]) => value !== undefined));
    return { ...chart, layers: carried.layers, settings };
  });
  const { chart } = useChart.getState();
  if (chart === before) return release && carryOnAfterFailure((standIn) => open({ ...standIn, release }));
  usePasteNotes.setState({ chartId: chart?.id, notes: carried.notes });
  useTextToFind.setState({ text: undefined });
}

/** Keeps the user's values. */
export async function switchTo({ name, load }: Choice): Promise<void> {
  if (!(await replaceChart(name, load))) carryOnAfterFailure(switchTo);
}
