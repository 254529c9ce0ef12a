import type { ValuePath } from "../../core/diagnostic.ts";
import type { ValueChange } from "../../engine/usage.ts";
import { copiedUp } from "../../fields/copy-up.ts";
import { editLayer, moveInLayer, type PartEdit } from "../../fields/edit-layer.ts";
import { assign, isReplaced, reset, stack, withoutDeleted } from "../../fields/merge.ts";
import { moveKey } from "../../fields/move.ts";
import { pathName } from "../../fields/path.ts";
import { readValuesFile } from "../../fields/read.ts";
import { swapWithNext } from "../../fields/swap.ts";
import {
  EMPTY_MAP,
  fromJson,
  isCollection,
  isList,
  isMap,
  sameValue,
  valueAt,
  type Value,
  type ValueMap,
} from "../../fields/value.ts";
import { useChart } from "../chart/chart.ts";
import { currentConventions, currentReading } from "../chart/conventions.ts";
import { activeText, useLayers } from "./layers.ts";
import { notify } from "../notice.ts";

type Change = (inherited: Value | undefined, own: Value) => Value | undefined;

/**
 * Each keystroke in a field is applied to the text from before the first. So a value that passes through its default,
 * or needs quotes for a moment, keeps its place, its comment and its style.
 */
let typing: { run: string; before: string; after: string } | undefined;

/** As the open chart's dialect reads it. */
export const valuesIn = (text: string): ValueMap | undefined => readValuesFile(text, currentReading()).value;

const merging = () => currentConventions().merging;

function inheritedOver(defaults: Value): Value | undefined {
  const { layers, active } = useLayers.getState();
  return stack(
    defaults,
    layers.slice(0, active).map(({ text }) => valuesIn(text)),
    merging(),
  );
}

/** Where a layer replaces a variable whole, the first edit inside one starts from its text in the layer below. */
function withCopies(part: string, own: ValueMap, wanted: Value | undefined): string {
  if (merging() !== "top-level" || !isMap(wanted)) return part;
  const keys = [...wanted].flatMap(([key, value]) =>
    isCollection(value) && !sameValue(own.get(key), value) ? key : [],
  );
  const { layers, active } = useLayers.getState();
  const below = [...layers.slice(0, active).reverse(), ...(useChart.getState().chart?.description.defaults ?? [])];
  return copiedUp(
    part,
    keys,
    below.map(({ text }) => text),
  );
}

interface ChangeOptions {
  run?: string;
  rearrange?: PartEdit;
}

/** False if the file is left as it was, because the change could not be written into it. */
function change(defaults: Value, compute: Change, { run, rearrange }: ChangeOptions = {}): boolean {
  const state = useLayers.getState();
  const current = activeText(state);
  const before = typing && typing.run === run && typing.after === current ? typing.before : current;
  const own = valuesIn(before);
  if (!own) return false;
  const wanted = compute(inheritedOver(defaults), own);
  const prepare: PartEdit = (part, within) => {
    const copied = withCopies(part, own, wanted);
    return rearrange?.(copied, within) ?? (copied === part ? undefined : copied);
  };
  const after = editLayer(before, isMap(wanted) ? wanted : EMPTY_MAP, currentReading(), prepare);
  if (after === undefined) return false;
  typing = run === undefined ? undefined : { run, before, after };
  state.setText(after, run);
  return true;
}

export const setValue = (defaults: Value, path: ValuePath, value: Value | undefined, isTyped: boolean): boolean =>
  change(defaults, (inherited, own) => assign(inherited, own, path, value, merging()), {
    run: isTyped ? `form ${pathName(path)}` : undefined,
  });

export const resetValue = (defaults: Value, path: ValuePath): boolean =>
  change(defaults, (inherited, own) => reset(inherited, own, path, merging()));

/** As the active layer leaves it, without what higher ones say. */
export const currentValue = (defaults: Value, path: ValuePath): Value | undefined =>
  valueAt(stack(inheritedOver(defaults), [valuesIn(activeText(useLayers.getState()))], merging()), path);

/** A new key has no defaults to merge with, so it gets all that the old one comes to. */
function copyOf(defaults: Value, path: ValuePath): Value {
  return withoutDeleted(
    currentValue(defaults, path) ?? null,
    isReplaced(path, merging()) ? undefined : valueAt(defaults, path),
  );
}

export const duplicateKey = (defaults: Value, path: ValuePath, key: string): boolean =>
  setValue(defaults, path.with(-1, key), copyOf(defaults, path), false);

/** Where a lower layer has the old key, it gets a null. */
export function renameKey(defaults: Value, path: ValuePath, key: string): boolean {
  const to = path.with(-1, key);
  const copy = copyOf(defaults, path);
  return change(
    defaults,
    (inherited, own) =>
      assign(inherited, assign(inherited, own, to, copy, merging()) ?? EMPTY_MAP, path, undefined, merging()),
    { rearrange: (part, within) => moveKey(part, within(path), within(to)) },
  );
}

/** Swaps the item at `index` with the next. */
export function swapItems(defaults: Value, path: ValuePath, index: number): boolean {
  const list = currentValue(defaults, path);
  if (!isList(list)) return false;
  const swapped = list.toSpliced(index, 2, ...list.slice(index, index + 2).reverse());
  return change(defaults, (inherited, own) => assign(inherited, own, path, swapped, merging()), {
    rearrange: (part, within) => swapWithNext(part, within(path), index),
  });
}

const reportRefusal = () =>
  notify("danger", "Nothing was changed. This part of the file must be edited in the YAML tab.");

/** A layer that has this much of a path decides on the value at its end. */
const decidingPart = (path: ValuePath): ValuePath => (merging() === "deep" ? path : path.slice(0, 1));

/** One undo step. Where a later file sets one of the values, only that file can change it. */
export function applyValues(defaults: Value, changes: readonly { path: ValuePath; value: Value | undefined }[]): void {
  const { layers, active, select } = useLayers.getState();
  const setsOne = (text: string) =>
    changes.some(({ path }) => valueAt(valuesIn(text), decidingPart(path)) !== undefined);
  select(
    Math.max(
      active,
      layers.findLastIndex(({ text }) => setsOne(text)),
    ),
  );
  const isWritten = change(defaults, (inherited, own) =>
    changes.reduce((layer, { path, value }) => assign(inherited, layer, path, value, merging()) ?? EMPTY_MAP, own),
  );
  if (!isWritten) reportRefusal();
}

export const applyChanges = (defaults: Value, changes: readonly ValueChange[]): void =>
  applyValues(
    defaults,
    changes.map(({ path, value }) => ({ path, value: fromJson(value) })),
  );

export interface KeyMove {
  layer: number;
  from: ValuePath;
  to: ValuePath;
}

/** One undo step for each file. */
export function applyMove(...moves: KeyMove[]): void {
  const { layers, select, setText } = useLayers.getState();
  const texts = new Map<number, string>();
  for (const { layer, from, to } of moves) {
    const after = moveInLayer(texts.get(layer) ?? layers[layer]?.text ?? "", from, to, currentReading());
    if (after === undefined) return reportRefusal();
    texts.set(layer, after);
  }
  for (const [layer, text] of texts) {
    select(layer);
    setText(text);
  }
}

export function endTyping(): void {
  typing = undefined;
  useLayers.getState().endRun();
}
