import type { Diagnostic } from "../core/diagnostic.ts";
import type { ChartDescription, ClusterQuery, RenderOptions, ValuesLayer } from "../engine/dialect.ts";
import type { ManifestDiff, OutputLine } from "../kubernetes/compare.ts";
import type { Manifest } from "../kubernetes/manifest.ts";
import type { ChartSource } from "../sources/chart-source.ts";
import type { Delta } from "./delta.ts";

/** An archive is unpacked in the worker, where a large one cannot freeze the page. */
export type ChartInput = ChartSource | { archive: Uint8Array; name: string };

export type OpenReply = { description: ChartDescription } | { diagnostics: readonly Diagnostic[] };

/** What both sides of a comparison share. */
export type Settings = Required<
  Pick<
    RenderOptions,
    "releaseName" | "namespace" | "kubeVersion" | "helmVersion" | "apiVersions" | "isUpgrade" | "clusterObjects"
  >
>;

/** Holds all that a render depends on, so that a restarted worker gives the same answer. */
export interface RenderInput {
  settings: Settings;
  seed: Uint8Array;
  now: Date;
  values: readonly ValuesLayer[];
}

export interface RenderRequest extends RenderInput {
  /** The first values that rendered, for a chart whose defaults do not. */
  firstWorkingValues: readonly ValuesLayer[] | undefined;
}

/** `requested` means that nothing earlier renders, so the values of this request are the baseline. */
export type BaselineOrigin = "defaults" | "first-working" | "requested";

export interface OutputUpdate {
  manifests: Delta<Manifest>;
  diffs: Delta<ManifestDiff>;
  notes: string;
  baseline: BaselineOrigin;
  touched: OutputLine[];
}

export interface RenderReply {
  /** Absent if the render failed. */
  update?: OutputUpdate;
  diagnostics: readonly Diagnostic[];
  clusterQueries: readonly ClusterQuery[];
}
