import { BoundedCache } from "../../core/cache.ts";
import type { ChartDescription, HelmVersion } from "../../engine/dialect.ts";
import type { UnusedKey } from "../../engine/usage.ts";
import { readValuesFile } from "../../fields/read.ts";
import { buildFieldTree, type FieldTree } from "../../fields/tree.ts";
import { adviseOnUpgrade, type UpgradeAdvice } from "../../fields/upgrade/advice.ts";
import type { RenderInput } from "../protocol.ts";

/** One version of a chart, and the keys of the user's files that it cannot read. */
export interface StudiedVersion {
  description: ChartDescription;
  unusedKeys: UnusedKey[];
}

const trees = new BoundedCache<string, FieldTree>(2);

/** By content, since each message brings a new copy of the description. */
export function treeOf(description: ChartDescription, helmVersion: HelmVersion): FieldTree {
  const key = JSON.stringify([helmVersion, description.defaults]);
  return trees.get(key) ?? trees.set(key, buildFieldTree({ ...description, declarations: [] }, helmVersion));
}

export function adviceBetween(old: StudiedVersion, next: StudiedVersion, input: RenderInput): UpgradeAdvice {
  const { helmVersion } = input.settings;
  const versionOf = ({ description, unusedKeys }: StudiedVersion) => ({
    ...treeOf(description, helmVersion),
    unusedKeys,
  });
  const files = input.values.map(({ text }) => readValuesFile(text, helmVersion).value);
  return adviseOnUpgrade(versionOf(old), versionOf(next), files);
}
