import { isInList, type FormNode } from "../../fields/nodes.ts";
import { startsWith } from "../../fields/path.ts";

/** How the user has asked to see a node: its entries, nothing of them, or as YAML. */
export type View = "open" | "closed" | "yaml";

export interface Row {
  key: string;
  /** A `new-key` row asks for a key to add to `node`. */
  kind: "value" | "new-key";
  node: FormNode;
  depth: number;
  view: View;
}

interface RowOptions {
  views: ReadonlyMap<string, View>;
  /** For a node that is not in `views`. */
  startsOpen: (node: FormNode, depth: number) => boolean;
  isShown: (node: FormNode) => boolean;
  /** The map that is being given a new key. */
  adding: string | undefined;
}

export const newKeyRow = (node: FormNode, depth: number): Row => ({
  key: `${node.name}.`,
  kind: "new-key",
  node,
  depth,
  view: "closed",
});

/** The rows of `tops` and of what is unfolded below them. A search can reach a node twice; it shows the first time. */
export function listRows(tops: readonly FormNode[], options: RowOptions): Row[] {
  const rows: Row[] = [];
  const listed = new Set<FormNode>();
  const list = (node: FormNode, depth: number) => {
    if (listed.has(node) || !options.isShown(node)) return;
    listed.add(node);
    const view = options.views.get(node.name) ?? (options.startsOpen(node, depth) ? "open" : "closed");
    rows.push({ key: node.name, kind: "value", node, depth, view });
    if (view === "open") for (const child of node.children) list(child, depth + 1);
    if (options.adding === node.name) rows.push(newKeyRow(node, depth + 1));
  };
  const unfolded: FormNode[] = [];
  for (const top of tops) {
    if (unfolded.some(({ path }) => startsWith(top.path, path))) continue;
    const index = rows.length;
    list(top, 0);
    if (top.children.length > 0 && (rows[index]?.view ?? "closed") !== "closed") unfolded.push(top);
  }
  return rows;
}

const SMALL_CHART = 150;
const SMALL_SECTION = 8;

const countValues = (node: FormNode): number =>
  node.children.reduce((sum, child) => sum + (countValues(child) || 1), 0);

/** A small chart starts unfolded. A large one starts as an outline, and shows its small sections whole. */
export function foldingFor(defaults: FormNode): RowOptions["startsOpen"] {
  if (countValues(defaults) <= SMALL_CHART) return () => true;
  const large = new Set<string>();
  const measure = (node: FormNode, _: number, siblings: readonly FormNode[]) => {
    if (node.children.length === 0) return;
    if (siblings.length > 1 && (node.path.length === 1 || countValues(node) > SMALL_SECTION)) large.add(node.name);
    if (!isInList(node)) node.children.forEach(measure);
  };
  defaults.children.forEach(measure);
  return (node) => !large.has(node.name);
}
