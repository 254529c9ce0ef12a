import { create } from "zustand";
import type { Location } from "../core/diagnostic.ts";
import type { Manifest } from "../kubernetes/manifest.ts";
import type { Subject } from "../worker/inspector/questions.ts";
import { useReveal } from "./values/reveal.ts";

export type DiffLayout = "split" | "inline" | "fields";

export interface View {
  /** The one that shows where there is no room for both. */
  pane: "values" | "output";
  valuesTab: "form" | "yaml" | "files";
  outputTab: "workloads" | "manifests" | "diff" | "notes" | "file";
  /** The chart's file that the Files tab has in hand. */
  file: string | undefined;
  /** Where its editor should put the cursor and the focus, until it has. */
  fileTarget: Location | undefined;
  workloadsView: "cards" | "map" | "totals";
  diffLayout: DiffLayout;
  /** The Diff tab shows the whole verdict in place of the changes. */
  showsSummary: boolean;
  /** Undefined while the bottom panel is folded away. */
  detailsTab: "problems" | "why" | undefined;
  /** The user has folded an explanation away, so choosing another line only changes the summary in the bar. */
  prefersSummary: boolean;
  /** A place in one of the chart's files, shown in the bottom panel. */
  source: (Location & { side: Subject["side"] }) | undefined;
  selectedManifest: Pick<Manifest, "id" | "source" | "kind"> | undefined;
  /** Manifests shows the templates that printed nothing, and no resource. */
  showsSilent: boolean;
}

export const useView = create<View>(() => ({
  pane: "output",
  valuesTab: "form",
  outputTab: "workloads",
  file: undefined,
  fileTarget: undefined,
  workloadsView: "cards",
  diffLayout: "split",
  showsSummary: false,
  detailsTab: undefined,
  prefersSummary: false,
  source: undefined,
  selectedManifest: undefined,
  showsSilent: false,
}));

export const showPane = (pane: View["pane"]): void => useView.setState({ pane });

let tabBeforeFiles: View["outputTab"] = "workloads";

/** The output of the file in hand comes and goes with the Files tab. */
export function showValuesTab(valuesTab: View["valuesTab"]): void {
  const view = useView.getState();
  if (valuesTab === view.valuesTab) return view.pane === "values" ? undefined : showPane("values");
  if (valuesTab === "files" && view.outputTab !== "file") tabBeforeFiles = view.outputTab;
  const outputTab = valuesTab === "files" ? "file" : view.outputTab === "file" ? tabBeforeFiles : view.outputTab;
  useView.setState({ pane: "values", valuesTab, outputTab });
}

export const showOutputTab = (outputTab: View["outputTab"]): void => useView.setState({ pane: "output", outputTab });

/** Opens one of the chart's files in the Files tab. */
export function editPlace(location: Location): void {
  showValuesTab("files");
  useView.setState({ file: location.file, fileTarget: location, source: undefined });
}

export const showManifest = ({ id, source, kind }: Manifest): void =>
  useView.setState({
    pane: "output",
    outputTab: "manifests",
    selectedManifest: { id, source, kind },
    showsSilent: false,
  });

export const showDetails = (detailsTab: View["detailsTab"]): void =>
  useView.setState((view) => ({
    pane: "output",
    detailsTab,
    source: undefined,
    prefersSummary:
      detailsTab === "why" ? false : view.prefersSummary || (!detailsTab && view.detailsTab === "why" && !view.source),
  }));

export const showProblems = (): void => showDetails("problems");

export const showExplanation = (): void => showDetails("why");

export function offerExplanation(): void {
  if (!useView.getState().prefersSummary) showExplanation();
}

/** Leads to a line of one of the user's files in the editor, or to one of the chart's: in the Files tab if that is open. */
export function showPlace(location: Location, side: Subject["side"] = "current"): void {
  const { layer, line = 1, column } = location;
  if (layer !== undefined) useReveal.getState().reveal({ layer, line, column });
  else if (side === "current" && useView.getState().valuesTab === "files") editPlace(location);
  else useView.setState(({ detailsTab = "why" }) => ({ pane: "output", detailsTab, source: { ...location, side } }));
}
