import type { ValuePath } from "../core/diagnostic.ts";
import { editValues, entryAt } from "./edit.ts";
import { columnOf, lineEnd } from "./lines.ts";
import { merge } from "./merge.ts";
import { printScalar } from "./quoting.ts";
import { readValuesFile } from "./read.ts";
import { applySplice } from "./splice.ts";
import {
  childOf,
  EMPTY_MAP,
  isMap,
  sameValue,
  valueAt,
  withChild,
  withValueAt,
  type Value,
  type ValueMap,
} from "./value.ts";

/** Also takes out the maps that this leaves empty. */
function without(parent: Value | undefined, path: ValuePath): Value | undefined {
  const key = path[0];
  if (key === undefined) return undefined;
  const child = without(childOf(parent, key), path.slice(1));
  const rest = withChild(parent, key, typeof key === "number" ? (child ?? EMPTY_MAP) : child);
  return isMap(rest) && rest.size === 0 ? undefined : rest;
}

function withMoved(values: ValueMap, from: ValuePath, to: ValuePath, value: Value | undefined): ValueMap {
  const rest = without(values, from);
  const moved = withValueAt(rest, to, merge(valueAt(rest, to), value));
  return isMap(moved) ? moved : EMPTY_MAP;
}

function renamed(text: string, from: ValuePath, to: ValuePath): string | undefined {
  const entry = entryAt(text, from);
  if (!entry) return undefined;
  const key = printScalar(String(to.at(-1)), entry.inFlow);
  return applySplice(text, { start: entry.start, end: entry.head, text: entry.inFlow ? key : `${key}:` });
}

/** Moves a stand-in, and puts the value's own text in its place, so that its comments and its style come along. */
function transplanted(text: string, values: ValueMap, from: ValuePath, to: ValuePath): string | undefined {
  const old = entryAt(text, from);
  if (!old || old.inFlow) return undefined;
  const end = lineEnd(text, old.value().end());
  const bare = applySplice(text, { start: old.head, end, text: " 0" });
  const moved = editValues(bare, withMoved(values, from, to, 0));
  const home = moved === undefined ? undefined : entryAt(moved, to);
  if (moved === undefined || !home || home.inFlow) return undefined;
  const oldIndent = new RegExp(`\\n {0,${columnOf(text, old.start)}}(?=[^\\r\\n])`, "g");
  const source = text.slice(old.head, end).replace(oldIndent, `\n${" ".repeat(columnOf(moved, home.start))}`);
  return applySplice(moved, { start: home.head, end: home.value().end(), text: source });
}

/** The file with the value at `from` merged over whatever is at `to`, or undefined if it cannot be written. */
export function moveKey(text: string, from: ValuePath, to: ValuePath): string | undefined {
  const values = readValuesFile(text).value;
  const value = valueAt(values, from);
  if (!values || value === undefined) return undefined;
  const wanted = withMoved(values, from, to, value);
  const ifRight = (edited: string | undefined) =>
    edited !== undefined && sameValue(readValuesFile(edited).value, wanted) ? edited : undefined;
  const inPlace = valueAt(values, to) === undefined ? ifRight(renamed(text, from, to)) : undefined;
  return inPlace ?? ifRight(transplanted(text, values, from, to)) ?? editValues(text, wanted);
}
