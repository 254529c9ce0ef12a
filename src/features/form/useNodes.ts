import { useMemo } from "react";
import { defaultNodes, resolveNodes, type FormNode } from "../../fields/nodes.ts";
import { readValuesFile, type ReadError, type Reading } from "../../fields/read.ts";
import type { FieldTree } from "../../fields/tree.ts";
import { EMPTY_MAP } from "../../fields/value.ts";
import type { ValuesLayer } from "../../engine/dialect.ts";
import { useReading } from "../../state/chart/conventions.ts";
import { useLayers } from "../../state/values/layers.ts";
import { useView } from "../../state/view.ts";

export interface BrokenLayer extends ReadError {
  layer: number;
  name: string;
}

interface Nodes {
  root: FormNode;
  /** While it is set, `root` has what that layer last held. */
  broken: BrokenLayer | undefined;
}

function createResolver(tree: FieldTree, fileIds: readonly number[], active: number, reading: Reading) {
  let latest: Nodes | undefined;
  return (changed: readonly ValuesLayer[] | undefined): Nodes => {
    if (latest && !changed) return latest;
    const layers = changed ?? useLayers.getState().layers;
    const previous = latest?.root ?? defaultNodes(tree);
    let broken: BrokenLayer | undefined;
    const values = fileIds.map((_, layer) => {
      const { name, text } = layers[layer]!;
      const { value, error } = readValuesFile(text, reading);
      if (error) broken ??= { ...error, layer, name };
      return value ?? previous.layers[layer] ?? EMPTY_MAP;
    });
    return (latest = { root: resolveNodes(tree, values, active, previous), broken });
  };
}

/** Behind another tab the form stays as it was, and so costs the keys typed there nothing. */
export function useNodes(tree: FieldTree): Nodes {
  const isInSight = useView(({ valuesTab }) => valuesTab === "form");
  const layers = useLayers((state) => (isInSight ? state.layers : undefined));
  const active = useLayers((state) => state.active);
  const reading = useReading();
  const fileIds = useLayers(({ profile }) => profile.fileIds);
  const resolve = useMemo(() => createResolver(tree, fileIds, active, reading), [tree, fileIds, active, reading]);
  return useMemo(() => resolve(layers), [resolve, layers]);
}
