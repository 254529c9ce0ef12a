import type { ValuePath } from "../../core/diagnostic.ts";
import { readValuesFile } from "../../fields/read.ts";
import { documentsOf, type Entry, entryOf } from "../../fields/syntax.ts";

/** Offsets of a key or a dash, and how many steps of the path lead to it. */
interface KeyPlace {
  start: number;
  end: number;
  depth: number;
}

/** Gives a finder of the key at a path in `text` or, if the file lacks that, of the nearest key above it. */
export function keyFinder(text: string): (path: ValuePath) => KeyPlace | undefined {
  let documents: readonly Entry[] | undefined;
  return (path) => {
    let best: KeyPlace | undefined;
    for (const document of (documents ??= readValuesFile(text).error ? [] : documentsOf(text))) {
      let entry: Entry | undefined = document;
      for (const [index, step] of path.entries()) {
        entry = entryOf(entry.value(), step);
        if (!entry) break;
        const end = entry.head > entry.start ? entry.head : entry.value().end();
        if (index + 1 >= (best?.depth ?? 0)) best = { start: entry.start, end, depth: index + 1 };
      }
    }
    return best;
  };
}
