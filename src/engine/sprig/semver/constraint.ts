import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { BoundedCache } from "../../../core/cache.ts";
import { compareNumbers, compareVersions, isIdentifiers, parseVersion, type Version } from "./version.ts";

export type Constraint = (version: Version) => boolean;

const MAX_BOUNDED_LENGTH = 512;
const MAX_BOUNDED_ALTERNATIVES = 32;

const SPACE = "[\\t\\n\\f\\r ]";
/** Helm's own pattern lets `|` through, which shows in a range next to an unspaced `||`. */
const NUMBER = "[0-9|xX*]+";
const WORDS = "[0-9A-Za-z-]+(?:\\.[0-9A-Za-z-]+)*";
const BOUND = `v?${NUMBER}(?:\\.${NUMBER}){0,2}(?:-${WORDS})?(?:\\+${WORDS})?`;
const RANGE = new RegExp(`${SPACE}*(${BOUND})${SPACE}+-${SPACE}+(${BOUND})${SPACE}*`, "g");

/** An operator and a version, then what parts it from the next. */
const TERM = new RegExp(
  `(!=|[<>]=?|=[<>]?|~>?|\\^|)${SPACE}*(v?(${NUMBER}(?:\\.${NUMBER}){0,2})(-[0-9A-Za-z.-]+)?(?:\\+([0-9A-Za-z.-]+))?)` +
    `(?:${SPACE}*,${SPACE}*(?=[^\\t\\n\\f\\r ])|${SPACE}+|$)`,
  "y",
);

/** `stated` counts the numbers before the first wildcard or gap: 0 for `*`, 2 for `1.2` and `1.2.x`. */
function comparison(operator: string, bound: Version, stated: number): Constraint {
  const within = (count: number) => (version: Version) =>
    compareVersions(version, bound) >= 0 && compareNumbers(version, bound, count) === 0;
  const isRange = stated === 1 || stated === 2;
  switch (operator) {
    case "<":
      return (version) => compareVersions(version, bound) < 0;
    case ">=":
    case "=>":
      return (version) => compareVersions(version, bound) >= 0;
    case ">":
      return (version) => (isRange ? compareNumbers(version, bound, stated) : compareVersions(version, bound)) > 0;
    case "<=":
    case "=<":
      return (version) =>
        (stated < 3 ? compareNumbers(version, bound, stated || 2) : compareVersions(version, bound)) <= 0;
    case "!=":
      if (!isRange) return (version) => compareVersions(version, bound) !== 0;
      return (version) =>
        compareNumbers(version, bound, stated) !== 0 || (stated === 2 && version.prerelease !== bound.prerelease);
    case "^":
      return within(bound.major > 0n || stated === 1 ? 1 : bound.minor > 0n || stated === 2 ? 2 : 3);
    case "~":
    case "~>":
      if (!isRange && bound.major + bound.minor + bound.patch === 0n) return comparison(">=", bound, stated);
      return within(stated === 1 ? 1 : 2);
    default:
      return stated < 3 ? comparison("~", bound, stated) : (version) => compareVersions(version, bound) === 0;
  }
}

/** Terms that must all hold. A prerelease passes only where one of them names a prerelease. */
function parseAlternative(text: ByteString, bounded: boolean): Constraint | undefined {
  const terms: Constraint[] = [];
  let admitsPrereleases = false;
  TERM.lastIndex = Math.max(0, text.search(/[^\t\n\f\r ]/));
  do {
    const match = TERM.exec(text);
    if (!match || (match[5] !== undefined && !isIdentifiers(match[5]))) return undefined;
    const numbers = match[3]!.split(".");
    const wildcard = numbers.findIndex((number) => /^[xX*]$/.test(number));
    const stated = wildcard === -1 ? numbers.length : wildcard;
    const filled = [...numbers.slice(0, stated), "0", "0", "0"].slice(0, 3).join(".") + (match[4] ?? "");
    const bound = parseVersion(stated === 3 ? match[2]! : filled, bounded);
    if (!bound) return undefined;
    admitsPrereleases ||= bound.prerelease !== "";
    terms.push(comparison(match[1]!, bound, stated));
  } while (TERM.lastIndex < text.length);
  return (version) => (admitsPrereleases || version.prerelease === "") && terms.every((holds) => holds(version));
}

function parseAlternatives(text: ByteString, bounded: boolean): Constraint | undefined {
  const texts = text.split("||");
  if (bounded && texts.length > MAX_BOUNDED_ALTERNATIVES) return undefined;
  const alternatives = texts.map((each) => parseAlternative(each, bounded));
  if (!alternatives.every((each) => each !== undefined)) return undefined;
  return (version) => alternatives.some((holds) => holds(version));
}

const parsed = new BoundedCache<string, Constraint>(50_000, (_, key) => key.length);

export function parseConstraint(text: ByteString, bounded = false): Constraint | undefined {
  if (bounded && text.length > MAX_BOUNDED_LENGTH) return undefined;
  const hasRange = /\s-\s/.test(text);
  // The search for ranges is quadratic at worst.
  spend(text.length * (hasRange ? 32 + (text.length >> 4) : 32));
  const key = (bounded ? "+" : "-") + text;
  const known = parsed.get(key);
  if (known) return known;
  const constraint = parseAlternatives(hasRange ? text.replace(RANGE, ">= $1, <= $2 ") : text, bounded);
  return constraint && parsed.set(key, constraint);
}
