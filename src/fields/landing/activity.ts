import type { ValuePath } from "../../core/diagnostic.ts";
import type { FileReads } from "../../engine/explanation.ts";
import { namesAlong, pathName } from "../path.ts";
import type { FieldTree } from "../tree.ts";

/** A list is set as a whole, so it is read as a whole. */
function outsideLists(path: ValuePath): ValuePath {
  const index = path.findIndex((key) => typeof key === "number");
  return index === -1 ? path : path.slice(0, index);
}

/** A subchart's global may come from any chart above it. */
function sourcesOf(path: ValuePath): ValuePath[] {
  const depth = path.indexOf("global");
  return [path, ...path.slice(0, Math.max(depth, 0)).map((_, above) => path.toSpliced(above, depth - above))];
}

/** The dotted paths of the values that templates read, and of all above them. */
export function namesRead(files: readonly FileReads[]): Set<string> {
  const paths = new Map(files.flatMap(({ values }) => values.map(outsideLists)).map((path) => [pathName(path), path]));
  return new Set([...paths.values()].flatMap(sourcesOf).flatMap(namesAlong));
}

/** Tells whether a value, or any below it, has a say in the render that read `names`. */
export function activityOf({ fields }: FieldTree, names: ReadonlySet<string>): (path: ValuePath) => boolean {
  const switches = [...fields].filter(([, field]) => field.isSubchartSwitch).map(([name]) => name);
  return (path) => {
    const name = pathName(outsideLists(path));
    return names.has(name) || switches.some((each) => each === name || each.startsWith(`${name}.`));
  };
}
