import { create } from "zustand";
import type { ValuesLayer } from "../../engine/dialect.ts";
import type { Settings } from "../../worker/protocol.ts";
import type { LoadedChart } from "../chart/chart.ts";

export interface Snapshot {
  type: "snapshot";
  label: string;
  values: readonly ValuesLayer[];
  settings: Settings;
}

/** Its values are pinned, so that moving a key to its new place leaves the old version's output as it was. */
export interface OtherVersion extends LoadedChart {
  type: "version";
  /** The chart's name and version. */
  label: string;
  values: readonly ValuesLayer[];
}

/** What `helm get manifest` printed. */
export interface PastedManifest {
  type: "pasted";
  text: string;
}

/** What the output is compared with. */
export type Baseline =
  | { type: "defaults" }
  /** The current profile's files, as they were opened or last saved. */
  | { type: "opened" }
  | { type: "profile"; profileId: number }
  /** The same values and settings in the Helm major that is not chosen. */
  | { type: "other-helm" }
  /** The same values and settings in the chart without the edits to its files. */
  | { type: "unedited" }
  | Snapshot
  | OtherVersion
  | PastedManifest;

/** Those that hold something which exists nowhere else. */
export type HeldBaseline = Snapshot | OtherVersion | PastedManifest;

interface BaselineState {
  baseline: Baseline;
  /** Chosen earlier and still on offer: at most one of each type, and never the current one. */
  shelved: readonly HeldBaseline[];
}

export const useBaseline = create<BaselineState>(() => ({ baseline: { type: "defaults" }, shelved: [] }));

export const isHeld = (baseline: Baseline): baseline is HeldBaseline =>
  baseline.type === "snapshot" || baseline.type === "version" || baseline.type === "pasted";

export function compareWith(next: Baseline): void {
  useBaseline.setState(({ baseline, shelved }) => ({
    baseline: next,
    shelved: [...shelved, baseline].filter(isHeld).filter(({ type }) => type !== next.type),
  }));
}
