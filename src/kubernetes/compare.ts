import { sharedStart } from "../core/shared-text.ts";
import type { Pair } from "./comparison/matching.ts";
import type { Manifest } from "./manifest.ts";

/** The same template printing the same kind is likely the same resource under a new name. */
export const originOf = ({ source, kind }: Pick<Manifest, "source" | "kind">): string => `${kind}/${source}`;

/** A line of a rendered document, counted from 1. */
export interface OutputLine {
  id: string;
  line: number;
}

function firstDifferingLine(before: string, after: string): number {
  const shared = sharedStart(before, after);
  const line = after.slice(0, shared).split("\n").length;
  // Lines were added or removed at the very end.
  return before.charAt(shared) + after.charAt(shared) === "\n" ? line + 1 : line;
}

/** Where each resource first differs from the render before. */
export const touchedLines = (pairs: readonly Pair[]): OutputLine[] =>
  pairs
    .filter(({ before, after }) => before?.text !== after?.text)
    .map((pair) =>
      pair.after === undefined
        ? { id: pair.before.id, line: 1 }
        : { id: pair.after.id, line: pair.before ? firstDifferingLine(pair.before.text, pair.after.text) : 1 },
    );
