import type { FormNode } from "../../fields/nodes.ts";
import { namesAlong } from "../../fields/path.ts";
import { switchOf } from "./folding.ts";
import type { Shortlist } from "./groups.ts";

/** How the user has asked to see a node: its entries, nothing of them, or as YAML. */
export type View = "open" | "closed" | "yaml";

export interface Row {
  /** A value's row has its name, which never starts or ends with a dot. */
  key: string;
  /**
   * A `new-key` row asks for a key to add to `node`. A `pointer` stands in for a value that a group has taken, since
   * each has only one control. A `part` heads the shortlist or the rest, and a `group` heads some of the shortlist.
   */
  kind: "value" | "new-key" | "pointer" | "part" | "group";
  node: FormNode;
  depth: number;
  view: View;
  /** Of a heading, or of the group that has the value. */
  title?: string;
}

interface RowOptions {
  views: ReadonlyMap<string, View>;
  /** For a node that is not in `views`. */
  startsOpen: (node: FormNode, depth: number) => boolean;
  leadsWithSwitches?: boolean;
  isShown: (node: FormNode) => boolean;
  /** The map that is being given a new key. */
  adding: string | undefined;
}

export const SHORTLIST_KEY = ".shortlist";

export const newKeyRowKey = (parent: string): string => `${parent}.`;

const newKeyRow = (node: FormNode, depth: number): Row => ({
  key: newKeyRowKey(node.name),
  kind: "new-key",
  node,
  depth,
  view: "closed",
});

function createLister(options: RowOptions) {
  const rows: Row[] = [];
  const listed = new Map<FormNode, string | undefined>();
  const list = (node: FormNode, depth: number, title?: string) => {
    if (!options.isShown(node)) return;
    if (listed.has(node)) {
      const group = listed.get(node);
      if (group !== undefined && title === undefined)
        rows.push({ key: `.pointer ${node.name}`, kind: "pointer", node, depth, view: "closed", title: group });
      return;
    }
    listed.set(node, title);
    const view = options.views.get(node.name) ?? (options.startsOpen(node, depth) ? "open" : "closed");
    rows.push({ key: node.name, kind: "value", node, depth, view, title });
    const toggle = options.leadsWithSwitches ? switchOf(node) : undefined;
    if (toggle && (view === "open" || (view === "closed" && !toggle.value && !listed.has(toggle))))
      list(toggle, depth + 1, title);
    if (view === "open") for (const child of node.children) if (child !== toggle) list(child, depth + 1, title);
    if (options.adding === node.name) rows.push(newKeyRow(node, depth + 1));
  };
  return { rows, list };
}

/** The rows of `tops` and of what is unfolded below them. A search can reach a node twice; it shows the first time. */
export function listRows(tops: readonly FormNode[], options: RowOptions): Row[] {
  const { rows, list } = createLister(options);
  const unfolded = new Set<string>();
  for (const top of tops) {
    if (unfolded.size > 0 && namesAlong(top.path).some((name) => unfolded.has(name))) continue;
    const index = rows.length;
    list(top, 0);
    if (top.children.length > 0 && (rows[index]?.view ?? "closed") !== "closed") unfolded.add(top.name);
  }
  return rows;
}

/** The shortlist, then every value in the chart's order. Folding the shortlist gives its values back to their sections. */
export function listWholeForm(root: FormNode, shortlist: Shortlist, options: RowOptions): Row[] {
  const { rows, list } = createLister(options);
  const heading = (kind: Row["kind"], key: string, title: string, view: View = "open") =>
    rows.push({ key, kind, node: root, depth: 0, view, title });

  if (shortlist.groups.some(({ nodes }) => nodes.length > 0)) {
    const view = options.views.get(SHORTLIST_KEY) ?? "open";
    heading("part", SHORTLIST_KEY, shortlist.title, view);
    for (const [index, { title, nodes }] of view === "open" ? shortlist.groups.entries() : []) {
      const length = heading("group", `.group ${index}`, title);
      for (const node of nodes) list(node, 0, title);
      if (rows.length === length) rows.pop();
    }
    heading("part", ".all", "All values");
  }
  for (const node of root.children) list(node, 0);
  if (!root.isWhole) rows.push(newKeyRow(root, 0));
  return rows;
}
