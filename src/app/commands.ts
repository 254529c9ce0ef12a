import { Copy, FileJson, FolderOutput, GitCompare, PanelTop, Pin, Save, Share2 } from "lucide-react";
import { addSchema } from "../features/authoring/changes.ts";
import { askForBaseline, copyMarkdown, pinSnapshot } from "../features/diff/baselines.ts";
import { offeredFormats, showExportDialog } from "../features/export/choices.ts";
import { showShareDialog } from "../features/share/opening.ts";
import { currentConventions } from "../state/chart/conventions.ts";
import { saveChart, useDisk } from "../state/disk/disk.ts";
import { useView, type View } from "../state/view.ts";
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

/** What the palette offers beside the tabs, menus and buttons that are on the page. */
export function furtherCommands(): Command[] {
  const { offers, words } = currentConventions();
  const hasRelease = offers.includes("release");
  const actions = [
    { label: "Share…", icon: Share2, run: showShareDialog },
    hasRelease && { label: "Compare with another version…", icon: GitCompare, run: () => askForBaseline("version") },
    hasRelease && { label: "Compare with what is deployed…", icon: GitCompare, run: () => askForBaseline("pasted") },
    { label: "Pin a snapshot to compare with", icon: Pin, run: pinSnapshot },
    { label: "Copy the comparison as Markdown", icon: Copy, run: () => void copyMarkdown() },
    hasRelease && { label: "Generate schema", icon: FileJson, run: addSchema },
    useDisk.getState().isWritable && { label: `Save the ${words.subject} to disk`, icon: Save, run: saveChart },
  ];
  return [
    ...VIEWS,
    ...actions.flatMap((action) => (action ? { section: "Actions", ...action } : [])),
    ...offeredFormats().map(({ id, label }) => ({
      section: "Export",
      label: `${label}…`,
      icon: FolderOutput,
      run: () => showExportDialog(id),
    })),
  ];
}
