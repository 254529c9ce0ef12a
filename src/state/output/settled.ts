import { create } from "zustand";
import type { ChartWorker } from "../../worker/handles/chart-worker.ts";
import type { Subject } from "../../worker/inspector/questions.ts";

/** Longer than the gap between two keystrokes. */
const PAUSE_MILLISECONDS = 300;

export interface SettledRender {
  id: number;
  inspector: ChartWorker["inspector"];
  current: Subject;
  /** Absent if the baseline was not rendered here. */
  baseline: { inspector: ChartWorker["inspector"]; subject: Subject } | undefined;
}

/** The render on screen, from when typing has paused until the next edit. Only it is ever explained. */
export const useSettled = create<{ render: SettledRender | undefined }>(() => ({ render: undefined }));

let pause: ReturnType<typeof setTimeout> | undefined;
let renders = 0;

export function unsettle(): void {
  clearTimeout(pause);
  if (useSettled.getState().render) useSettled.setState({ render: undefined });
}

export function settleSoon(render: Omit<SettledRender, "id">): void {
  pause = setTimeout(() => useSettled.setState({ render: { ...render, id: ++renders } }), PAUSE_MILLISECONDS);
}

export const sideOf = (render: SettledRender, side: Subject["side"]): SettledRender["baseline"] =>
  side === "current" ? { inspector: render.inspector, subject: render.current } : render.baseline;
