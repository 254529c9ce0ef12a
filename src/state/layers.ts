import { create } from "zustand";
import type { ValuesLayer } from "../engine/dialect.ts";
import { pushStep, stepBack, textBefore, type Step } from "./history.ts";

interface LayersState {
  /** The user's values files, lowest first. Their texts are the only source of truth. */
  layers: ValuesLayer[];
  /** The layer that the form and the editor write to. */
  active: number;
  canUndo: boolean;
  canRedo: boolean;
  past: readonly Step[];
  future: readonly Step[];
  /** The run of typing that the newest step belongs to, while it lasts. */
  run: string | undefined;

  /** Starts afresh, with no history. */
  open: (layers: readonly ValuesLayer[]) => void;
  select: (index: number) => void;
  /** Puts a layer on top, and selects it. */
  add: (layer: ValuesLayer) => void;
  /** Changes the active layer. Changes in a row that name the same `run` are undone together. */
  setText: (text: string, run?: string) => void;
  endRun: () => void;
  /** Also selects the layer that it changes, as does `redo`. */
  undo: () => void;
  redo: () => void;
}

const emptyLayer: ValuesLayer = { name: "values.yaml", text: "" };

const history = (past: readonly Step[], future: readonly Step[], run?: string) => ({
  past,
  future,
  run,
  canUndo: past.length > 0,
  canRedo: future.length > 0,
});

const withText = (layers: readonly ValuesLayer[], index: number, text: string): ValuesLayer[] =>
  layers.map((layer, at) => (at === index ? { ...layer, text } : layer));

export const activeText = ({ layers, active }: Pick<LayersState, "layers" | "active">): string =>
  layers[active]?.text ?? "";

/** Takes back the newest step of `from`, and records how to take that back in `to`. */
function travel(layers: readonly ValuesLayer[], from: readonly Step[], to: readonly Step[]) {
  const step = from.at(-1);
  if (!step) return undefined;
  const current = layers[step.layer]?.text ?? "";
  const text = textBefore(step, current);
  return {
    position: { layers: withText(layers, step.layer, text), active: step.layer },
    from: from.slice(0, -1),
    to: pushStep(to, stepBack(step.layer, text, current)),
  };
}

export const useLayers = create<LayersState>()((set, get) => ({
  layers: [emptyLayer],
  active: 0,
  ...history([], []),

  open: (layers) => {
    const opened = layers.length > 0 ? [...layers] : [emptyLayer];
    set({ layers: opened, active: opened.length - 1, ...history([], []) });
  },
  select: (active) => set({ active, run: undefined }),
  add: (layer) => set(({ layers }) => ({ layers: [...layers, layer], active: layers.length, run: undefined })),

  setText: (text, run) => {
    const state = get();
    const current = activeText(state);
    if (text === current) return;
    const continued = run !== undefined && run === state.run ? state.past.at(-1) : undefined;
    const earlier = continued ? state.past.slice(0, -1) : state.past;
    const previous = continued ? textBefore(continued, current) : current;
    set({
      layers: withText(state.layers, state.active, text),
      ...(previous === text
        ? history(earlier, [])
        : history(pushStep(earlier, stepBack(state.active, text, previous)), [], run)),
    });
  },
  endRun: () => set({ run: undefined }),

  undo: () => {
    const { layers, past, future } = get();
    const moved = travel(layers, past, future);
    if (moved) set({ ...moved.position, ...history(moved.from, moved.to) });
  },
  redo: () => {
    const { layers, past, future } = get();
    const moved = travel(layers, future, past);
    if (moved) set({ ...moved.position, ...history(moved.to, moved.from) });
  },
}));
