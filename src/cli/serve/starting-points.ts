import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startingPointsAmong } from "../../engine/helm/chart/starting-points.ts";
import type { ChartSource } from "../../sources/chart-source.ts";

/** The chart opens without what .helmignore hides, so a hidden file that cannot be read is no error. */
function ifReadable<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}

/** Follows no link. */
const plainFilesIn = (root: string, prefix: string) =>
  ifReadable(() => {
    if (prefix && !lstatSync(join(root, prefix.slice(0, -1))).isDirectory()) return [];
    const entries = readdirSync(join(root, prefix), { withFileTypes: true }).filter((entry) => entry.isFile());
    return entries.map(({ name }) => ({ path: prefix + name, size: lstatSync(join(root, prefix, name)).size }));
  });

/** Adds the values files that .helmignore hides in the folder `root`. The engine keeps them from the templates. */
export function withStartingPoints(source: ChartSource, root: string): ChartSource {
  if (source.packaged) return source;
  const hidden = startingPointsAmong([...plainFilesIn(root, ""), ...plainFilesIn(root, "ci/")])
    .filter(({ path }) => !source.files.has(path))
    .flatMap(({ path }) => ifReadable(() => [[path, readFileSync(join(root, path))] as const]));
  return { ...source, files: new Map([...source.files, ...hidden]) };
}
