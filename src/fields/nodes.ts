import type { ValuePath } from "../core/diagnostic.ts";
import { memoized } from "../core/memoized.ts";
import { isReplaced, stack, unhidden } from "./merge.ts";
import { childName } from "./path.ts";
import { childShape, type Shape } from "./shape.ts";
import type { Field, FieldTree } from "./tree.ts";
import { childOf, EMPTY_MAP, isList, isMap, sameValue, sizeOf, type Key, type Value } from "./value.ts";

/** One value of the form: what the chart and each of the user's layers say about it. */
export interface FormNode {
  /** Its dotted path. */
  name: string;
  path: ValuePath;
  field: Field | undefined;
  shape: Shape | undefined;
  /** For the `value` of a pair of `name` and `value`, as an env var is, that name. */
  pairName: string | undefined;
  /** What the templates get. Null stands for deleted too. */
  value: Value;
  chartDefault: Value | undefined;
  /** What it would be without the active layer and those above it. */
  inherited: Value | undefined;
  layers: readonly (Value | undefined)[];
  /** It comes whole from one layer, so a null in it deletes nothing. */
  isWhole: boolean;
  /** Its parent comes whole from one layer, as a list does, so it can be removed without a null. */
  isInWhole: boolean;
  /** The highest layer that sets it. */
  setBy: number | undefined;
  /** The active layer changes it. */
  edited: boolean;
  /** How many values the layers change, here and below. */
  changes: number;
  children: readonly FormNode[];
}

type Place = Pick<FormNode, "name" | "path" | "shape" | "pairName" | "chartDefault" | "inherited" | "layers">;

/** A declared key keeps its place when it is set. */
function keysOf(value: Value, chartDefault: Value | undefined, unsetKeys: readonly string[] | undefined): Key[] {
  if (!isMap(value) || !unsetKeys) return isMap(value) || isList(value) ? [...value.keys()] : [];
  const keys = [...value.keys()];
  return [...new Set([...keys.filter((key) => childOf(chartDefault, key) !== undefined), ...unsetKeys, ...keys])];
}

/**
 * The form's values, with `layers` over the chart's defaults. `previous` is the last result for the same tree and
 * active layer: a node that has not changed since is the same object.
 */
export function resolveNodes(tree: FieldTree, layers: readonly Value[], active: number, previous?: FormNode): FormNode {
  const { merging } = tree;
  function resolve(place: Place, value: Value, old: FormNode | undefined): FormNode {
    if (old && sameValue(old.value, value) && samePlace(old, place)) return old;
    const top = place.layers.findLastIndex((layer) => layer !== undefined);
    const isWhole = isReplaced(place.path, merging);
    const visible = isWhole
      ? place.layers.map((layer, at) => (at === top ? layer : undefined))
      : unhidden(place.layers);
    const field = tree.fields.get(place.name);
    const children = keysOf(value, place.chartDefault, field?.unsetKeys).map((key, index) => {
      const was = old && childNode(old, key, index);
      const child = {
        name: was?.name ?? childName(place.name, key),
        path: was?.path ?? [...place.path, key],
        shape: childShape(place.shape, key),
        pairName: key === "value" ? nameIn(value) : undefined,
        chartDefault: childOf(place.chartDefault, key),
        inherited: childOf(place.inherited, key),
        layers: visible.map((layer) => childOf(layer, key)),
      };
      const own = childOf(value, key);
      const unset = own === undefined && tree.fields.get(child.name)?.unsetKeys ? EMPTY_MAP : null;
      return resolve(child, own ?? unset, was);
    });

    const own = place.layers[active];
    const edited =
      own !== undefined && !sameValue(isWhole ? own : stack(place.inherited, [own], merging), place.inherited);
    const below = children.reduce((sum, child) => sum + child.changes, 0);
    const changed = edited || (top >= 0 && !sameValue(value, place.chartDefault));
    return {
      name: place.name,
      path: place.path,
      shape: place.shape,
      pairName: place.pairName,
      chartDefault: place.chartDefault,
      inherited: place.inherited,
      layers: place.layers,
      field,
      value,
      isWhole,
      isInWhole: isInList(place) || isReplaced(place.path.slice(0, -1), merging),
      setBy: top < 0 ? undefined : top,
      edited,
      changes: below || Number(changed),
      children,
    };
  }
  const inherited = stack(tree.defaults, layers.slice(0, active), merging);
  const given = layers.map((layer) => (merging === "whole" && sizeOf(layer) === 0 ? undefined : layer));
  const root = {
    name: "",
    path: [],
    shape: tree.shape,
    pairName: undefined,
    chartDefault: tree.defaults,
    inherited,
    layers: given,
  };
  return resolve(root, stack(tree.defaults, layers, merging) ?? null, previous);
}

export const isInList = ({ path }: Pick<FormNode, "path">): boolean => path.some((key) => typeof key === "number");

/** The chart's defaults alone. It can be the `previous` of any layers. */
export const defaultNodes = memoized((tree: FieldTree): FormNode => resolveNodes(tree, [], 0));

function nameIn(pair: Value): string | undefined {
  const name = childOf(pair, "name");
  return typeof name === "string" ? name : undefined;
}

const samePlace = (old: Place, next: Place): boolean =>
  old.pairName === next.pairName &&
  sameValue(old.inherited, next.inherited) &&
  old.layers.length <= next.layers.length &&
  next.layers.every((layer, index) => sameValue(layer, old.layers[index]));

const childrenByKey = memoized(({ children }: FormNode) => new Map(children.map((node) => [node.path.at(-1), node])));

function childNode(parent: FormNode, key: Key, likelyIndex = 0): FormNode | undefined {
  const likely = parent.children[likelyIndex];
  return !likely || likely.path.at(-1) !== key ? childrenByKey(parent).get(key) : likely;
}

/** The nodes along a path, as far as it exists, without the root. */
export function nodesAlong(root: FormNode, path: ValuePath): FormNode[] {
  const nodes: FormNode[] = [];
  for (const key of path) {
    const child = childNode(nodes.at(-1) ?? root, key);
    if (!child) break;
    nodes.push(child);
  }
  return nodes;
}
