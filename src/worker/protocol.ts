import type { Diagnostic } from "../core/diagnostic.ts";
import type { ChartDescription, ClusterQuery, RenderOptions, ValuesLayer } from "../engine/dialect.ts";
import type { OutputLine } from "../kubernetes/compare.ts";
import type { CompareOptions, ResourceDiff } from "../kubernetes/comparison/model.ts";
import type { ChartSource } from "../sources/chart-source.ts";
import type { Delta } from "./delta.ts";
import type { ManifestDelta } from "./manifest-delta.ts";

/** An archive is unpacked in the worker, where a large one cannot freeze the page. */
export type ChartInput = ChartSource | { archive: Uint8Array; name: string };

export type OpenReply = { description: ChartDescription } | { diagnostics: readonly Diagnostic[] };

/** What both sides of a comparison share. */
export type Settings = Required<
  Pick<
    RenderOptions,
    "releaseName" | "namespace" | "kubeVersion" | "helmVersion" | "apiVersions" | "isUpgrade" | "clusterObjects"
  >
> &
  Pick<RenderOptions, "skippedTemplates">;

/** With Helm's defaults filled in. */
export const releaseOf = ({ releaseName, namespace }: Settings) => ({
  name: releaseName || "release-name",
  namespace: namespace || "default",
});

export const inOtherHelm = (settings: Settings): Settings => ({
  ...settings,
  helmVersion: settings.helmVersion === 4 ? 3 : 4,
});

/** Holds all that a render depends on, so that a restarted worker gives the same answer. */
export interface RenderInput {
  settings: Settings;
  seed: Uint8Array;
  now: Date;
  values: readonly ValuesLayer[];
}

/** What to compare with. It is rendered with the seed and the clock of each request. */
export type BaselineSource =
  /** `firstWorkingValues` stand in for defaults that do not render. */
  | { type: "defaults"; firstWorkingValues: readonly ValuesLayer[] | undefined }
  /** With the request's settings and the open chart, unless it has its own. */
  | { type: "pinned"; values: readonly ValuesLayer[]; settings?: Settings; chart?: ChartInput }
  /** Values that an edit may change too, since profiles share files. */
  | { type: "live"; values: readonly ValuesLayer[] }
  | { type: "other-helm" }
  /** The request's own values, in the chart as it was before its files were edited. */
  | { type: "unedited"; chart: ChartInput }
  | { type: "pasted"; text: string };

export interface RenderRequest extends RenderInput, Omit<CompareOptions, "namespace"> {
  /** Left out if the worker has it from an earlier request, as it may hold a whole chart. */
  baseline?: BaselineSource;
  /** The resource at the top of the diff's view, by its id in the baseline if it has one. */
  top?: string;
  /** Nobody sees the diffs, so all of them can wait for `restOfDiffs`. */
  isDiffHidden?: boolean;
}

/** `requested` means that the defaults fail and nothing earlier renders, so this request is its own baseline. */
export type BaselineState =
  { type: "ready" | "first-working" | "requested" } | { type: "failed"; diagnostics: readonly Diagnostic[] };

export interface DiffsUpdate {
  diffs: Delta<ResourceDiff>;
  /** Some diffs further from `top` are still those of an earlier edit. */
  isPartial: boolean;
}

export interface OutputUpdate extends DiffsUpdate {
  manifests: ManifestDelta;
  notes: string;
  baseline: BaselineState;
  touched: OutputLine[];
}

export interface RenderReply {
  /** Absent if the render failed. */
  update?: OutputUpdate;
  diagnostics: readonly Diagnostic[];
  clusterQueries: readonly ClusterQuery[];
}
