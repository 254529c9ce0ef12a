import type { ValuePath } from "../core/diagnostic.ts";
import type { ValueChange } from "../engine/usage.ts";
import { editReadPart, editValues } from "../fields/edit.ts";
import { assign, reset, stack } from "../fields/merge.ts";
import { moveKey } from "../fields/move.ts";
import { pathName } from "../fields/path.ts";
import { readValuesFile } from "../fields/read.ts";
import { EMPTY_MAP, fromJson, isMap, valueAt, type Value, type ValueMap } from "../fields/value.ts";
import { activeText, useLayers } from "./layers.ts";
import { notify } from "./notice.ts";
import { useSettings } from "./settings.ts";

type Change = (inherited: Value | undefined, own: Value) => Value | undefined;

/**
 * Each keystroke in a field is applied to the text from before the first. So a value that passes through its default,
 * or needs quotes for a moment, keeps its place, its comment and its style.
 */
let typing: { run: string; before: string; after: string } | undefined;

/** As the chosen Helm reads it. */
export const valuesIn = (text: string): ValueMap | undefined =>
  readValuesFile(text, useSettings.getState().helmVersion).value;

const edited = (text: string, edit: (part: string) => string | undefined): string | undefined =>
  editReadPart(text, useSettings.getState().helmVersion, edit);

/** False if the file is left as it was, because the change could not be written into it. */
function change(defaults: Value, compute: Change, run?: string): boolean {
  const state = useLayers.getState();
  const current = activeText(state);
  const before = typing && typing.run === run && typing.after === current ? typing.before : current;
  const own = valuesIn(before);
  if (!own) return false;
  const lower = state.layers.slice(0, state.active).map(({ text }) => valuesIn(text));
  const wanted = compute(stack(defaults, lower), own);
  const after = edited(before, (part) => editValues(part, isMap(wanted) ? wanted : EMPTY_MAP));
  if (after === undefined) return false;
  typing = run === undefined ? undefined : { run, before, after };
  state.setText(after, run);
  return true;
}

export const setValue = (defaults: Value, path: ValuePath, value: Value | undefined, isTyped: boolean): boolean =>
  change(
    defaults,
    (inherited, own) => assign(inherited, own, path, value),
    isTyped ? `form ${pathName(path)}` : undefined,
  );

export const resetValue = (defaults: Value, path: ValuePath): boolean =>
  change(defaults, (inherited, own) => reset(inherited, own, path));

const reportRefusal = () =>
  notify("danger", "Nothing was changed. This part of the file must be edited in the YAML tab.");

/** One undo step. Where a later file sets one of the values, only that file can change it. */
export function applyChanges(defaults: Value, changes: readonly ValueChange[]): void {
  const { layers, active, select } = useLayers.getState();
  const setsOne = (text: string) => changes.some(({ path }) => valueAt(valuesIn(text), path) !== undefined);
  select(
    Math.max(
      active,
      layers.findLastIndex(({ text }) => setsOne(text)),
    ),
  );
  const isWritten = change(defaults, (inherited, own) =>
    changes.reduce((layer, { path, value }) => assign(inherited, layer, path, fromJson(value)) ?? EMPTY_MAP, own),
  );
  if (!isWritten) reportRefusal();
}

export interface KeyMove {
  layer: number;
  from: ValuePath;
  to: ValuePath;
}

/** One undo step. */
export function applyMove({ layer, from, to }: KeyMove): void {
  const { layers, select, setText } = useLayers.getState();
  const after = edited(layers[layer]?.text ?? "", (part) => moveKey(part, from, to));
  if (after === undefined) return reportRefusal();
  select(layer);
  setText(after);
}

export function endTyping(): void {
  typing = undefined;
  useLayers.getState().endRun();
}
