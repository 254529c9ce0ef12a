import type { ByteString } from "../../../core/bytes.ts";
import { runeAt, runeWidth } from "../../../core/runes.ts";
import { perlClass, posixClass, unicodeProperty } from "./named-classes.ts";
import { type Member, RuneSet } from "./rune-set.ts";
import { PatternError } from "./tree.ts";

const BAD_RANGE = "invalid character class range";
const NUMERIC_ESCAPE = /(0[0-7]{0,2}|[1-7][0-7]{1,2})|x(?:([\da-f]{2})|\{([\da-f]+)\})/iy;
const FIRST_NAMED_CONTROL = 7;
const NAMED_CONTROLS = "a\0tnvfr";

/** Reads the parts of a pattern that stand for one character. */
export class Scanner {
  readonly source: ByteString;
  at = 0;
  readonly #lastPosixEnd: number;

  constructor(source: ByteString) {
    this.source = source;
    this.#lastPosixEnd = source.lastIndexOf(":]");
  }

  get isDone(): boolean {
    return this.at >= this.source.length;
  }

  skip(text: string): boolean {
    if (!this.source.startsWith(text, this.at)) return false;
    this.at += text.length;
    return true;
  }

  /** Takes what a sticky pattern matches here. */
  take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.source);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  /** An error about the text from `start` to here. */
  error(problem: string, start: number): PatternError {
    return new PatternError(problem, this.source.slice(start, this.at));
  }

  /** One character, taken as it stands. */
  rune(): number {
    const width = runeWidth(this.source, this.at);
    const rune = runeAt(this.source, this.at);
    if (width === 1 && rune >= 0x80) throw new PatternError("invalid UTF-8", this.source.slice(this.at));
    this.at += width;
    return rune;
  }

  /** One character, which may be escaped. */
  character(): number {
    const start = this.at;
    if (!this.skip("\\")) return this.rune();
    if (this.isDone) throw this.error("trailing backslash at end of expression", this.at);
    const numeric = this.source[this.at] !== "X" && this.take(NUMERIC_ESCAPE);
    if (numeric) {
      const rune = numeric[1] ? parseInt(numeric[1], 8) : parseInt(numeric[2] ?? numeric[3]!, 16);
      if (rune <= 0x10ffff) return rune;
    } else {
      const letter = this.source[this.at]!;
      const rune = this.rune();
      if (rune < 0x80 && !/[a-z\d]/i.test(letter)) return rune;
      if (NAMED_CONTROLS.includes(letter)) return FIRST_NAMED_CONTROL + NAMED_CONTROLS.indexOf(letter);
    }
    throw this.error("invalid escape sequence", start);
  }

  /** A class such as `\d` or `\p{Greek}`, if one starts here. */
  escapedClass(): Member | undefined {
    if (this.source[this.at] !== "\\") return undefined;
    const start = this.at;
    const letter = this.source.charAt(start + 1);
    const isNegated = letter <= "Z";
    if (letter !== "p" && letter !== "P") {
      const runes = perlClass(letter);
      if (runes) this.at += 2;
      return runes && { runes, isNegated };
    }
    const name = this.take(/..(?:\{(\^?)([^}]*)\}|(.?))/sy)!;
    const property = unicodeProperty(name[2] ?? name[3]!);
    if (!property) throw this.error(BAD_RANGE, start);
    return { runes: property, isNegated: isNegated !== (name[1] === "^") };
  }

  /** A class in brackets, after its `[`. */
  bracketedClass(ignoresCase: boolean): RuneSet {
    const start = this.at - 1;
    const isNegated = this.skip("^");
    const ranges: number[] = [];
    const members: Member[] = [{ runes: ranges, isNegated: false }];
    do {
      if (this.isDone) throw this.error("missing closing ]", start);
      const named = this.#posixClass() ?? this.escapedClass();
      if (named) members.push(named);
      else this.#range(ranges);
    } while (!this.skip("]"));
    return new RuneSet(ranges.length > 0 ? members : members.slice(1), isNegated, ignoresCase);
  }

  #range(ranges: number[]): void {
    const start = this.at;
    const first = this.character();
    const isRange = (this.source[this.at + 1] ?? "]") !== "]" && this.skip("-");
    const last = isRange ? this.character() : first;
    if (last < first) throw this.error(BAD_RANGE, start);
    ranges.push(first, last);
  }

  #posixClass(): Member | undefined {
    const start = this.at;
    if (start + 2 > this.#lastPosixEnd || !this.skip("[:")) return undefined;
    const end = this.source.indexOf(":]", this.at);
    const isNegated = this.skip("^");
    const runes = posixClass(this.source.slice(this.at, end));
    this.at = end + 2;
    if (!runes) throw this.error(BAD_RANGE, start);
    return { runes, isNegated };
  }
}
