import { create } from "zustand";
import type { OutputLine } from "../../kubernetes/compare.ts";
import { pairManifests } from "../../kubernetes/comparison/matching.ts";
import { linesOf } from "../../kubernetes/lines.ts";
import type { Manifest } from "../../kubernetes/manifest.ts";
import { followLine } from "../../kubernetes/text-diff.ts";
import type { Subject } from "../../worker/inspector/questions.ts";
import { useOutput } from "./output.ts";
import { showManifest, useView } from "../view.ts";

export interface SelectedLine extends OutputLine, Pick<Manifest, "kind" | "name"> {
  side: Subject["side"];
  /** An edit has taken it out of the output. It is selected again if another brings it back. */
  isGone?: boolean;
}

interface Selection {
  selected: SelectedLine | undefined;
  /** The resource as it was when it last had the line. The baseline's lines do not move, and need none. */
  anchor: Manifest | undefined;
  /** Counts the times that the user has chosen a line. An edit that moves the line is no choice. */
  choice: number;
  /** Set once the user has asked for the file that the line holds in base64. */
  decoded: { line: number | undefined } | undefined;
}

/** The line of the output that is being explained. */
export const useSelection = create<Selection>(() => ({
  selected: undefined,
  anchor: undefined,
  choice: 0,
  decoded: undefined,
}));

const manifestWith = (id: string) => useOutput.getState().output?.manifests.find((manifest) => manifest.id === id);

export function selectLine({ side, id, line, kind, name }: SelectedLine, decodedLine?: number): void {
  const anchor = side === "current" ? manifestWith(id) : undefined;
  const selected = { side, id, line, kind, name };
  const decoded = decodedLine === undefined ? undefined : { line: decodedLine };
  useSelection.setState(({ choice }) => ({ selected, anchor, choice: choice + 1, decoded }));
  useView.setState({ source: undefined });
}

export function showLine({ id, line }: OutputLine): void {
  const manifest = manifestWith(id);
  if (!manifest) return;
  showManifest(manifest);
  selectLine({ ...manifest, side: "current", line });
}

useOutput.subscribe(({ output }, previous) => {
  const { selected, anchor } = useSelection.getState();
  if (!output) return selected && useSelection.setState(useSelection.getInitialState());
  if (selected?.side === "baseline" && output.comparison.baseline !== previous.output?.comparison.baseline)
    return useSelection.setState({ selected: undefined, decoded: undefined });
  if (!selected || !anchor || output.manifests === previous.output?.manifests) return;
  const earlier = previous.output?.manifests ?? [];
  const now =
    manifestWith(anchor.id) ??
    pairManifests(earlier, output.manifests).find(({ before }) => before?.id === anchor.id)?.after;
  if (now === anchor && !selected.isGone) return;
  const index = now && followLine(linesOf(anchor.text), linesOf(now.text), selected.line - 1);
  if (!now || index === undefined) return useSelection.setState({ selected: { ...selected, isGone: true } });
  const { id, kind, name } = now;
  useSelection.setState({ selected: { side: "current", id, kind, name, line: index + 1 }, anchor: now });
});
