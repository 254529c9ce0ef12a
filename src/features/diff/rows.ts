import type { ManifestDiff } from "../../kubernetes/compare.ts";
import { linesOf } from "../../kubernetes/lines.ts";
import type { Change } from "../../kubernetes/text-diff.ts";
import type { Span } from "../../kubernetes/word-diff.ts";

const CONTEXT_LINES = 3;
/** A fold takes a row itself, so it must hide more than this. */
const SHORTEST_FOLD = 3;
/** Of a resource that is added or removed whole. */
const PREVIEW_LINES = 60;

export interface Side {
  number: number;
  text: string;
  marks: readonly Span[];
}

export interface LineRow {
  type: "line";
  changed: boolean;
  before: Side | undefined;
  after: Side | undefined;
}

export interface FoldRow {
  type: "fold";
  /** Where it starts in the baseline, which edits do not move. */
  start: number;
  count: number;
  changed: boolean;
}

export type Row = { type: "header" } | LineRow | FoldRow;

const side = (index: number, text: string, marks: readonly Span[] = []): Side => ({ number: index + 1, text, marks });

/** The rows of one resource. `unfolded` holds the starts of the folds that the user has opened. */
export function rowsOf(diff: ManifestDiff, afterText: string, unfolded: readonly number[]): Row[] {
  const lines = linesOf(afterText);
  const rows: Row[] = [{ type: "header" }];
  let [before, after] = [0, 0];

  const showUnchanged = (count: number) => {
    for (const end = after + count; after < end; before++, after++) {
      rows.push({
        type: "line",
        changed: false,
        before: side(before, lines[after]!),
        after: side(after, lines[after]!),
      });
    }
  };
  const addUnchanged = (count: number, lead: number, trail: number) => {
    const hidden = count - lead - trail;
    if (hidden < SHORTEST_FOLD || unfolded.includes(before + lead)) return showUnchanged(count);
    showUnchanged(lead);
    rows.push({ type: "fold", start: before, count: hidden, changed: false });
    before += hidden;
    after += hidden;
    showUnchanged(trail);
  };
  const addChange = ({ removed, addedCount, words }: Change) => {
    const count = Math.max(removed.length, addedCount);
    const folded = diff.status !== "changed" && count >= PREVIEW_LINES + SHORTEST_FOLD && !unfolded.includes(0);
    for (let at = 0; at < (folded ? PREVIEW_LINES : count); at++) {
      rows.push({
        type: "line",
        changed: true,
        before: at < removed.length ? side(before + at, removed[at]!, words[at]?.before) : undefined,
        after: at < addedCount ? side(after + at, lines[after + at]!, words[at]?.after) : undefined,
      });
    }
    if (folded) rows.push({ type: "fold", start: 0, count: count - PREVIEW_LINES, changed: true });
    before += removed.length;
    after += addedCount;
  };

  for (const [at, change] of diff.changes.entries()) {
    addUnchanged(change.afterStart - after, at === 0 ? 0 : CONTEXT_LINES, CONTEXT_LINES);
    addChange(change);
  }
  addUnchanged(lines.length - after, CONTEXT_LINES, 0);
  return rows;
}

/** The changed row at which a line of the new text stands, or would if it had not been removed. */
export function rowOfLine(rows: readonly Row[], line: number): number | undefined {
  let next = 1;
  for (const [at, row] of rows.entries()) {
    if (row.type === "header") continue;
    if (row.changed && next >= line) return next === line ? at : undefined;
    if (row.type === "fold") next += row.count;
    else if (row.after) next++;
  }
  return undefined;
}
