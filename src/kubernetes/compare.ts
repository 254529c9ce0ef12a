import { sharedStart } from "../core/shared-text.ts";
import { pairManifests } from "./comparison/matching.ts";
import type { Manifest } from "./manifest.ts";

/** The same template printing the same kind is likely the same resource under a new name. */
export const originOf = ({ source, kind }: Pick<Manifest, "source" | "kind">): string => `${kind}/${source}`;

/** A line of a rendered document, counted from 1. */
export interface OutputLine {
  id: string;
  line: number;
}

function firstDifferingLine(before: string, after: string): number {
  const line = after.slice(0, sharedStart(before, after)).split("\n").length;
  // Lines were added or removed at the very end.
  return after.startsWith(`${before}\n`) || before.startsWith(`${after}\n`) ? line + 1 : line;
}

/** Where each resource first differs from the render before. */
export const touchedLines = (before: readonly Manifest[], after: readonly Manifest[]): OutputLine[] =>
  pairManifests(before, after)
    .filter(({ before, after }) => before?.text !== after?.text)
    .map((pair) =>
      pair.after === undefined
        ? { id: pair.before.id, line: 1 }
        : { id: pair.after.id, line: pair.before ? firstDifferingLine(pair.before.text, pair.after.text) : 1 },
    );
