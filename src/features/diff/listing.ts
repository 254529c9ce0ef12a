import { counted } from "../../core/wording.ts";
import type { OutputLine } from "../../kubernetes/compare.ts";
import type { LineDiff, ResourceDiff } from "../../kubernetes/comparison/model.ts";
import { countSharedStart, linesOf } from "../../kubernetes/lines.ts";
import type { DiffLayout } from "../../state/view.ts";
import { type Row, rowOfLine, rowsOf } from "./rows.ts";

/** The keys of the folds that the user has opened, by resource. */
export type Unfolded = ReadonlyMap<string, ReadonlySet<string>>;

export interface Item {
  diff: ResourceDiff;
  row: Row;
}

interface Section {
  diff: ResourceDiff;
  first: number;
  rows: Row[];
}

/** The rows of all resources, one below the other. */
export interface Listing {
  items: Item[];
  /** By the resource's id, and by the one that a removed resource had. */
  sections: Map<string, Section>;
  /** The rows at which changes start. */
  steps: number[];
}

/** Opens all the resources in which only noise differs. */
export const QUIET_RESOURCES = "quiet resources";
const NONE: ReadonlySet<string> = new Set();

/** The rows of the resources that an edit leaves alone are not built again. */
const built = new WeakMap<
  ResourceDiff,
  { layout: DiffLayout; keys: ReadonlySet<string>; rows: Row[]; items: Item[]; steps: number[] }
>();

function partOf(diff: ResourceDiff, layout: DiffLayout, keys: ReadonlySet<string>) {
  const known = built.get(diff);
  if (known?.layout === layout && known.keys === keys) return known;
  const rows = rowsOf(diff, layout, keys);
  const starts = rows.flatMap((row, at) => ("change" in row && row.change ? at : []));
  const part = {
    layout,
    keys,
    rows,
    items: rows.map((row) => ({ diff, row })),
    steps: starts.length > 0 ? starts : [0],
  };
  built.set(diff, part);
  return part;
}

/** It stays while a name is being typed. */
export const lastingIdOf = ({ id, idBefore }: ResourceDiff): string => idBefore ?? id;

export const quietLabel = (count: number): string =>
  `${counted(count, "resource")} with only chart-version labels, checksums or other noise`;

export function listingOf(diffs: readonly ResourceDiff[], layout: DiffLayout, unfolded: Unfolded): Listing {
  const listing: Listing = { items: [], sections: new Map(), steps: [] };
  const add = (diff: ResourceDiff) => {
    const { rows, items, steps } = partOf(diff, layout, unfolded.get(lastingIdOf(diff)) ?? NONE);
    const section = { diff, first: listing.items.length, rows };
    listing.sections.set(diff.id, section);
    if (diff.status === "removed" && diff.idBefore) listing.sections.set(diff.idBefore, section);
    for (const item of items) listing.items.push(item);
    for (const step of steps) listing.steps.push(section.first + step);
  };
  for (const diff of diffs) if (!diff.isOnlyNoise) add(diff);
  const quiet = diffs.filter(({ isOnlyNoise }) => isOnlyNoise);
  if (unfolded.has(QUIET_RESOURCES)) quiet.forEach(add);
  else if (quiet[0]) {
    const fold = { key: QUIET_RESOURCES, label: quietLabel(quiet.length) };
    listing.items.push({ diff: quiet[0], row: { type: "gap", fold } });
  }
  return listing;
}

/** Where the file that stands on a line first differs from what it was a moment ago. */
function editedFileLine(diff: ResourceDiff, earlier: readonly ResourceDiff[], line: number): number | undefined {
  const file = diff.files.find(({ after }) => after?.line === line && after.layout !== "block");
  const was = file && earlier.find(({ id }) => id === diff.id)?.files.find(({ name }) => name === file.name);
  return was && countSharedStart(linesOf(was.lines.after), linesOf(file.lines.after)) + 1;
}

/** `line` if it differs from the baseline, or else one that does and that only blank lines part from it. */
function differingLineAt({ stretches, after }: LineDiff, line: number): number | undefined {
  const between = (first: number, last: number) =>
    stretches.find(
      ({ type, afterStart, afterCount }) =>
        type !== "same" && afterStart < last && first <= afterStart + Math.max(1, afterCount),
    );
  if (between(line, line)) return line;
  const lines = linesOf(after);
  let [first, last] = [line, line];
  while (lines[first - 2]?.trim() === "") first--;
  while (lines[last - 1]?.trim() === "") last++;
  const near = between(first, last);
  return near && near.afterStart + 1;
}

/** The rows that show the latest edit. A line that it has put back as the baseline has it is none of them. */
export function rowsTouched(
  { sections }: Listing,
  touched: readonly OutputLine[],
  earlier: readonly ResourceDiff[],
): number[] {
  return touched.flatMap(({ id, line }) => {
    const section = sections.get(id);
    if (!section) return [];
    const { diff, first, rows } = section;
    const changed = differingLineAt(diff.lines, line);
    const at = changed && rowOfLine(rows, changed, editedFileLine(diff, earlier, changed));
    return at === undefined ? [] : first + at;
  });
}
