import { create } from "zustand";
import type { ValuesLayer } from "../engine/dialect.ts";
import type { ServedFile } from "../sources/served-protocol.ts";
import { saveServed } from "../sources/served.ts";
import type { Encoding } from "../sources/values-text.ts";
import { useLayers } from "./layers.ts";
import { messageOf, notify } from "./notice.ts";
import { confirmLoss } from "./question.ts";
import { changedSettings } from "./settings.ts";

/** A values file that the command was given, and lets this page write. */
export interface Binding {
  token: string;
  file: ServedFile;
}

/** What exists of a layer outside this page. */
interface Copy {
  /** As opened or last saved. */
  text: string;
  downloadedText?: string;
  encoding?: Encoding;
  binding?: Binding;
}

export type OpenedLayer = ValuesLayer & Pick<Copy, "encoding" | "binding">;

/** In the order of the layers. */
export const useCopies = create<{ copies: readonly Copy[] }>(() => ({ copies: [] }));

function updateCopy(index: number, change: Partial<Copy>): void {
  useCopies.setState(({ copies }) => ({
    copies: copies.map((copy, at) => (at === index ? { ...copy, ...change } : copy)),
  }));
}

export function openLayers(layers: readonly OpenedLayer[]): void {
  useLayers.getState().open(layers.map(({ name, text }) => ({ name, text })));
  const copies = useLayers
    .getState()
    .layers.map(({ text }, at) => ({ text, encoding: layers[at]?.encoding, binding: layers[at]?.binding }));
  useCopies.setState({ copies });
}

export function addLayer(layer: OpenedLayer): void {
  const { name, text, encoding } = layer;
  const { layers, canUndo, canRedo } = useLayers.getState();
  const [first] = useCopies.getState().copies;
  // The empty file that a chart opens with makes way, unless it has a history or a place on disk.
  if (layers.length === 1 && layers[0]?.text === "" && !canUndo && !canRedo && !first?.binding)
    return openLayers([layer]);
  useCopies.setState(({ copies }) => ({ copies: [...copies, { text, encoding }] }));
  useLayers.getState().add({ name, text });
}

export const markDownloaded = (index: number, downloadedText: string): void => updateCopy(index, { downloadedText });

/** The names of the layers whose text exists nowhere else. */
function unsavedLayers(): string[] {
  const { copies } = useCopies.getState();
  const { layers } = useLayers.getState();
  return layers
    .filter(({ text }, at) => text !== (copies[at]?.text ?? "") && text !== copies[at]?.downloadedText)
    .map(({ name }) => name);
}

/** What exists only in this page, each as a name that can follow "your changes to". */
export const unsavedWork = (): string[] => [...unsavedLayers(), ...changedSettings()];

async function save(index: number): Promise<void> {
  const layer = useLayers.getState().layers[index];
  const binding = useCopies.getState().copies[index]?.binding;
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
    if (!result.saved || useCopies.getState().copies[index]?.binding !== binding) return;
    updateCopy(index, {
      text: layer.text,
      binding: { ...binding, file: { ...binding.file, version: result.version } },
    });
    notify("success", `Saved ${layer.name}`);
  } catch (error) {
    notify("danger", `Could not save ${layer.name}. ${messageOf(error)}`);
  }
}

let lastSave = Promise.resolve();

/** Saves take turns, or the second would mistake the first for someone else's change. */
export function saveActiveLayer(): void {
  const { active } = useLayers.getState();
  lastSave = lastSave.then(() => save(active));
}
