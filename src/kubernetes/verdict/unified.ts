import { groupedBy } from "../../core/grouped.ts";
import type { LineDiff, ResourceDiff, Stretch } from "../comparison/model.ts";
import { linesOf } from "../lines.ts";
import type { Span } from "../word-diff.ts";

/** A line of a diff in one column. `@` heads a group of lines. */
export interface UnifiedLine {
  sign: " " | "-" | "+" | "@";
  text: string;
}

const CONTEXT_LINES = 2;
const LONGEST_LINE = 200;
/** Of a resource or file that comes or goes whole. */
const PREVIEW_LINES = 60;

/** A long line is cut to what lies around its first change. */
function clipped(text: string, marks: readonly Span[] = []): string {
  if (text.length <= LONGEST_LINE) return text;
  const start = Math.max(0, Math.min((marks[0]?.[0] ?? 0) - LONGEST_LINE / 4, text.length - LONGEST_LINE));
  const end = start + LONGEST_LINE;
  return `${start > 0 ? "…" : ""}${text.slice(start, end).toWellFormed()}${end < text.length ? "…" : ""}`;
}

function previewOf(lines: UnifiedLine[]): UnifiedLine[] {
  const hidden = lines.length - PREVIEW_LINES;
  return hidden > 1 ? [...lines.slice(0, PREVIEW_LINES), { sign: "@", text: `${hidden} more lines` }] : lines;
}

function hunksOf({ before, after, stretches }: LineDiff, headingAt: (stretch: Stretch) => string): UnifiedLine[] {
  const [was, is] = [linesOf(before), linesOf(after)];
  const changed = stretches.filter(({ type }) => type === "changed");
  const result: UnifiedLine[] = [];
  const addContext = (from: number, to: number) => {
    for (const line of is.slice(from, to)) result.push({ sign: " ", text: clipped(line) });
  };
  let reached: number | undefined;
  for (const stretch of changed) {
    const { beforeStart, beforeCount, afterStart, afterCount, words } = stretch;
    if (reached !== undefined && afterStart - reached <= 2 * CONTEXT_LINES + 1) addContext(reached, afterStart);
    else {
      if (reached !== undefined) addContext(reached, reached + CONTEXT_LINES);
      result.push({ sign: "@", text: headingAt(stretch) });
      addContext(Math.max(0, afterStart - CONTEXT_LINES), afterStart);
    }
    for (let at = 0; at < beforeCount; at++)
      result.push({ sign: "-", text: clipped(was[beforeStart + at]!, words?.[at]?.before) });
    for (let at = 0; at < afterCount; at++)
      result.push({ sign: "+", text: clipped(is[afterStart + at]!, words?.[at]?.after) });
    reached = afterStart + afterCount;
  }
  if (reached !== undefined) addContext(reached, reached + CONTEXT_LINES);
  return before === "" || after === "" ? previewOf(result) : result;
}

function crdLines({ crd, status }: ResourceDiff): UnifiedLine[] {
  if (!crd) return [];
  const signed = (sign: UnifiedLine["sign"], texts: string[]) => texts.map((text) => ({ sign, text: clipped(text) }));
  if (status !== "changed") return signed("@", [crd.sentence]);
  return previewOf([
    ...signed("@", [crd.sentence]),
    ...signed("-", [...crd.versionsRemoved, ...crd.fieldsRemoved]),
    ...signed("+", [...crd.versionsAdded, ...crd.fieldsAdded]),
    ...signed(
      " ",
      crd.fieldsTightened.map((field) => `${field} (tightened)`),
    ),
  ]);
}

function fieldLines({ fields }: ResourceDiff): UnifiedLine[] {
  const line = (sign: "-" | "+", label: string, value: string | undefined) =>
    value === undefined ? [] : [{ sign, text: `${label}: ${value}` }];
  return fields.flatMap(({ label, before, after, noise }) =>
    noise ? [] : [...line("-", label, before), ...line("+", label, after)],
  );
}

/** A resource's changes without their noise, for text that is read from top to bottom. */
export function unifiedLines(diff: ResourceDiff): UnifiedLine[] {
  if (diff.crd) return [...crdLines(diff), ...fieldLines(diff)];
  const byLine = (side: "beforeLine" | "afterLine") => groupedBy(diff.fields, (field) => field[side]);
  const [gone, come] = [byLine("beforeLine"), byLine("afterLine")];
  const fieldAt = ({ afterStart, afterCount, beforeStart }: Stretch) =>
    (afterCount > 0 ? come.get(afterStart + 1) : gone.get(beforeStart + 1))?.[0];
  const lineNumber = ({ afterStart }: Stretch) => `line ${afterStart + 1}`;
  const own = hunksOf(diff.lines, (stretch) => clipped(fieldAt(stretch)?.label ?? lineNumber(stretch)));
  return [
    // The whole of a resource needs no heading.
    ...own.slice(diff.status === "added" || diff.status === "removed" ? 1 : 0),
    ...diff.files.flatMap(({ name, lines }) => hunksOf(lines, (stretch) => `${name}, ${lineNumber(stretch)}`)),
  ];
}

export const printedLine = ({ sign, text }: UnifiedLine): string =>
  sign === "@" ? `@@ ${text} @@` : `${sign} ${text}`;
