import { type ByteString, decodeUtf8 } from "../../core/bytes.ts";
import { positionAt } from "../../core/excerpt.ts";
import { runeName, runeWidth } from "../../core/runes.ts";
import { TemplateSyntaxError } from "./syntax.ts";

export type Token =
  | "close"
  | "word"
  | "variable"
  | "fields"
  | "dot"
  | "string"
  | "character"
  | "number"
  | "("
  | ")"
  | "|"
  | ","
  | ":="
  | "=";

/** What may follow a name. */
const END_OF_NAME = String.raw`(?=[ \t\r\n.,|:()]|\}\}|$)`;
const ASCII_NAME = new RegExp(String.raw`\w*${END_OF_NAME}`, "y");
const ASCII_FIELDS = new RegExp(String.raw`(?:\.[A-Za-z_]\w*){1,99}(?!\.[A-Za-z_\x80-\xff])${END_OF_NAME}`, "y");
const NAME = /[\w\x80-\xff]*/y;
/** A field cannot start with a digit, since `.5` is a number. */
const FIELDS = /(?:\.[A-Za-z_\x80-\xff][\w\x80-\xff]*)+/y;
const IS_END_OF_NAME = new RegExp(END_OF_NAME, "y");
const PART_OF_NUMBER = String.raw`[+-]?(?:0[xX][\da-fA-F_]*(?:\.[\da-fA-F_]*)?(?:[pP][+-]?[\d_]*)?|0[oO][0-7_]*(?:\.[0-7_]*)?|0[bB][01_]*(?:\.[01_]*)?|[\d_]*(?:\.[\d_]*)?(?:[eE][+-]?[\d_]*)?)i?`;
const NUMBER = new RegExp(`${PART_OF_NUMBER}(?:(?=[+-])${PART_OF_NUMBER})?`, "y");
const STRING_STOP = /["\\\n]/g;
const CHARACTER_STOP = /['\\\n]/g;

export const isSpace = (code: number): boolean => code === 32 || code === 10 || code === 9 || code === 13;

const isDigit = (code: number): boolean => code >= 48 && code <= 57;

const startsName = (code: number): boolean =>
  (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95 || code >= 128;

/** Holds one token of a tag. */
export class Scanner {
  readonly text: ByteString;
  token: Token = "close";
  at = 0;
  end = 0;
  /** Whether white space came before the token. */
  isSpaced = false;
  private opening = 0;
  private trimsAfter = false;

  constructor(text: ByteString) {
    this.text = text;
  }

  get spelling(): ByteString {
    return this.text.slice(this.at, this.end);
  }

  fail(message: ByteString, offset = this.at): never {
    throw new TemplateSyntaxError(message, offset);
  }

  /** Moves to the first token of the tag whose `{{` is at `opening`. False if it is a comment, which it passes. */
  open(opening: number): boolean {
    const { text } = this;
    const trims = text[opening + 2] === "-" && isSpace(text.charCodeAt(opening + 3));
    this.opening = opening;
    this.end = opening + (trims ? 4 : 2);
    const isComment = text.startsWith("/*", this.end);
    if (isComment) this.skipComment();
    else this.next();
    return !isComment;
  }

  /** Where the text after the `}}` that it is on starts, once it is trimmed. */
  afterTag(): number {
    let start = this.end;
    if (this.trimsAfter) while (isSpace(this.text.charCodeAt(start))) start++;
    return start;
  }

  next(): void {
    const { text } = this;
    let at = this.end;
    let code = text.charCodeAt(at);
    while (isSpace(code)) code = text.charCodeAt(++at);
    this.isSpaced = at > this.end;
    this.at = at;
    this.end = at + 1;
    this.token = this.read(code);
  }

  private read(code: number): Token {
    const { text, at } = this;
    switch (text[at]) {
      case ".":
        if (startsName(text.charCodeAt(at + 1))) return this.name("fields", at);
        return isDigit(text.charCodeAt(at + 1)) ? this.number() : this.name("dot", at + 1);
      case "}":
      case "-":
        if (this.closesAt(at, this.isSpaced)) return "close";
        if (code === 45) return this.number();
        break;
      case '"':
        return this.quoted(STRING_STOP, "string", "unterminated quoted string");
      case "|":
        return "|";
      case "$":
        return this.name("variable", at + 1);
      case "(":
        return "(";
      case ")":
        return ")";
      case ":":
        if (text[this.end++] !== "=") this.fail("expected :=");
        return ":=";
      case "=":
        return "=";
      case ",":
        return ",";
      case "`":
        this.end = text.indexOf("`", at + 1) + 1;
        return this.end > 0 ? "string" : this.fail("unterminated raw quoted string");
      case "'":
        return this.quoted(CHARACTER_STOP, "character", "unterminated character constant");
      case undefined:
        this.fail(`unclosed action: the {{ on line ${positionAt(text, this.opening).line} has no }}`);
    }
    if (startsName(code)) return this.name("word", at);
    if (isDigit(code) || code === 43) return this.number();
    return this.fail(`unexpected "${text[at]}" in an action`);
  }

  private closesAt(at: number, mayTrim: boolean): boolean {
    const trims = mayTrim && this.text.charCodeAt(at) === 45;
    const braces = trims ? at + 1 : at;
    if (this.text.charCodeAt(braces) !== 125 || this.text.charCodeAt(braces + 1) !== 125) return false;
    this.trimsAfter = trims;
    this.end = braces + 2;
    return true;
  }

  private skipComment(): void {
    const start = this.end;
    const after = this.text.indexOf("*/", start + 2) + 2;
    if (after === 1) this.fail("unclosed comment", start);
    const trims = isSpace(this.text.charCodeAt(after)) && this.text[after + 1] === "-";
    if (!this.closesAt(trims ? after + 1 : after, trims)) {
      this.fail("comment ends before closing delimiter: write */}} or */ -}}", start);
    }
  }

  private name(token: Token, start: number): Token {
    if (this.takes(token === "fields" ? ASCII_FIELDS : ASCII_NAME, start)) return token;
    this.takes(token === "fields" ? FIELDS : NAME, start);
    this.checkLetters();
    return this.takes(IS_END_OF_NAME, this.end) ? token : this.badCharacter(this.end);
  }

  private takes(pattern: RegExp, start: number): boolean {
    pattern.lastIndex = start;
    if (!pattern.test(this.text)) return false;
    this.end = pattern.lastIndex;
    return true;
  }

  private checkLetters(): void {
    for (let at = this.at, width; at < this.end; at += width) {
      width = runeWidth(this.text, at);
      if (!/^[\0-\x7f\p{L}\p{Nd}]$/u.test(decodeUtf8(this.text.slice(at, at + width)))) this.badCharacter(at);
    }
  }

  private badCharacter(at: number): never {
    const character = this.text.slice(at, at + runeWidth(this.text, at));
    const name = runeName(decodeUtf8(character).codePointAt(0)!);
    const hint = character === "-" ? `: a key with a hyphen needs index, as in (index .Values "my-key")` : "";
    return this.fail(`bad character ${name} '${character}'${hint}`, at);
  }

  private number(): Token {
    this.takes(NUMBER, this.at);
    const after = this.text.charCodeAt(this.end);
    if (startsName(after) || isDigit(after)) this.fail(`bad number syntax: "${this.spelling}${this.text[this.end]}"`);
    return "number";
  }

  private quoted(stops: RegExp, token: Token, unterminated: string): Token {
    const { text } = this;
    for (stops.lastIndex = this.end; stops.test(text); stops.lastIndex++) {
      const stop = text[stops.lastIndex - 1];
      if (stop === text[this.at]) {
        this.end = stops.lastIndex;
        return token;
      }
      if (stop === "\n" || text[stops.lastIndex] === "\n") break;
    }
    return this.fail(unterminated);
  }
}
