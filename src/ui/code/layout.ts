import { useCallback, useState } from "react";
import type { Span } from "./highlight.ts";

// These agree with CodeLine.module.css, and with the advance of the monospaced font.
export const LINE_HEIGHT = 20;
const CHARACTER_WIDTH = 7.2;
const GUTTER = 60;
const PADDING = 8;

/** Encoded files and dashboards come as single lines of many thousand characters. */
const CLIPPED_LENGTH = 400;
const LEAD_IN = 60;
const UNCLIP_FACTOR = 16;
const MORE_BUTTON_LENGTH = 12;

export const columnsIn = (width: number): number =>
  Math.max(12, Math.floor((width - GUTTER - PADDING) / CHARACTER_WIDTH));

/** A wrapped line continues a little to the right of where it began. */
const hangingIndent = (line: string, columns: number): number =>
  Math.min(Math.max(0, line.search(/\S/)) + 2, Math.floor(columns / 3));

/** Where a wrapped line continues, in pixels from the left of its number. */
export const wrapOffset = (line: string, columns: number): number =>
  GUTTER + CHARACTER_WIDTH * hangingIndent(line, columns);

/** The part of a line to show, which includes its first mark. */
export function shownSpan(line: string, marks: readonly Span[], length: number): Span {
  if (line.length <= length) return [0, line.length];
  const mark = marks[0]?.[0] ?? 0;
  const from = mark + LEAD_IN < length ? 0 : mark - LEAD_IN;
  return [from, Math.min(line.length, from + length)];
}

export function lineHeight(line: string, marks: readonly Span[], length: number, columns: number): number {
  if (line.length <= columns) return LINE_HEIGHT;
  const [from, to] = shownSpan(line, marks, length);
  const shown = to - from + (to - from < line.length ? MORE_BUTTON_LENGTH : 0);
  return LINE_HEIGHT * (1 + Math.max(0, Math.ceil((shown - columns) / (columns - hangingIndent(line, columns)))));
}

/** How many characters each long line shows. The user asks for more in steps, since a line can be megabytes long. */
export function useClipping<Key>() {
  const [lengths, setLengths] = useState<ReadonlyMap<Key, number>>(new Map());
  const lengthOf = useCallback((key: Key) => lengths.get(key) ?? CLIPPED_LENGTH, [lengths]);
  const showMore = (key: Key) => setLengths(new Map(lengths).set(key, lengthOf(key) * UNCLIP_FACTOR));
  return { lengthOf, showMore };
}
