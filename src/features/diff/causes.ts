import type { ValuePath } from "../../core/diagnostic.ts";
import type { Difference } from "../../fields/difference.ts";
import { pathName, startsWith } from "../../fields/path.ts";
import { isCollection, isList, type Scalar, type Value, valueAt } from "../../fields/value.ts";
import type { ValuesBehind } from "../../worker/inspector/inspector.ts";

/** A value that a change comes from. */
export interface Cause {
  path: ValuePath;
  /** What to write to take the change back, if that is known. */
  revert: { path: ValuePath; value: Value | undefined } | undefined;
}

/** All that the templates are given on each side, and where it differs. */
export interface ComparedValues {
  before: Value | undefined;
  after: Value | undefined;
  differences: readonly Difference[];
}

export interface TracedLine extends ValuesBehind {
  /** The other side has no such line, so a condition is likelier to blame than what the line holds. */
  isAlone: boolean;
}

export const distinct = <Item extends { path: ValuePath }>(items: readonly Item[]): Item[] => [
  ...new Map(items.map((item) => [pathName(item.path), item])).values(),
];

/** The differences between the two sides' values that have a part in these lines. */
export function differencesBehind(lines: readonly TracedLine[], differences: readonly Difference[]): Difference[] {
  const matching = (isMatch: (read: ValuePath, differing: ValuePath) => boolean) =>
    lines.flatMap(({ values, choices, conditions, isAlone }) => {
      const among = (reads: ValuePath[]) => differences.filter(({ path }) => reads.some((read) => isMatch(read, path)));
      const order = isAlone ? [conditions, values, choices] : [values, choices, conditions];
      return order.map(among).find((found) => found.length > 0) ?? [];
    });
  const exact = matching(startsWith);
  // A template that takes a whole section is affected by some of it only.
  return distinct(
    exact.length > 0 ? exact : matching((read, differing) => read.length > 0 && startsWith(differing, read)),
  );
}

export function causeOf({ action, path }: Difference, { before, after }: ComparedValues): Cause {
  const [index, listPath] = [path.at(-1), path.slice(0, -1)];
  const list = valueAt(after, listPath);
  if (action === "remove" && typeof index === "number" && isList(list))
    return { path, revert: { path: listPath, value: list.toSpliced(index, 0, valueAt(before, path) ?? null) } };
  return { path, revert: { path, value: action === "insert" ? undefined : valueAt(before, path) } };
}

const bare = (line: string): string => line.trim().replace(/^- /, "").replace(/["']/g, "");

/** The value that would turn the line `after`, which holds `value`, into `before`. For a baseline with no values. */
export function valueThatGives(before: string, after: string, value: Value | undefined): Scalar | undefined {
  if (value === undefined || value === null || value === "" || isCollection(value)) return undefined;
  const [was, is, text] = [bare(before), bare(after), String(value)];
  const start = is.lastIndexOf(text);
  const [head, tail] = [is.slice(0, start), is.slice(start + text.length)];
  if (start < 0 || !was.startsWith(head) || !was.slice(head.length).endsWith(tail)) return undefined;
  const old = was.slice(head.length, was.length - tail.length);
  if (old === text) return undefined;
  if (typeof value === "number") return /^-?\d+(\.\d+)?$/.test(old) ? Number(old) : undefined;
  if (typeof value === "boolean") return old === String(!value) ? !value : undefined;
  return old;
}
