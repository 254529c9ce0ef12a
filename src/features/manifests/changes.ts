import type { LineDiff, ResourceDiff } from "../../kubernetes/comparison/model.ts";
import { linesOf } from "../../kubernetes/lines.ts";
import type { Output } from "../../state/output/output.ts";
import type { Span } from "../../ui/code/highlight.ts";
import type { Origin } from "./shown.ts";

// How the manifests differ from the baseline.

const changesIn = ({ comparison }: Output) => comparison.diffs.filter(({ isOnlyNoise }) => !isOnlyNoise);

export const statusesIn = (output: Output): Map<string, ResourceDiff["status"]> =>
  new Map(changesIn(output).map(({ id, status }) => [id, status]));

export const diffOf = (output: Output, id: string): ResourceDiff | undefined =>
  changesIn(output).find((each) => each.id === id);

type Marks = Map<number, readonly Span[]>;

/** By index. The lines of a changed file that stands in a block are those of its own diff. */
function changedIn({ stretches }: LineDiff, files: ResourceDiff["files"] = []): Marks {
  const marks: Marks = new Map();
  for (const { type, afterStart, afterCount, words, file = -1 } of stretches) {
    const { after, lines } = files[file] ?? {};
    if (type === "file" && lines && after?.layout === "block") {
      for (const index of changedIn(lines).keys()) marks.set(after.line + index, []);
    } else if (type === "changed" || type === "file") {
      for (let at = 0; at < afterCount; at++) marks.set(afterStart + at, words?.[at]?.after ?? []);
    }
  }
  return marks;
}

/** Among the `shown` lines of a resource that the baseline has too: the new and changed ones, with their changed words. */
export function addedLines(
  diff: ResourceDiff | undefined,
  shown: readonly string[],
  origins?: readonly Origin[],
): Marks {
  const added: Marks = new Map();
  if (!diff || diff.status === "added") return added;
  const [lines, own] = [linesOf(diff.lines.after), changedIn(diff.lines, diff.files)];
  const inFiles = new Map(diff.files.map((file) => [file.after?.line, changedIn(file.lines)]));
  shown.forEach((text, row) => {
    const { line, decodedLine }: Origin = origins?.[row] ?? { line: row + 1 };
    const words = decodedLine ? inFiles.get(line)?.get(decodedLine - 1) : own.get(line - 1);
    if (words) added.set(row, text === lines[line - 1] ? words : []);
  });
  return added;
}
