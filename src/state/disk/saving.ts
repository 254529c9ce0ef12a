import { create } from "zustand";
import type { ValuesLayer } from "../../engine/dialect.ts";
import type { ServedFile, ServedLayer } from "../../sources/served-protocol.ts";
import { saveServed } from "../../sources/served.ts";
import type { Encoding } from "../../sources/values-text.ts";
import { useLayers } from "../values/layers.ts";
import { messageOf, notify } from "../notice.ts";
import { confirmLoss } from "../question.ts";
import { isShared, type ValuesFile } from "../values/profile-model.ts";

/** A values file that the command was given, and lets this page write. */
export interface Binding {
  token: string;
  file: ServedFile;
}

/** What exists of a layer outside this page. */
export interface Copy {
  /** As opened or last saved. */
  text: string;
  downloadedText?: string;
  encoding?: Encoding;
  binding?: Binding;
  /** The file that it was bound to, for the next run of the command to bind it again. */
  disk?: ServedFile;
  /** What the disk has now, if that conflicts with edits in the page. */
  newer?: ServedLayer;
}

export type OpenedLayer = ValuesLayer & Pick<Copy, "encoding" | "binding">;

/** By file id. A file that was made in this page has none until it is downloaded. */
export const useCopies = create<{ copies: ReadonlyMap<number, Copy> }>(() => ({ copies: new Map() }));

const copyOf = (id: number): Copy | undefined => useCopies.getState().copies.get(id);

export function updateCopy(id: number, change: Partial<Copy>): void {
  useCopies.setState(({ copies }) => ({ copies: new Map(copies).set(id, { text: "", ...copies.get(id), ...change }) }));
}

export function openLayers(layers: readonly OpenedLayer[]): void {
  useLayers.getState().open(layers);
  const { files } = useLayers.getState();
  const copies = layers.map(({ text, encoding, binding }, at) => [files[at]!.id, { text, encoding, binding }] as const);
  useCopies.setState({ copies: new Map(copies) });
}

export function addLayer({ name, text, encoding }: OpenedLayer): void {
  const { layers, profile, canUndo, canRedo, add, remove } = useLayers.getState();
  // The empty file that a profile starts with makes way, unless it has a history or a place on disk.
  const makesWay = layers.length === 1 && layers[0]?.text === "" && !canUndo && !canRedo && !canSaveActiveLayer();
  add({ name, text });
  updateCopy(useLayers.getState().profile.activeId, { text, encoding });
  if (makesWay && !isShared(profile.activeId, useLayers.getState().profiles)) remove(profile.activeId);
}

export const markDownloaded = (id: number, downloadedText: string): void => updateCopy(id, { downloadedText });

export const inheritEncoding = (id: number, originalId: number): void =>
  updateCopy(id, { encoding: copyOf(originalId)?.encoding });

export const existsOnlyHere = ({ id, text }: ValuesFile): boolean =>
  text !== (copyOf(id)?.text ?? "") && text !== copyOf(id)?.downloadedText;

/** What lets this page write the files that the command named. */
export const bindingToken = (): string | undefined =>
  [...useCopies.getState().copies.values()].find(({ binding }) => binding)?.binding?.token;

export const canSaveActiveLayer = (): boolean => copyOf(useLayers.getState().profile.activeId)?.binding !== undefined;

async function save(id: number): Promise<void> {
  const layer = useLayers.getState().files.find((file) => file.id === id);
  const binding = copyOf(id)?.binding;
  if (!layer || !binding) return;
  const write = (force: boolean) => saveServed(fetch, binding.token, binding.file, layer.text, { force });
  try {
    let result = await write(false);
    if (!result.saved) {
      const overwrite = await confirmLoss({
        title: `${layer.name} has changed on disk`,
        description: "Something else wrote to this file after it was opened here. Saving replaces those changes.",
        confirm: "Overwrite",
      });
      if (overwrite) result = await write(true);
    }
    // Another chart may have been opened meanwhile.
    if (!result.saved || copyOf(id)?.binding !== binding) return;
    updateCopy(id, {
      text: layer.text,
      newer: undefined,
      binding: { ...binding, file: { ...binding.file, version: result.version } },
    });
    notify("success", `Saved ${layer.name}`);
  } catch (error) {
    notify("danger", `Could not save ${layer.name}. ${messageOf(error)}`);
  }
}

let lastSave = Promise.resolve();

/** Saves take turns, or the second would mistake the first for someone else's change. */
export function inTurn(job: () => Promise<void>): void {
  lastSave = lastSave.then(job);
}

export const latestTurn = (): Promise<void> => lastSave;

export function saveActiveLayer(): void {
  const { activeId } = useLayers.getState().profile;
  inTurn(() => save(activeId));
}
