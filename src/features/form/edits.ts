import type { ValuePath } from "../../core/diagnostic.ts";
import { editValues } from "../../fields/edit.ts";
import { assign, reset, stack } from "../../fields/merge.ts";
import { pathName } from "../../fields/path.ts";
import { readValuesFile } from "../../fields/read.ts";
import { EMPTY_MAP, isMap, type Value } from "../../fields/value.ts";
import { activeText, useLayers } from "../../state/layers.ts";

type Change = (inherited: Value | undefined, own: Value) => Value | undefined;

/**
 * Each keystroke in a field is applied to the text from before the first. So a value that passes through its default,
 * or needs quotes for a moment, keeps its place, its comment and its style.
 */
let typing: { run: string; before: string; after: string } | undefined;

/** False if the file is left as it was, because the change could not be written into it. */
function change(defaults: Value, compute: Change, run?: string): boolean {
  const state = useLayers.getState();
  const current = activeText(state);
  const before = typing && typing.run === run && typing.after === current ? typing.before : current;
  const own = readValuesFile(before).value;
  if (!own) return false;
  const lower = state.layers.slice(0, state.active).map(({ text }) => readValuesFile(text).value);
  const wanted = compute(stack(defaults, lower), own);
  const after = editValues(before, isMap(wanted) ? wanted : EMPTY_MAP);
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

export function endTyping(): void {
  typing = undefined;
  useLayers.getState().endRun();
}
