import { useMemo, useReducer } from "react";
import type { ValuePath } from "../../core/diagnostic.ts";
import { nodesAlong, resolveNodes, type FormNode } from "../../fields/nodes.ts";
import { namesAlong } from "../../fields/path.ts";
import { searchNodes } from "../../fields/search.ts";
import type { FieldTree } from "../../fields/tree.ts";
import { useLayers } from "../../state/layers.ts";
import { useView } from "../../state/view.ts";
import { foldingFor, listRows, newKeyRow, type Row, type View } from "./rows.ts";

export type Filter = "all" | "changed";

/** What the user has done to the form that is no part of their values. */
export interface FormView {
  query: string;
  filter: Filter;
  /** The folds of the whole form, which outlast a search. */
  views: ReadonlyMap<string, View>;
  /** The folds of the current search or filter. */
  narrowViews: ReadonlyMap<string, View>;
  /** Edited under the current filter. They stay in sight even once they are back at their defaults. */
  touched: ReadonlySet<string>;
  adding: string | undefined;
  /** A new object for each request. */
  focus: { path: ValuePath } | undefined;
}

type ViewEvent =
  | { type: "narrow"; query?: string; filter?: Filter }
  | { type: "view"; name: string; view: View | undefined }
  | { type: "touch"; path: ValuePath }
  | { type: "add"; name: string | undefined }
  | { type: "focus"; path: ValuePath };

const UNNARROWED = { narrowViews: new Map(), touched: new Set<string>(), adding: undefined, focus: undefined };
const INITIAL: FormView = { query: "", filter: "all", views: new Map(), ...UNNARROWED };

const isNarrowed = ({ query, filter }: FormView): boolean => query.trim() !== "" || filter !== "all";

function withViews(state: FormView, names: readonly string[], view: View | undefined): FormView {
  const slot = isNarrowed(state) ? "narrowViews" : "views";
  const views = new Map(state[slot]);
  for (const name of names) {
    if (view) views.set(name, view);
    else views.delete(name);
  }
  return { ...state, [slot]: views };
}

function reduce(state: FormView, event: ViewEvent): FormView {
  switch (event.type) {
    case "narrow":
      return { ...state, ...UNNARROWED, query: event.query ?? state.query, filter: event.filter ?? state.filter };
    case "view":
      return withViews(state, [event.name], event.view);
    case "touch": {
      const names = namesAlong(event.path);
      if (state.filter === "all" || names.every((name) => state.touched.has(name))) return state;
      return { ...state, touched: new Set([...state.touched, ...names]) };
    }
    case "add":
      return { ...state, adding: event.name };
    case "focus":
      return { ...state, focus: { path: event.path } };
  }
}

export const useFormView = () => useReducer(reduce, INITIAL);

export function useRows(tree: FieldTree, root: FormNode, state: FormView): Row[] {
  const { query, filter, views, narrowViews, touched, adding } = state;
  const narrowed = isNarrowed(state);
  const folding = useMemo(() => foldingFor(resolveNodes(tree, [], 0)), [tree]);
  const isInSight = useView((view) => view.valuesTab === "form");
  const search = useMemo(() => createSearch(query), [query]);

  return useMemo(() => {
    const isShown = (node: FormNode) => filter === "all" || node.changes > 0 || touched.has(node.name);
    if (!narrowed) {
      const rows = listRows(root.children, { views, startsOpen: folding, isShown, adding });
      return [...rows, newKeyRow(root, 0)];
    }
    if (!search) return listRows(root.children, { views: narrowViews, startsOpen: () => true, isShown, adding });
    const matches = search(root, isInSight);
    const startsOpen = (node: FormNode, depth: number) =>
      depth === 0
        ? node.name === query.trim() || matches.length === 1 || (node.edited && !node.inherited)
        : folding(node, depth);
    return listRows(matches, { views: narrowViews, startsOpen, isShown, adding });
  }, [root, search, isInSight, folding, narrowed, query, filter, views, narrowViews, touched, adding]);
}

/**
 * The matches of a query keep their first order, so that none moves or vanishes while its value is being typed.
 * New ones join at the end, once typing is over and the form is in sight.
 */
function createSearch(query: string): ((root: FormNode, isInSight: boolean) => FormNode[]) | undefined {
  if (query.trim() === "") return undefined;
  let paths: ValuePath[] = [];
  return (root, isInSight) => {
    const kept = paths.flatMap((path) => nodesAlong(root, path)[path.length - 1] ?? []);
    const isTyping = useLayers.getState().run !== undefined;
    if (!isInSight || (isTyping && kept.length > 0)) return kept;
    const matches = [...new Set([...kept, ...searchNodes(root, query)])];
    paths = matches.map(({ path }) => path);
    return matches;
  };
}
