const NAME = /^(?:[^/]+-values|values[-.][^/]+|ci\/[^/]+)\.ya?ml$/;
const MAX_FILES = 100;
const MAX_BYTES = 512 * 1024;

/** The values files that a chart brings along, whether or not .helmignore hides them. `ci/` comes last. */
export function startingPointsAmong<File extends { path: string; size: number }>(files: readonly File[]): File[] {
  const rank = ({ path }: File) => Number(path.startsWith("ci/"));
  return files
    .filter(({ path, size }) => NAME.test(path) && !path.startsWith("values.schema.") && size > 0 && size <= MAX_BYTES)
    .sort((a, b) => rank(a) - rank(b) || (a.path < b.path ? -1 : 1))
    .slice(0, MAX_FILES);
}
