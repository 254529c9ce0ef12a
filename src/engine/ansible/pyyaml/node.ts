import { visit } from "../../../core/budget.ts";
import type { ValuePath } from "../../../core/diagnostic.ts";
import { memoized } from "../../../core/memoized.ts";
import { pathStep } from "../../jinja/access.ts";
import { hasJinja } from "../../jinja/syntax/settings.ts";
import { Dict, PythonObject, type Value } from "../../jinja/values.ts";

/** The value of a `!vault` scalar is its cipher text. Neither that nor an `!unsafe` one is a template. */
export type YamlNode =
  | { kind: "scalar"; value: Value; line: number; isUnsafe: boolean; isVault: boolean }
  | { kind: "list"; items: YamlNode[] }
  | { kind: "map"; entries: YamlEntry[] };

export interface YamlEntry {
  key: Value;
  line: number;
  node: YamlNode;
}

export function childrenOf(node: YamlNode): [string | number, YamlNode][] {
  if (node.kind === "map") return node.entries.map((entry) => [pathStep(entry.key), entry.node]);
  return node.kind === "list" ? [...node.items.entries()] : [];
}

const entriesOf = memoized(
  (map: YamlNode & { kind: "map" }) => new Map(map.entries.map((entry) => [pathStep(entry.key), entry])),
);

export function childAt(
  node: YamlNode | undefined,
  key: string | number,
): { node: YamlNode; line?: number } | undefined {
  if (node?.kind === "map") return entriesOf(node).get(key);
  const item = node?.kind === "list" && typeof key === "number" ? node.items.at(key) : undefined;
  return (
    item && {
      node: item,
      line: item.kind === "scalar" ? item.line : item.kind === "map" ? item.entries[0]?.line : undefined,
    }
  );
}

export const nodeAt = (root: YamlNode, keys: ValuePath): YamlNode | undefined =>
  keys.reduce<YamlNode | undefined>((node, key) => childAt(node, key)?.node, root);

export const isTemplate = (node: YamlNode & { kind: "scalar" }): node is typeof node & { value: string } =>
  typeof node.value === "string" && !node.isUnsafe && hasJinja(node.value);

const isSameScalar = (a: Value, b: Value): boolean =>
  a instanceof PythonObject && b instanceof PythonObject ? a.repr() === b.repr() : Object.is(a, b);

/** Whether no template could tell the two apart. */
export function isSameNode(a: YamlNode | undefined, b: YamlNode | undefined, depth = 0): boolean {
  if (a === b) return true;
  visit(depth);
  const isSame = (own: YamlNode, other: YamlNode) => isSameNode(own, other, depth + 1);
  if (a?.kind === "scalar" && b?.kind === "scalar")
    return isSameScalar(a.value, b.value) && isTemplate(a) === isTemplate(b) && a.isVault === b.isVault;
  if (a?.kind === "list" && b?.kind === "list")
    return a.items.length === b.items.length && a.items.every((item, at) => isSame(item, b.items[at]!));
  if (a?.kind !== "map" || b?.kind !== "map" || a.entries.length !== b.entries.length) return false;
  return a.entries.every(
    ({ key, node }, at) => isSameScalar(key, b.entries[at]!.key) && isSame(node, b.entries[at]!.node),
  );
}

export function valueOf(node: YamlNode, depth = 0): Value {
  if (node.kind === "scalar") return node.value;
  visit(depth);
  if (node.kind === "list") return node.items.map((item) => valueOf(item, depth + 1));
  return new Dict(node.entries.map((entry) => [entry.key, valueOf(entry.node, depth + 1)]));
}
