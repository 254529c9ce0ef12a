import { Copy, FileJson, FolderOutput, GitCompare, PanelTop, Pin, Save } from "lucide-react";
import { addSchema } from "../features/authoring/changes.ts";
import { copyMarkdown, pinSnapshot } from "../features/diff/baselines.ts";
import { offeredFormats, showExportDialog } from "../features/export/choices.ts";
import { currentConventions } from "../state/conventions.ts";
import { saveChart, useDisk } from "../state/disk.ts";
import { showOutputTab, useView, type View } from "../state/view.ts";
import type { Command } from "../ui/commands.tsx";

const view = (name: string, state: Partial<View>): Command => ({
  section: "View",
  label: `Show ${name}`,
  icon: PanelTop,
  run: () => useView.setState({ pane: "output", ...state }),
});

const VIEWS = [
  view("the map", { outputTab: "workloads", workloadsView: "map" }),
  view("the totals", { outputTab: "workloads", workloadsView: "totals" }),
  view("the verdict", { outputTab: "diff", showsSummary: true }),
  view("the templates that printed nothing", { outputTab: "manifests", showsSilent: true }),
];

/** The Diff tab's own menu lists more. */
const COMPARISONS = [
  { label: "Another version, a profile or what is deployed", icon: GitCompare, run: () => showOutputTab("diff") },
  { label: "Pin a snapshot now", icon: Pin, run: pinSnapshot },
].map((command) => ({ section: "Compare with", ...command }));

/** What the palette offers beside the tabs, menus and buttons that are on the page. */
export function furtherCommands(): Command[] {
  const actions = [
    { label: "Copy the comparison as Markdown", icon: Copy, run: () => void copyMarkdown() },
    currentConventions().offers.includes("release") && { label: "Generate schema", icon: FileJson, run: addSchema },
    useDisk.getState().isWritable && { label: "Save the chart to disk", icon: Save, run: saveChart },
  ];
  return [
    ...VIEWS,
    ...actions.flatMap((action) => (action ? { section: "Actions", ...action } : [])),
    ...(useView.getState().outputTab === "diff" ? [] : COMPARISONS),
    ...offeredFormats().map(({ id, label }) => ({
      section: "Export",
      label: `${label}…`,
      icon: FolderOutput,
      run: () => showExportDialog(id),
    })),
  ];
}
