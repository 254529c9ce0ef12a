import type { ByteString } from "../../../core/bytes.ts";
import { runeAt, runeWidth } from "../../../core/runes.ts";
import { quoteRune } from "../../gotemplate/fmt/quote.ts";

/** Its message is Go's wording, without the place. */
export class TomlError extends Error {
  readonly line: number;

  constructor(message: ByteString, line: number) {
    super(message);
    this.line = line;
  }
}

export const BLANKS = /[ \t]*/y;

function firstForbidden(text: ByteString): number {
  const unusual = /[^\t\n\r -~]|\r(?!\n)/g;
  for (let match = unusual.exec(text); match; match = unusual.exec(text)) {
    const width = runeWidth(text, match.index);
    if (width === 1) return match.index;
    unusual.lastIndex = match.index + width;
  }
  return Infinity;
}

/** A place in TOML text. It fails as soon as it looks at a character that TOML forbids. */
export class TomlScanner {
  readonly text: ByteString;
  /** Whether TOML 1.1's additions are allowed. */
  readonly isVersion11: boolean;
  pos = 0;
  readonly #forbidden: number;

  constructor(text: ByteString, isVersion11: boolean) {
    this.text = text;
    this.isVersion11 = isVersion11;
    this.#forbidden = firstForbidden(text);
  }

  /** The next byte, or "" at the end. */
  peek(): string {
    if (this.pos < this.#forbidden) return this.text[this.pos] ?? "";
    const byte = this.text.charCodeAt((this.pos = this.#forbidden));
    const hex = `0x${byte.toString(16).padStart(2, "0")}`;
    throw this.error(
      byte < 0x80 ? `TOML files cannot contain control characters: '${hex}'` : `invalid UTF-8 byte: ${hex}`,
    );
  }

  take(expected: string): boolean {
    const isThere = this.peek() !== "" && this.text.startsWith(expected, this.pos);
    if (isThere) this.pos += expected.length;
    return isThere;
  }

  /** Takes what a sticky pattern matches, which may be nothing. */
  run(pattern: RegExp): ByteString {
    const start = (pattern.lastIndex = this.pos);
    if (pattern.test(this.text)) this.pos = pattern.lastIndex;
    this.peek();
    return this.text.slice(start, this.pos);
  }

  get atLineEnd(): boolean {
    return this.peek() === "\n" || this.peek() === "\r";
  }

  /** The next character as it stands, which is NUL at the end. */
  get character(): ByteString {
    return this.peek() === "" ? "\0" : this.text.slice(this.pos, this.pos + runeWidth(this.text, this.pos));
  }

  /** The next character, as Go's `%q` shows it. */
  get quoted(): ByteString {
    return quoteRune(runeAt(this.character, 0), false);
  }

  error(message: ByteString, lineShift = 0): TomlError {
    return new TomlError(message, this.text.slice(0, this.pos).split("\n").length + lineShift);
  }

  /** An error that Go raises once it has taken the next character, or found none. */
  unexpected(message: ByteString): TomlError {
    if (this.peek() === "") return this.error(message, this.text.endsWith("\n") ? -1 : 0);
    return this.error(message, this.peek() === "\n" ? 1 : 0);
  }

  /** An error that Go puts on the line before the one that the next character leads to. */
  unexpectedBreak(message: ByteString): TomlError {
    return this.error(message, this.peek() === "\n" ? 0 : -1);
  }
}
