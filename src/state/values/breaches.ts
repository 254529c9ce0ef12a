import { replaceEqualDeep } from "@tanstack/react-query";
import { create } from "zustand";
import { useShallow } from "zustand/react/shallow";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { memoized } from "../../core/memoized.ts";
import { breachesIn } from "../../fields/breaches.ts";
import { defaultNodes, resolveNodes } from "../../fields/nodes.ts";
import { pathName } from "../../fields/path.ts";
import type { FieldTree } from "../../fields/tree.ts";
import { EMPTY_MAP, type Value } from "../../fields/value.ts";
import { currentFieldTree, useChart } from "../chart/chart.ts";
import { valuesIn } from "./edits.ts";
import { queryClient } from "../queries.ts";
import { useSettled } from "../output/settled.ts";

const useFound = create<{ breaches: readonly Diagnostic[] }>(() => ({ breaches: [] }));

/** Each result builds on the last, so a pause in typing costs only what has changed. */
const resolverOf = memoized((tree: FieldTree) => {
  let root = defaultNodes(tree);
  return (layers: readonly Value[]) => (root = resolveNodes(tree, layers, 0, root));
});

function findBreaches(): void {
  const { render } = useSettled.getState();
  if (!render) return;
  const tree = currentFieldTree();
  const layers = render.current.values.map(({ text }) => valuesIn(text) ?? EMPTY_MAP);
  const breaches = tree ? breachesIn(resolverOf(tree)(layers)) : [];
  useFound.setState((state) => replaceEqualDeep(state, { breaches }));
}

useSettled.subscribe(findBreaches);
useChart.subscribe(() => useFound.setState(useFound.getInitialState()));
// The bounds may become known after the render has settled.
queryClient.getQueryCache().subscribe(({ type, query }) => {
  if (type === "updated" && query.queryKey[0] === "fields") findBreaches();
});

/** The values outside the bounds that the chart's questions and comments give, unless `known` has them already. */
export function useBreaches(...known: (readonly Diagnostic[])[]): readonly Diagnostic[] {
  const isNew = ({ valuePath = [] }: Diagnostic) =>
    !known.flat().some((other) => pathName(other.valuePath ?? []) === pathName(valuePath));
  return useFound(useShallow(({ breaches }) => breaches.filter(isNew)));
}
