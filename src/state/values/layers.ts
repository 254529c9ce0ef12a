import { create } from "zustand";
import { shallow } from "zustand/shallow";
import type { ValuesLayer } from "../../engine/dialect.ts";
import { pushStep, stepBack, textBefore, type Step } from "./history.ts";
import { filesOf, newFile, newProfile, type Profile, type ValuesFile, type Workspace } from "./profile-model.ts";

interface Stored extends Workspace {
  profileId: number;
  /** Of all files. Steps of different files are independent, so a profile can pass over those of others. */
  past: readonly Step[];
  future: readonly Step[];
  /** The run of typing that the newest step belongs to, while it lasts. */
  run: string | undefined;
  /** Profiles that can be brought back, each with its files as they were and its place in the list. */
  deleted: readonly { profile: Profile; files: readonly ValuesFile[]; index: number }[];
}

/** What follows from the stored state, for the current profile. */
interface Current {
  profile: Profile;
  /** The user's values files, lowest first. Their texts are the only source of truth. */
  layers: ValuesFile[];
  /** The layer that the form and the editor write to. */
  active: number;
  canUndo: boolean;
  canRedo: boolean;
}

interface LayersState extends Stored, Current {
  /** Starts afresh, with one profile and no history. */
  open: (layers: readonly ValuesLayer[]) => void;
  select: (index: number) => void;
  /** Puts a layer on top, and selects it. */
  add: (layer: ValuesLayer) => void;
  /** Takes a file out of this profile, unless it is the only one. */
  remove: (fileId: number) => void;
  /** Changes the active layer. Changes in a row that name the same `run` are undone together. */
  setText: (text: string, run?: string) => void;
  endRun: () => void;
  /** Takes back the last edit to a file of this profile. Also selects that file, as does `redo`. */
  undo: () => void;
  redo: () => void;
}

const isIn = (profile: Profile) => (step: Step) => profile.fileIds.includes(step.fileId);

function currentOf({ files, profiles, profileId, past, future }: Stored, previous: ValuesFile[] = []): Current {
  const profile = profiles.find(({ id }) => id === profileId)!;
  const layers = filesOf(profile, files);
  return {
    profile,
    layers: shallow(layers, previous) ? previous : layers,
    active: profile.fileIds.indexOf(profile.activeId),
    canUndo: past.some(isIn(profile)),
    canRedo: future.some(isIn(profile)),
  };
}

function opened(layers: readonly ValuesLayer[]): Stored {
  const files = (layers.length > 0 ? layers : [{ name: "values.yaml", text: "" }]).map(newFile);
  const profile = newProfile("default", files);
  return { files, profiles: [profile], profileId: profile.id, past: [], future: [], run: undefined, deleted: [] };
}

/** Every write goes through here. It ends the run of typing, and forgets the files that no profile has any more. */
export function changeLayers(change: Partial<Stored>): void {
  useLayers.setState((state) => {
    const next = { ...state, run: undefined, ...change };
    const used = new Set(next.profiles.flatMap(({ fileIds }) => fileIds));
    if (used.size < next.files.length) {
      next.files = next.files.filter(({ id }) => used.has(id));
      next.past = next.past.filter(({ fileId }) => used.has(fileId));
      next.future = next.future.filter(({ fileId }) => used.has(fileId));
    }
    return { ...next, ...currentOf(next, state.layers) };
  });
}

/** The profiles, with a change to the current one. */
export function withProfile(change: Partial<Profile>): Profile[] {
  const { profiles, profile } = useLayers.getState();
  return profiles.map((each) => (each === profile ? { ...each, ...change } : each));
}

export const withFile = (id: number, change: Partial<ValuesLayer>): ValuesFile[] =>
  useLayers.getState().files.map((file) => (file.id === id ? { ...file, ...change } : file));

/** Changes any file, as a step that can be undone. */
export function replaceFileText(id: number, text: string): void {
  const { files, past, future } = useLayers.getState();
  const current = files.find((file) => file.id === id)?.text;
  if (current === undefined || current === text) return;
  changeLayers({
    files: withFile(id, { text }),
    past: pushStep(past, stepBack(id, text, current)),
    future: future.filter(({ fileId }) => fileId !== id),
  });
}

export const activeText = ({ layers, active }: Pick<Current, "layers" | "active">): string =>
  layers[active]?.text ?? "";

/** Takes back this profile's newest step in `from`, and records how to take that back in `to`. */
function travel(from: "past" | "future", to: "past" | "future"): void {
  const state = useLayers.getState();
  const step = state[from].findLast(isIn(state.profile));
  if (!step) return;
  const current = state.layers.find(({ id }) => id === step.fileId)!.text;
  const text = textBefore(step, current);
  changeLayers({
    files: withFile(step.fileId, { text }),
    profiles: withProfile({ activeId: step.fileId }),
    [from]: state[from].filter((other) => other !== step),
    [to]: pushStep(state[to], stepBack(step.fileId, text, current)),
  });
}

const initial = opened([]);

export const useLayers = create<LayersState>()((set, get) => ({
  ...initial,
  ...currentOf(initial),

  open: (layers) => changeLayers(opened(layers)),
  select: (index) => {
    const activeId = get().profile.fileIds[index];
    if (activeId !== undefined) changeLayers({ profiles: withProfile({ activeId }) });
  },
  add: (layer) => {
    const { files, profile } = get();
    const file = newFile(layer);
    const profiles = withProfile({ fileIds: [...profile.fileIds, file.id], activeId: file.id });
    changeLayers({ files: [...files, file], profiles });
  },
  remove: (fileId) => {
    const { profile } = get();
    const fileIds = profile.fileIds.filter((id) => id !== fileId);
    const activeId = profile.activeId === fileId ? fileIds.at(-1) : profile.activeId;
    if (activeId !== undefined) changeLayers({ profiles: withProfile({ fileIds, activeId }) });
  },

  setText: (text, run) => {
    const state = get();
    const current = activeText(state);
    if (text === current) return;
    const { activeId } = state.profile;
    const continued = run !== undefined && run === state.run ? state.past.at(-1) : undefined;
    const earlier = continued ? state.past.slice(0, -1) : state.past;
    const previous = continued ? textBefore(continued, current) : current;
    changeLayers({
      files: withFile(activeId, { text }),
      future: state.future.filter((step) => !isIn(state.profile)(step)),
      ...(previous === text ? { past: earlier } : { past: pushStep(earlier, stepBack(activeId, text, previous)), run }),
    });
  },
  endRun: () => set({ run: undefined }),

  undo: () => travel("past", "future"),
  redo: () => travel("future", "past"),
}));
