import { replaceEqualDeep } from "@tanstack/react-query";
import { create } from "zustand";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { type Known, NONE_KNOWN } from "../../credentials/known.ts";
import type { ClusterQuery } from "../../engine/dialect.ts";
import type { OutputLine } from "../../kubernetes/compare.ts";
import type { ResourceDiff } from "../../kubernetes/comparison/model.ts";
import type { Manifest } from "../../kubernetes/manifest.ts";
import { applyDelta } from "../../worker/delta.ts";
import { applyManifestDelta } from "../../worker/manifest-delta.ts";
import {
  type BaselineState,
  type DiffsUpdate,
  type OutputUpdate,
  releaseOf,
  type RenderReply,
  type RenderRequest,
} from "../../worker/protocol.ts";
import type { Baseline } from "./baseline.ts";

export interface Comparison {
  /** What these diffs were made against. The user may have chosen another since. */
  baseline: Baseline;
  state: BaselineState;
  showsCredentials: boolean;
  diffs: readonly ResourceDiff[];
  /** Some diffs are still those of an earlier edit. */
  isPartial: boolean;
}

export interface Output {
  manifests: readonly Manifest[];
  comparison: Comparison;
  release: ReturnType<typeof releaseOf>;
  notes: string;
  /** The credentials of the values that gave it, which may have been edited since. */
  known: Known;
  comparedWithDefaults: boolean;
  /** Where the latest edit that changed anything did so. */
  touched: readonly OutputLine[];
}

interface OutputState {
  /** Of the latest render that worked. */
  output: Output | undefined;
  /** `stopped`: the worker was ended before it could answer. */
  status: "starting" | "rendered" | "failed" | "stopped";
  /** The render of the latest edit is taking long enough to be noticed. */
  isBehind: boolean;
  diagnostics: readonly Diagnostic[];
  clusterQueries: readonly ClusterQuery[];
}

export const useOutput = create<OutputState>(() => ({
  output: undefined,
  status: "starting",
  isBehind: false,
  diagnostics: [],
  clusterQueries: [],
}));

/** The output on screen is not that of the latest edit. */
export const useIsStale = (): boolean =>
  useOutput(({ output, status, isBehind }) => output !== undefined && (status !== "rendered" || isBehind));

const updated = (
  output: Output | undefined,
  update: OutputUpdate,
  { settings, showsCredentials = false, known = NONE_KNOWN }: RenderRequest,
  baseline: Baseline,
): Output => ({
  manifests: applyManifestDelta(output?.manifests ?? [], update.manifests),
  comparison: {
    baseline,
    showsCredentials,
    state: replaceEqualDeep(output?.comparison.state, update.baseline),
    diffs: applyDelta(output?.comparison.diffs ?? [], update.diffs),
    isPartial: update.isPartial,
  },
  release: replaceEqualDeep(output?.release, releaseOf(settings)),
  notes: update.notes,
  known: replaceEqualDeep(output?.known, known),
  comparedWithDefaults: baseline.type === "defaults" && update.baseline.type === "ready",
  touched: output && update.touched.length === 0 ? output.touched : update.touched,
});

export function showReply(
  { update, diagnostics, clusterQueries }: RenderReply,
  request: RenderRequest,
  baseline: Baseline,
): void {
  useOutput.setState((state) => ({
    output: update ? updated(state.output, update, request, baseline) : state.output,
    status: update ? "rendered" : "failed",
    diagnostics: replaceEqualDeep(state.diagnostics, diagnostics),
    // A render that fails early has asked nothing yet.
    clusterQueries:
      update || clusterQueries.length > 0
        ? replaceEqualDeep(state.clusterQueries, clusterQueries)
        : state.clusterQueries,
  }));
}

export function showMoreDiffs({ diffs, isPartial }: DiffsUpdate): void {
  const { output } = useOutput.getState();
  if (!output) return;
  const comparison = { ...output.comparison, diffs: applyDelta(output.comparison.diffs, diffs), isPartial };
  useOutput.setState({ output: { ...output, comparison } });
}

export function showStopped(reason: string): void {
  const message = `The renderer was stopped because ${reason}. Your edits are kept, and it restarts with the next one.`;
  useOutput.setState({ status: "stopped", diagnostics: [{ severity: "error", code: "limit", message }] });
}
