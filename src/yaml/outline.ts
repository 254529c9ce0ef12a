import type { ByteString } from "../core/bytes.ts";
import type { ValuePath } from "../core/diagnostic.ts";

const DASH = / *-(?: +|$)/y;
const KEY = /(?:"((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)'|([^\s"'#[{|>&*!](?:[^:#]|:(?! |$)|(?<! )#)*?)) *:(?: +|$)/y;
const OPENS_COLLECTION = /^(?:[&!]\S* *)*(?:#.*)?$/;

interface Level {
  column: number;
  path: ValuePath;
}

/**
 * The key path that each line of block YAML belongs to, by its indentation alone, so that it also serves for text that
 * does not parse. The lines of a flow collection or of a long scalar belong to its key. Comments have none.
 */
export function pathsOfLines(lines: readonly ByteString[]): (ValuePath | undefined)[] {
  let levels: Level[] = [];
  /** Lines indented beyond this continue a scalar. */
  let scalarColumn = Infinity;
  const open = (column: number, key: string | number) =>
    levels.push({ column, path: [...(levels.at(-1)?.path ?? []), key] });

  return lines.map((raw) => {
    const line = raw.endsWith("\r") ? raw.slice(0, -1) : raw;
    let column = line.search(/[^ ]/);
    if (column > scalarColumn || (column === -1 && scalarColumn !== Infinity)) return levels.at(-1)?.path ?? [];
    if (column === -1 || line[column] === "#") return undefined;
    scalarColumn = Infinity;
    if (line.startsWith("---")) {
      levels = [];
      return undefined;
    }
    for (DASH.lastIndex = column; DASH.test(line); column = DASH.lastIndex) {
      while (levels.length > 0 && levels.at(-1)!.column > column) levels.pop();
      const sibling = levels.at(-1)?.column === column ? levels.at(-1)!.path.at(-1) : undefined;
      if (typeof sibling === "number") levels.pop();
      open(column, typeof sibling === "number" ? sibling + 1 : 0);
    }
    KEY.lastIndex = column;
    const key = KEY.exec(line);
    if (key) {
      while (levels.length > 0 && levels.at(-1)!.column >= column) levels.pop();
      open(column, key[1]?.replace(/\\(["\\])/g, "$1") ?? key[2]?.replaceAll("''", "'") ?? key[3]!);
    }
    if (!OPENS_COLLECTION.test(line.slice(key ? KEY.lastIndex : column))) scalarColumn = levels.at(-1)?.column ?? -1;
    return levels.at(-1)?.path ?? [];
  });
}
