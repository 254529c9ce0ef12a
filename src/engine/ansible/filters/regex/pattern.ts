import { spend, spendOnBytes, stepsLeft, stepsSince } from "../../../../core/budget.ts";
import { BoundedCache } from "../../../../core/cache.ts";
import { PythonError } from "../../../jinja/errors.ts";
import { joined } from "../../../jinja/printing.ts";
import { asString, characters, isTruthy, type Value } from "../../../jinja/values.ts";
import { type Match, Matcher, type Node } from "./matcher.ts";
import { CONTROL_ESCAPES, PatternParser, TEXT_END } from "./parser.ts";

export type Anchoring = "search" | "match" | "fullmatch";

/** The whole match, then each group: null for one that took no part. */
type Groups = (string | null)[];

function between(text: readonly string[], start: number | undefined, end: number | undefined): string {
  const part = text.slice(start, end);
  spend(part.length >> 2);
  return part.join("");
}

const groupAt = (text: readonly string[], match: Match, group: number): string | null =>
  match[group * 2 + 1] === -1 ? null : between(text, match[group * 2], match[group * 2 + 1]);

/** A regular expression as Python matches it. */
class Pattern {
  /** The steps that it took to build. */
  readonly size: number;
  readonly #groupNames: readonly string[];
  readonly #matcher: Matcher;
  readonly #isAnchored: boolean;
  /** After an empty match, the next may start at the same place but not end there. */
  #lastEmptyMatch = -1;

  constructor(source: string, flags: string, anchoring: Anchoring) {
    const left = stepsLeft();
    const { root, groupNames } = new PatternParser(source, flags);
    const moves: Node = { kind: "assertion", holds: (_, at) => at !== this.#lastEmptyMatch };
    const parts = [root, anchoring === "fullmatch" ? TEXT_END : moves];
    this.#matcher = new Matcher({ kind: "sequence", parts }, groupNames.length);
    this.#groupNames = groupNames;
    this.#isAnchored = anchoring !== "search";
    this.size = stepsSince(left);
  }

  groupNumber(reference: string): number {
    const names = this.#groupNames;
    const number = /^\d+$/.test(reference) ? Number(reference) : names.indexOf(reference, 1);
    if (!reference || number < 0 || number >= names.length)
      throw new PythonError(`the pattern has no group ${reference}`);
    return number;
  }

  findAll(subject: string, limit = Infinity): Groups[] {
    const text = characters(subject);
    return this.#matches(text, limit).map((match) => this.#groupNames.map((_, group) => groupAt(text, match, group)));
  }

  replace(subject: string, replacement: string, limit: number): { text: string; count: number } {
    const pieces = this.#piecesOf(replacement);
    const text = characters(subject);
    const matches = this.#matches(text, limit);
    spend(matches.length * pieces.length);
    const parts = matches.flatMap((match, index) => [
      between(text, matches[index - 1]?.[1], match[0]),
      ...pieces.map((piece) => (typeof piece === "string" ? piece : (groupAt(text, match, piece) ?? ""))),
    ]);
    return { text: joined([...parts, between(text, matches.at(-1)?.[1], undefined)]), count: matches.length };
  }

  /** Text, and the numbers of groups. */
  #piecesOf(replacement: string): (string | number)[] {
    spend(replacement.length);
    const pieces = replacement.matchAll(/[^\\]+|\\(?:(0[0-7]{0,2}|[0-3][0-7]{2})|(\d\d?)|g<([^>\\]*)>|(.?))/gs);
    return Array.from(pieces, ([written, octal, number, name, escaped]) => {
      if ((number ?? name) !== undefined) return this.groupNumber(number ?? name!);
      if (escaped === undefined) return octal ? String.fromCharCode(parseInt(octal, 8)) : written;
      const control = CONTROL_ESCAPES.get(escaped);
      if (!control && /^[a-zA-Z]?$/.test(escaped))
        throw new PythonError(`the replacement has a bad escape: ${written}`);
      return control ?? written;
    });
  }

  #matches(text: readonly string[], limit: number): Match[] {
    const runes = text.map((character) => character.codePointAt(0)!);
    const matches: Match[] = [];
    while (matches.length < limit) {
      const [start = -1, end = 0] = matches.at(-1) ?? [];
      this.#lastEmptyMatch = start === end ? end : -1;
      const match = this.#matcher.find(runes, end, this.#isAnchored ? 0 : runes.length);
      if (!match) break;
      matches.push(match);
    }
    return matches;
  }
}

const CACHED_STEPS = 3_000_000;
const patterns = new BoundedCache<string, Pattern>(CACHED_STEPS, ({ size }) => size + 300);

export function patternOf(
  source: Value,
  ignoresCase: Value,
  isMultiline: Value,
  anchoring: Anchoring = "search",
): Pattern {
  const flags = (isTruthy(ignoresCase) ? "i" : "") + (isTruthy(isMultiline) ? "m" : "");
  const key = `${anchoring} ${flags} ${asString(source)}`;
  spendOnBytes(key.length);
  return patterns.get(key) ?? patterns.set(key, new Pattern(asString(source), flags, anchoring));
}
