import { create } from "zustand";
import type { ValuePath } from "../../core/diagnostic.ts";

export type RevealTarget = { valuePath: ValuePath } | { layer: number; line: number; column?: number };

interface Reveal {
  target: RevealTarget | undefined;
  reveal: (target: RevealTarget) => void;
  done: () => void;
}

/** A request to show a field or a line. The pane picks the tab and layer; the view focuses it and calls `done`. */
export const useReveal = create<Reveal>((set) => ({
  target: undefined,
  reveal: (target) => set({ target }),
  done: () => set({ target: undefined }),
}));
