import type { ValuePath } from "../../core/diagnostic.ts";
import { exampleValue } from "../../fields/example.ts";
import { merge } from "../../fields/merge.ts";
import type { FormNode } from "../../fields/nodes.ts";
import { isList, sameValue, sizeOf } from "../../fields/value.ts";
import type { FormActions } from "./context.ts";

/** The chart's top-level keys mean nothing under another name. */
export const canBeNamed = ({ path, value, chartDefault, inherited, setBy }: FormNode): boolean =>
  typeof path.at(-1) === "string" &&
  value !== null &&
  (inherited !== undefined || setBy !== undefined) &&
  (path.length > 1 || chartDefault === undefined);

/** What moves the nearest list item around `path` by one place. Undefined if it cannot go that way. */
export function itemMove(actions: FormActions, path: ValuePath, step: 1 | -1): (() => void) | undefined {
  const depth = path.findLastIndex((key) => typeof key === "number");
  const index = path[depth];
  if (typeof index !== "number") return undefined;
  const list = path.slice(0, depth);
  const to = index + step;
  if (to < 0 || to >= sizeOf(actions.read(list))) return undefined;
  return () => {
    actions.swap(list, Math.min(index, to));
    actions.focus(path.with(depth, to));
  };
}

export function duplicateItem(actions: FormActions, { path, value }: FormNode, index: number): void {
  const listPath = path.slice(0, -1);
  const list = actions.read(listPath);
  if (!isList(list)) return;
  actions.set(listPath, list.toSpliced(index + 1, 0, value));
  actions.focus([...listPath, index + 1]);
}

/** What inserts the chart's example, if it has one that is not in place. A list or a map keeps what it has. */
export function exampleInsertion(actions: FormActions, node: FormNode): (() => void) | undefined {
  const example = exampleValue(node);
  if (example === undefined) return undefined;
  const current = actions.read(node.path);
  const next =
    isList(current) && isList(example)
      ? [...current, ...example.filter((item) => !current.some((own) => sameValue(own, item)))]
      : sizeOf(current) > 0
        ? merge(example, current)
        : example;
  if (sameValue(next, current)) return undefined;
  return () => {
    actions.set(node.path, next);
    actions.setView(node, "open");
    actions.focus(node.path);
  };
}
