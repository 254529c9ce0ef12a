import { flushSync } from "react-dom";
import { showPane } from "../state/view.ts";
import { focusPane } from "../ui/focus.ts";

const PANES = ["Header", "Values", "Output", "Details"] as const;

export function goToPane(name: (typeof PANES)[number]): void {
  if (name !== "Header") flushSync(() => showPane(name === "Values" ? "values" : "output"));
  focusPane(document.querySelector(`[data-pane=${name}]`)!);
}

export function stepThroughPanes(step: 1 | -1): void {
  const current = document.activeElement?.closest<HTMLElement>("[data-pane]")?.dataset.pane ?? "Header";
  goToPane(PANES.at((PANES.findIndex((name) => name === current) + step) % PANES.length)!);
}
