import { spend } from "../../../core/budget.ts";
import { isKnownToGo } from "../../gotemplate/fmt/unicode.ts";

/** Code points, as the first and last of each range, or a Unicode property as JavaScript names it. */
export interface Member {
  runes: readonly number[] | string;
  isNegated: boolean;
}

const NATIVE_COMPILE_COST = 20_000;
const NATIVE_TEST_COST = 4;

/** A code point that Unicode will never assign. */
const UNASSIGNED = "\ufdd0";

const escaped = (rune: number, i: number): string => `${i % 2 === 0 ? "" : "-"}\\u{${rune.toString(16)}}`;

function inRanges(ranges: readonly number[], rune: number): boolean {
  spend(ranges.length >> 4);
  for (let i = 0; i < ranges.length; i += 2) if (rune >= ranges[i]! && rune <= ranges[i + 1]!) return true;
  return false;
}

const isAsciiLetter = (rune: number): boolean => (rune | 0x20) >= 0x61 && (rune | 0x20) <= 0x7a;

/** The two characters outside ASCII that are a case of one inside it: long s and the Kelvin sign. */
const WIDE_CASES: Readonly<Record<number, number>> = { 0x73: 0x17f, 0x6b: 0x212a };

function hasAsciiInAnyCase(ranges: readonly number[], rune: number): boolean {
  if (!isAsciiLetter(rune)) return inRanges(ranges, rune);
  return [rune, rune ^ 0x20, WIDE_CASES[rune | 0x20] ?? rune].some((each) => inRanges(ranges, each));
}

/** What one position of a pattern accepts. Unicode's properties and cases come from JavaScript's own tables. */
export class RuneSet {
  readonly #members: readonly Member[];
  readonly #isNegated: boolean;
  readonly #ignoresCase: boolean;
  readonly #natives: RegExp[] = [];
  /** The one character that it holds, or -1. */
  readonly only: number;

  constructor(members: readonly Member[], isNegated: boolean, ignoresCase: boolean, only = -1) {
    this.#members = members;
    this.#isNegated = isNegated;
    this.#ignoresCase = ignoresCase;
    this.only = only;
  }

  static of(rune: number, ignoresCase: boolean): RuneSet {
    return new RuneSet([{ runes: [rune, rune], isNegated: false }], false, ignoresCase, ignoresCase ? -1 : rune);
  }

  has(rune: number): boolean {
    if (this.only !== -1) return rune === this.only;
    for (let i = 0; i < this.#members.length; i++) {
      if (i > 0) spend(1);
      if (this.#memberHas(i, rune) !== this.#members[i]!.isNegated) return !this.#isNegated;
    }
    return this.#isNegated;
  }

  #memberHas(index: number, rune: number): boolean {
    const { runes } = this.#members[index]!;
    if (typeof runes !== "string") {
      if (this.#ignoresCase && rune < 0x80) return hasAsciiInAnyCase(runes, rune);
      if (!this.#ignoresCase || !isKnownToGo(rune)) return inRanges(runes, rune);
    }
    spend(NATIVE_TEST_COST);
    const native = (this.#natives[index] ??= this.#compile(runes));
    return native.test(isKnownToGo(rune) ? String.fromCodePoint(rune) : UNASSIGNED);
  }

  #compile(runes: Member["runes"]): RegExp {
    spend(NATIVE_COMPILE_COST + runes.length * 100);
    const source = typeof runes === "string" ? `\\p{${runes}}` : `[${runes.map(escaped).join("")}]`;
    return new RegExp(source, this.#ignoresCase ? "iu" : "u");
  }
}
