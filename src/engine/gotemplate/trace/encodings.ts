import type { ByteString } from "../../../core/bytes.ts";
import { pathsOfLines } from "../../../yaml/outline.ts";
import type { Slot } from "../instructions.ts";
import { both, type Cause, type Key } from "./cause.ts";
import type { Traced, TracedCall } from "./functions.ts";
import { childrenOf, childValue, type Origin, type Origins } from "./origin.ts";
import { isBlank, type Line, linesOf, splitLines } from "./text.ts";

/** The line that shows `shown`, or a part of it. A string that a template wrote keeps the origins of its own lines. */
function lineShowing(piece: ByteString, shown: Traced, origins: Origins): Line {
  const { value, origin } = shown;
  if (typeof value === "string" && origin?.text) {
    const pieces = splitLines(value);
    const index = pieces.length === 1 ? 0 : pieces.findIndex((each) => !isBlank(each) && each.trim() === piece.trim());
    if (index !== -1) return linesOf(pieces, origin)[index]!;
  }
  return { cause: origins.shallow(value, origin) };
}

/** Each line of `toYaml` comes from the entry that it shows. */
export function yamlOrigin({ args, result, origins }: TracedCall): Origin {
  const pieces = splitLines(result as ByteString);
  const gaps: Cause[] = [];
  let trail: { key: Key | undefined; shown: Traced }[] = [{ key: undefined, shown: args[0]! }];
  const lines = pathsOfLines(pieces).map((path = [], i) => {
    const shared = path.findIndex((key, depth) => trail[depth + 1]?.key !== key);
    trail = trail.slice(0, (shared === -1 ? path.length : shared) + 1);
    for (const key of path.slice(trail.length - 1)) {
      const { value, origin } = trail.at(-1)!.shown;
      // A key that is spelled in a way that the outline misreads.
      if (childValue(value, key) === undefined) return { cause: origins.deep(value, origin) };
      gaps.push(origin?.shape);
      trail.push({ key, shown: { value: childValue(value, key), origin: origins.child(value, origin, key) } });
    }
    return lineShowing(pieces[i]!, trail.at(-1)!.shown, origins);
  });
  return { text: { lines, gaps } };
}

export function jsonOrigin({ args, result, origins }: TracedCall): Origin {
  const { value, origin } = args[0]!;
  const line: Line = { cause: origins.deep(value, origin), payload: origins.detached(value, origin) };
  return { text: { lines: splitLines(result as ByteString).map(() => line), gaps: undefined } };
}

interface Branch {
  lines: Line[];
  children: Map<Key, Branch>;
}

function originOfBranch(value: Slot, { lines, children }: Branch, gaps: Cause): Origin {
  const inside = childrenOf(value);
  if (!inside && lines.length > 0 && typeof value === "string") {
    const pieces = splitLines(value);
    if (pieces.length === 1 && lines.length === 1) return { text: { lines, gaps: undefined } };
    // The lines of a block scalar follow the line of its key.
    if (pieces.filter((piece) => !isBlank(piece)).length === lines.length - 1) {
      let next = 1;
      return { text: { lines: pieces.map((piece) => (isBlank(piece) ? {} : lines[next++]!)), gaps } };
    }
  }
  const cause = lines.map((line) => both(line.cause, line.site));
  if (!inside || children.size === 0) return lines.length === 1 && lines[0]!.payload ? lines[0]!.payload : { cause };
  const entries = new Map<Key, Origin>();
  for (const [key, child] of inside) {
    const branch = children.get(key);
    entries.set(key, branch ? originOfBranch(child, branch, gaps) : { cause: [cause, gaps] });
  }
  return { entries, shape: cause };
}

/** Each entry of `fromYaml` comes from the lines that spell it, and `fromJson` undoes `toJson`. */
export function parsedOrigin({ args, result }: TracedCall): Origin {
  const { value, origin } = args[0]!;
  const pieces = splitLines(value as ByteString);
  const lines = linesOf(pieces, origin);
  const root: Branch = { lines: [], children: new Map() };
  pathsOfLines(pieces).forEach((path, i) => {
    if (!path || isBlank(pieces[i]!)) return;
    let branch = root;
    for (const key of path) {
      if (!branch.children.has(key)) branch.children.set(key, { lines: [], children: new Map() });
      branch = branch.children.get(key)!;
    }
    branch.lines.push(lines[i]!);
  });
  const parsed = originOfBranch(result, root, origin?.text?.gaps);
  return { ...parsed, shape: [parsed?.shape, origin?.nodes, origin?.text?.gaps] };
}
