import { diffArrays } from "diff";
import { sharedEnd, sharedStart } from "../core/shared-text.ts";

/** Offsets in a line; the end is exclusive. */
export type Span = readonly [start: number, end: number];

export interface WordChanges {
  before: Span[];
  after: Span[];
}

/** A version such as 1.27.3 is one word. */
const WORDS = /[\p{L}\p{N}]+(?:\.\d+)*|\s+|./gsu;
/** The search is quadratic in the number of edits. Past this count, a stretch is one change. */
const MOST_EDITS = 40;
/** A line can hold a whole dashboard. Only stretches this short are split into words. */
const LONGEST_STRETCH = 400;
const ANCHOR_LENGTH = 48;
const MOST_STRETCHES = 60;
/** A stretch begins and ends this far into the text that both lines share, to take in whole words. */
const MARGIN = 40;

/** The parts of two lines that are still to be compared. */
interface Stretch {
  before: Span;
  after: Span;
}

function narrowed(before: string, after: string, stretch: Stretch): Stretch | undefined {
  const [was, is] = [before.slice(...stretch.before), after.slice(...stretch.after)];
  if (was === is) return undefined;
  const most = Math.min(was.length, is.length);
  const start = sharedStart(was, is);
  const end = sharedEnd(was, is, most - start);
  const inner = ([from, to]: Span): Span => [from + Math.max(0, start - MARGIN), to - Math.max(0, end - MARGIN)];
  return { before: inner(stretch.before), after: inner(stretch.after) };
}

/** Cuts a stretch in two where text from its middle is found again in the other line. */
function halves(before: string, after: string, { before: was, after: is }: Stretch): Stretch[] | undefined {
  const cut = (was[0] + was[1]) >> 1;
  const anchor = before.slice(cut, Math.min(cut + ANCHOR_LENGTH, was[1]));
  const text = after.slice(...is);
  const expected = Math.round(((cut - was[0]) / (was[1] - was[0])) * text.length);
  const found = [text.indexOf(anchor, expected), text.lastIndexOf(anchor, expected)].filter((at) => at !== -1);
  if (found.length === 0 || anchor.length < ANCHOR_LENGTH) return undefined;
  const twin = is[0] + found.reduce((a, b) => (Math.abs(a - expected) <= Math.abs(b - expected) ? a : b));
  return [
    { before: [was[0], cut], after: [is[0], twin] },
    { before: [cut, was[1]], after: [twin, is[1]] },
  ];
}

function markWords(before: string, after: string, stretch: Stretch, marks: WordChanges): void {
  const [was, is] = [before.slice(...stretch.before), after.slice(...stretch.after)];
  const isShort = Math.max(was.length, is.length) <= LONGEST_STRETCH;
  const parts = (isShort &&
    diffArrays(was.match(WORDS) ?? [], is.match(WORDS) ?? [], { maxEditLength: MOST_EDITS })) || [
    { value: [was], removed: true, added: false },
    { value: [is], removed: false, added: true },
  ];
  let [beforeAt, afterAt] = [stretch.before[0], stretch.after[0]];
  for (const { value, added, removed } of parts) {
    const { length } = value.join("");
    if (removed && length > 0) marks.before.push([beforeAt, beforeAt + length]);
    if (added && length > 0) marks.after.push([afterAt, afterAt + length]);
    if (!added) beforeAt += length;
    if (!removed) afterAt += length;
  }
}

/** The words that differ between two lines. */
export function differingWords(before: string, after: string): WordChanges {
  const marks: WordChanges = { before: [], after: [] };
  const pending: Stretch[] = [{ before: [0, before.length], after: [0, after.length] }];
  for (let count = 0; pending.length > 0; count++) {
    const stretch = narrowed(before, after, pending.pop()!);
    if (!stretch) continue;
    const isLong = stretch.before[1] - stretch.before[0] > LONGEST_STRETCH;
    const parts = isLong && count < MOST_STRETCHES ? halves(before, after, stretch) : undefined;
    if (parts) pending.push(...parts.reverse());
    else markWords(before, after, stretch, marks);
  }
  return marks;
}
