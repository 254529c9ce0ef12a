import { useEffect, useEffectEvent, useMemo } from "react";
import type { ValuePath } from "../../core/diagnostic.ts";
import { defaultNodes, nodesAlong, type FormNode } from "../../fields/nodes.ts";
import { namesAlong } from "../../fields/path.ts";
import { pathIn, searchNodes, type Matches } from "../../fields/search.ts";
import type { Group } from "../../fields/shape.ts";
import type { FieldTree } from "../../fields/tree.ts";
import { useActivity } from "../../state/output/activity.ts";
import { useLayers } from "../../state/values/layers.ts";
import { foldingFor } from "./folding.ts";
import { authorsShortlist, essentialsShortlist, needsEssentials } from "./groups.ts";
import type { Problems } from "./problems.ts";
import { listRows, listWholeForm, type Row } from "./rows.ts";
import { useHeld } from "./useEngagement.ts";
import { isNarrowed, type Filter, type FormView } from "./useFormView.ts";

const NO_GROUPS: readonly Group[] = [];
/** The first search gathers every value's words, and the first slip cuts them up, so both are made before the user's. */
const REHEARSALS = ["e", "qzqz"];
/** Leaves the first paint alone. */
const PREPARATION_DELAY = 100;
/** A letter or two match thousands of values, and the user is still typing. */
const SHORT_QUERY = { length: 2, mostMatches: 200 };

type Test = (node: FormNode) => boolean;

/** Undefined for as long as it is not known which values are active. */
function testFor(filter: Filter, problems: Problems, isActive: ReturnType<typeof useActivity>): Test | undefined {
  switch (filter) {
    case "all":
      return () => true;
    case "changed":
      return ({ changes }) => changes > 0;
    case "active":
      return isActive && (({ path }) => isActive(path));
    case "problems":
      return ({ name, path }) => problems.above.has(name) || namesAlong(path).some((each) => problems.at.has(each));
  }
}

interface RowInputs {
  tree: FieldTree;
  root: FormNode;
  view: FormView;
  problems: Problems;
  /** Essentials that arrive now must wait, since they would move what the user is at. */
  holdsStill: boolean;
}

export function useRows({ tree, root, view, problems, holdsStill }: RowInputs) {
  const { query, filter, views, narrowViews, touched, adding } = view;
  const narrowed = isNarrowed(view);
  const { folding, offered } = useMemo(() => {
    const defaults = defaultNodes(tree);
    const isOffered = tree.groups.length === 0 && tree.essentials.length > 0 && needsEssentials(defaults);
    return { folding: foldingFor(defaults), offered: isOffered ? tree.essentials : NO_GROUPS };
  }, [tree]);
  const essentials = useHeld(offered, holdsStill && !narrowed);
  const prepare = useEffectEvent((word: string) => void searchNodes(root, word));
  useEffect(() => {
    const timers = REHEARSALS.map((word, at) => setTimeout(() => prepare(word), PREPARATION_DELAY * (at + 1)));
    return () => timers.forEach(clearTimeout);
  }, [tree]);
  const search = useMemo(() => createSearch(query), [query]);
  const matches = useMemo(() => search?.(root), [search, root]);
  const isActive = useActivity(filter === "active");
  const passes = useMemo(() => testFor(filter, problems, isActive), [filter, problems, isActive]);

  const listAll = useMemo(() => {
    const shortlist = () =>
      tree.groups.length > 0 ? authorsShortlist(tree.groups, root) : essentialsShortlist(essentials, root);
    return () => listWholeForm(root, shortlist(), { ...folding, views, isShown: () => true, adding });
  }, [tree, root, essentials, folding, views, adding]);

  const rows = useMemo((): Row[] => {
    if (!narrowed) return listAll();
    if (!passes) return [];
    const options = { views: narrowViews, isShown: (node: FormNode) => passes(node) || touched.has(node.name), adding };
    if (!matches)
      return listRows(root.children, { ...options, ...(filter === "active" ? folding : { startsOpen: () => true }) });
    const startsOpen = (node: FormNode, depth: number) =>
      depth === 0
        ? node.name === pathIn(query) || matches.nodes.length === 1 || (node.edited && !node.inherited)
        : folding.startsOpen(node);
    const most = query.trim().length <= SHORT_QUERY.length ? SHORT_QUERY.mostMatches : undefined;
    return listRows(matches.nodes.filter(options.isShown).slice(0, most), { ...options, startsOpen });
  }, [root, matches, listAll, passes, folding, narrowed, query, filter, narrowViews, touched, adding]);

  return {
    rows,
    listAll,
    isFuzzy: matches?.isFuzzy ?? false,
    awaitsActivity: !passes,
    hasHeldEssentials: essentials.length === 0 && offered.length > 0,
  };
}

/**
 * The matches of a query keep their first order, so that none moves or vanishes while its value is being typed.
 * New ones join at the end, once typing is over.
 */
function createSearch(query: string): ((root: FormNode) => Matches) | undefined {
  if (query.trim() === "") return undefined;
  let paths: ValuePath[] = [];
  let isFuzzy = false;
  return (root) => {
    const kept = paths.flatMap((path) => nodesAlong(root, path)[path.length - 1] ?? []);
    const isTyping = useLayers.getState().run !== undefined;
    if (isTyping && kept.length > 0) return { nodes: kept, isFuzzy };
    const found = searchNodes(root, query);
    // Guesses neither join true matches nor outlast their arrival.
    if (found.isFuzzy && !isFuzzy && kept.length > 0) return { nodes: kept, isFuzzy };
    const nodes = isFuzzy && !found.isFuzzy ? found.nodes : [...new Set([...kept, ...found.nodes])];
    paths = nodes.map(({ path }) => path);
    isFuzzy = found.isFuzzy;
    return { nodes, isFuzzy };
  };
}
