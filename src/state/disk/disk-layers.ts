// What happens to the user's values files when they change on disk.
import type { ServedLayer } from "../../sources/served-protocol.ts";
import { currentConventions } from "../chart/conventions.ts";
import { replaceFileText, useLayers } from "../values/layers.ts";
import { updateCopy, useCopies } from "./saving.ts";

const boundCopies = () =>
  [...useCopies.getState().copies].flatMap(([id, { binding, ...copy }]) => (binding ? [{ id, binding, ...copy }] : []));

export const seenLayers = (): [id: string, version: string][] =>
  boundCopies().map(({ binding, newer }) => [binding.file.id, (newer ?? binding).file.version]);

/** Taking the disk's is a step that can be undone. */
export function settleLayer(id: number, winner: "page" | "disk"): void {
  const { binding, newer } = useCopies.getState().copies.get(id)!;
  const { text, encoding, file } = newer!;
  updateCopy(id, { text, encoding, binding: { ...binding!, file }, newer: undefined });
  if (winner === "disk") replaceFileText(id, text);
}

/** A file without edits takes the new text. One with edits keeps them, until the user settles it. */
export function followLayers(changed: readonly ServedLayer[]): void {
  for (const { id, binding, text: opened } of boundCopies()) {
    const newer = changed.find(({ file }) => file.id === binding.file.id);
    if (!newer) continue;
    const text = useLayers.getState().files.find((file) => file.id === id)?.text ?? opened;
    updateCopy(id, { newer });
    if (text === opened || text === newer.text) settleLayer(id, "disk");
    else if (newer.text === opened) settleLayer(id, "page");
  }
}

/** Where a layer stands in for a file of the chart, as with plain manifests, it follows that file until it is edited. */
export function followWholeLayer(before: Uint8Array | undefined, after: Uint8Array | undefined): void {
  if (currentConventions().merging !== "whole" || !before || !after) return;
  const [old, text] = [new TextDecoder().decode(before), new TextDecoder().decode(after)];
  for (const { id } of useLayers.getState().files.filter((file) => file.text === old)) {
    updateCopy(id, { text });
    replaceFileText(id, text);
  }
}
