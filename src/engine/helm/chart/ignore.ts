import { spend } from "../../../core/budget.ts";
import { decodeUtf8 } from "../../../core/bytes.ts";
import { trimSpace } from "../../../core/space.ts";
import { matches, type Pattern } from "./pattern.ts";
import { parseShellPattern } from "./shell-pattern.ts";
import { faultIn, type Source, SourceFile } from "./source.ts";

interface Rule {
  /** A malformed pattern matches nothing. */
  pattern: Pattern | undefined;
  negated: boolean;
  foldersOnly: boolean;
  matchesWholePath: boolean;
}

const LONGEST_LINE = 65_535;
const HIDDEN_TEMPLATES = "templates/.?*";

function parseRule(text: string): Rule {
  const negated = text.startsWith("!");
  const foldersOnly = text.endsWith("/");
  const path = text.slice(negated ? 1 : 0, foldersOnly ? -1 : undefined);
  const { pieces, malformed } = parseShellPattern(path.replace(/^\//, ""));
  return { pattern: malformed ? undefined : pieces, negated, foldersOnly, matchesWholePath: path.includes("/") };
}

/** Helm tries each rule on "abc", so it only meets a fault that no mismatch before an earlier star hides. */
function isRefused(rule: string): boolean {
  const { pieces, malformed } = parseShellPattern(rule);
  if (!malformed) return false;
  const lastStar = pieces.findLastIndex((piece) => piece.type === "star");
  return lastStar < 0 || matches(pieces.slice(0, lastStar + 1), "abc");
}

function readRules(source: Source): Rule[] {
  return source.text.split("\n").flatMap((line, index) => {
    if (line.length > LONGEST_LINE) throw faultIn(source, "chart", "this line is too long for Helm to read", index + 1);
    const rule = decodeUtf8(trimSpace(line));
    if (rule === "" || rule.startsWith("#")) return [];
    if (rule.includes("**")) throw faultIn(source, "chart", "Helm does not support ** in .helmignore", index + 1);
    if (isRefused(rule)) throw faultIn(source, "chart", `${rule} is not a valid pattern`, index + 1);
    return parseRule(rule);
  });
}

/** Tells whether Helm skips a file, or a folder and all in it, as it walks a chart's folder. */
export type IgnoreRules = (path: string, isFolder: boolean) => boolean;

export function ignoreRules(helmignore: Uint8Array | undefined): IgnoreRules {
  const own = helmignore ? readRules(new SourceFile(".helmignore", helmignore)) : [];
  const rules = [...own, parseRule(HIDDEN_TEMPLATES)];
  return (path, isFolder) => {
    const name = path.slice(path.lastIndexOf("/") + 1);
    spend(rules.length);
    // Unlike Git's, a negated rule brings nothing back: it ignores all that fails to match it.
    return rules.some(
      ({ pattern, negated, foldersOnly, matchesWholePath }) =>
        negated !==
        ((isFolder || !foldersOnly) && pattern !== undefined && matches(pattern, matchesWholePath ? path : name)),
    );
  };
}

/** Tells whether Helm skips a file, itself or with one of the folders above it. */
export function hiddenBy(ignores: IgnoreRules): (path: string) => boolean {
  const folders = new Map<string, boolean>();
  return (path) => {
    for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1)) {
      const folder = path.slice(0, end);
      let ignored = folders.get(folder);
      if (ignored === undefined) folders.set(folder, (ignored = ignores(folder, true)));
      if (ignored) return true;
    }
    return ignores(path, false);
  };
}
