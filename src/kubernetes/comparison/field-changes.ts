import { decodeUtf8 } from "../../core/bytes.ts";
import { type Data, dataAt, isDataList, isDataMap } from "../../core/data.ts";
import { counted } from "../../core/wording.ts";
import { MASK } from "../../credentials/mask.ts";
import { type Field, textAt } from "../object.ts";
import { type Difference, pathOf } from "./difference.ts";
import type { FieldChange, FileDiff } from "./model.ts";
import { bothOf, type Sides } from "./stretches.ts";

const LONGEST_PREVIEW = 120;

/** Stops early, since a collection may be a whole schema. */
function flowText(data: Data, room: number): string {
  if (!isDataList(data) && !isDataMap(data)) return data === "" ? '""' : decodeUtf8(String(data).slice(0, 4 * room));
  let text = "";
  for (const [key, value] of data.entries()) {
    if (text.length > room) break;
    text += `${text && ", "}${typeof key === "string" ? `${decodeUtf8(key)}: ` : ""}`;
    text += flowText(value, Math.max(1, room - text.length));
  }
  return isDataList(data) ? `[${text}]` : `{${text}}`;
}

function oneLine(text: string): string {
  const line = text.trimEnd().replace(/\s*\n\s*/g, " ⏎ ");
  return line.length > LONGEST_PREVIEW ? `${line.slice(0, LONGEST_PREVIEW).toWellFormed()}…` : line;
}

/** `shown` is the whole document with its credentials masked. */
function previewOf({ data, path }: Field, other: Field, shown: Data | undefined): string | undefined {
  if (data === undefined || data === null) return undefined;
  const text = flowText(dataAt(shown, path) ?? MASK, LONGEST_PREVIEW);
  const differsOnlyInType = typeof data === "string" && data !== other.data && textAt(data) === textAt(other.data);
  return oneLine(differsOnlyInType && data !== "" ? `"${text}"` : text);
}

function filePreview(text: string): string {
  const lines = text.trimEnd().split("\n");
  return lines.length === 1 ? oneLine(text) : counted(lines.length, "line");
}

export function fieldChangeOf(
  difference: Difference,
  lines: Sides<number | undefined>,
  shown: Sides<Data | undefined>,
  file: { index: number; diff: FileDiff } | undefined,
): FieldChange {
  const { before, after, label, noise } = difference;
  const previews = file
    ? {
        before: file.diff.before && filePreview(file.diff.lines.before),
        after: file.diff.after && filePreview(file.diff.lines.after),
      }
    : { before: previewOf(before, after, shown.before), after: previewOf(after, before, shown.after) };
  // A real release's generated value is a credential, whatever it is called.
  if (noise === "generated") previews.before = previews.after = MASK;
  const positions = bothOf(difference, ({ path }) => `position ${Number(path.at(-1)) + 1}`);
  return {
    type: difference.change as FieldChange["type"],
    path: pathOf(difference).map((key) => (typeof key === "string" ? decodeUtf8(key) : key)),
    label,
    ...(difference.change === "moved" ? positions : previews),
    beforeLine: lines.before,
    afterLine: lines.after,
    ...(noise && { noise }),
    ...(file && { file: file.index }),
  };
}
