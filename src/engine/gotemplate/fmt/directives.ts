import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { fromRune, runeAt, runeWidth } from "../../../core/runes.ts";

/** How one operand is printed. */
export interface Style {
  verb: ByteString;
  plus: boolean;
  minus: boolean;
  sharp: boolean;
  space: boolean;
  zero: boolean;
  /** `%+v`. */
  fieldNames: boolean;
  /** `%#v`. */
  goSyntax: boolean;
  width: number;
  precision: number | undefined;
}

/** What a directive does to the operands before it prints one: go to the operand with this index, or take a `*`. */
export type Step = number | "width" | "precision";

export interface Directive {
  /** The literal text before it. */
  before: ByteString;
  /** Its verb is empty where the format ends too soon. */
  style: Style;
  steps: Step[];
  hasMisplacedIndex: boolean;
  /** Nothing but the verb. */
  isBare: boolean;
}

export interface Format {
  directives: Directive[];
  after: ByteString;
  hasIndexes: boolean;
}

/** Widths and precisions stop about here. */
export const LARGEST_WIDTH = 1e6;

const NO_OPERAND = -1;
const DIRECTIVE_COST = 16;

export const plainStyle = (verb: ByteString): Style => ({
  verb,
  plus: false,
  minus: false,
  sharp: false,
  space: false,
  zero: false,
  fieldNames: false,
  goSyntax: false,
  width: 0,
  precision: undefined,
});

/** Go gives up on a number that is too large already before its last digit. */
const isTooLong = (digits: string): boolean => Number(digits.slice(0, -1)) > LARGEST_WIDTH;

class FormatReader {
  readonly #text: ByteString;
  readonly #lastBracket: number;
  #at = 0;
  #hasIndexes = false;

  constructor(text: ByteString) {
    this.#text = text;
    this.#lastBracket = text.lastIndexOf("]");
  }

  read(): Format {
    const directives: Directive[] = [];
    for (let percent; (percent = this.#text.indexOf("%", this.#at)) !== -1;) {
      spend(DIRECTIVE_COST);
      const before = this.#text.slice(this.#at, percent);
      this.#at = percent + 1;
      directives.push(this.#directive(before));
    }
    return { directives, after: this.#text.slice(this.#at), hasIndexes: this.#hasIndexes };
  }

  #directive(before: ByteString): Directive {
    const start = this.#at;
    const style = this.#flags();
    const steps: Step[] = [];
    let hasMisplacedIndex = false;
    let isAfterIndex = this.#index(steps);
    if (this.#skip("*")) {
      steps.push("width");
      isAfterIndex = false;
    } else {
      const width = this.#number();
      style.width = width ?? 0;
      hasMisplacedIndex = isAfterIndex && width !== undefined;
    }
    if (this.#at + 1 < this.#text.length && this.#skip(".")) {
      hasMisplacedIndex ||= isAfterIndex;
      isAfterIndex = this.#index(steps);
      if (this.#skip("*")) {
        steps.push("precision");
        isAfterIndex = false;
      } else style.precision = this.#number() ?? 0;
    }
    if (!isAfterIndex) this.#index(steps);
    const isBare = this.#at === start;
    this.#verb(style);
    return { before, style, steps, hasMisplacedIndex, isBare };
  }

  #flags(): Style {
    const style = plainStyle("");
    for (; ; this.#at++) {
      const flag = this.#text[this.#at];
      if (flag === "+") style.plus = true;
      else if (flag === "-") style.minus = true;
      else if (flag === "#") style.sharp = true;
      else if (flag === " ") style.space = true;
      else if (flag === "0") style.zero = true;
      else return style;
    }
  }

  #verb(style: Style): void {
    if (this.#at >= this.#text.length) return;
    style.verb = fromRune(runeAt(this.#text, this.#at));
    this.#at += runeWidth(this.#text, this.#at);
    if (style.verb !== "v" && style.verb !== "w") return;
    style.goSyntax = style.sharp;
    style.fieldNames = style.plus;
    style.sharp = style.plus = false;
  }

  #skip(character: string): boolean {
    if (this.#text[this.#at] !== character) return false;
    this.#at++;
    return true;
  }

  #number(): number | undefined {
    const start = this.#at;
    while (this.#text[this.#at]! >= "0" && this.#text[this.#at]! <= "9") this.#at++;
    if (this.#at === start) return undefined;
    const digits = this.#text.slice(start, this.#at);
    if (!isTooLong(digits)) return Number(digits);
    this.#at = this.#text.length;
    return undefined;
  }

  /** Reads `[n]` if it is there, and says whether it was well formed. */
  #index(steps: Step[]): boolean {
    if (!this.#skip("[")) return false;
    this.#hasIndexes = true;
    let digits = "";
    if (this.#at <= this.#lastBracket && this.#at + 1 < this.#text.length) {
      const end = this.#text.indexOf("]", this.#at);
      digits = this.#text.slice(this.#at, end);
      this.#at = end + 1;
    }
    const isNumber = /^\d+$/.test(digits) && !isTooLong(digits);
    steps.push(isNumber ? Number(digits) - 1 : NO_OPERAND);
    return isNumber;
  }
}

export const parseFormat = (text: ByteString): Format => new FormatReader(text).read();
