import type { ValuePath } from "../core/diagnostic.ts";
import { memoized } from "../core/memoized.ts";
import type { HelmVersion, RenderOptions, RenderResult } from "../engine/dialect.ts";
import type { Renderer } from "../engine/renderer.ts";
import { editLayer } from "./edit-layer.ts";
import { assign, stack } from "./merge.ts";
import { type Reading, readingOf, readValuesFile } from "./read.ts";
import { buildFieldTree, type FieldTree } from "./tree.ts";
import { EMPTY_MAP, isMap, type Scalar, type Value } from "./value.ts";

export interface Setting {
  path: ValuePath;
  value: Scalar;
}

export interface Trials {
  /** The chart's defaults under the user's files. */
  values: Value | undefined;
  render: (changes: readonly Setting[]) => Promise<RenderResult>;
}

const treesOf = memoized<Renderer, Map<HelmVersion, { tree: FieldTree; reading: Reading; followsValues?: boolean }>>(
  () => new Map(),
);

/** Renders with changes in a file of their own above the user's, written as the form would write them. */
export async function trialsOn(renderer: Renderer, options: RenderOptions): Promise<Trials> {
  const { helmVersion = 4, values: files = [] } = options;
  const known = treesOf(renderer);
  if (!known.has(helmVersion) || known.get(helmVersion)?.followsValues) {
    const description = await renderer.describe(files);
    known.set(helmVersion, {
      tree: buildFieldTree(description, helmVersion),
      followsValues: description.followsValues,
      reading: readingOf(description.conventions, helmVersion),
    });
  }
  const { tree, reading } = known.get(helmVersion)!;
  const texts = files.map((file) => (typeof file === "string" ? file : file.text));
  const own = texts.map((text) => readValuesFile(text, reading).value);
  // A layer that replaces all others starts as a copy, so that what it leaves alone keeps its text.
  const start = tree.merging === "whole" ? (texts.at(-1) ?? "") : "";
  const values = stack(tree.defaults, own, tree.merging);
  const render = (changes: readonly Setting[]) => {
    const layer = changes.reduce<Value>(
      (top, { path, value }) => assign(values, top, path, value, tree.merging) ?? EMPTY_MAP,
      EMPTY_MAP,
    );
    const text = editLayer(start, isMap(layer) ? layer : EMPTY_MAP, reading) ?? "";
    return renderer.render({ ...options, values: [...files, { name: "values.yaml", text }] });
  };
  return { values, render };
}
