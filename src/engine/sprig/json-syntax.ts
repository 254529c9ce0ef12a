import type { ByteString } from "../../core/bytes.ts";
import { quoteRune } from "../gotemplate/fmt/quote.ts";

/** Its message is Go's wording, as a `ByteString`. */
export class JsonError extends Error {
  /** Of the byte at fault, from 0. */
  readonly offset: number;

  constructor(message: ByteString, offset: number) {
    super(message);
    this.offset = offset;
  }
}

const BLANKS = /[ \t\r\n]*/y;
const STRING_RUN = /[^"\\\0-\x1f]*/y;
const DIGITS = /\d*/y;
const WORDS = ["true", "false", "null"];

/** Walks over JSON and builds nothing, to find where a value ends or what Go would say of it. */
export class JsonChecker {
  pos: number;
  /** The first number that is too large for a float. */
  overflow: JsonError | undefined = undefined;
  readonly #text: ByteString;

  constructor(text: ByteString, start: number) {
    this.#text = text;
    this.pos = start;
  }

  skipValue(): void {
    const closers: string[] = [];
    for (;;) {
      this.#skip(BLANKS);
      const closer = this.#take("{") ? "}" : this.#take("[") ? "]" : undefined;
      if (!closer) this.#scalar();
      else {
        this.#skip(BLANKS);
        if (!this.#take(closer)) {
          closers.push(closer);
          if (closer === "}") this.#key();
          continue;
        }
      }
      if (!this.#nextEntry(closers)) return;
    }
  }

  expectEnd(): void {
    this.#skip(BLANKS);
    if (this.pos < this.#text.length) throw this.#unexpected("after top-level value");
  }

  /** Closes what ends here, and tells whether another value is due. */
  #nextEntry(closers: string[]): boolean {
    for (let closer = closers.at(-1); closer; closer = closers.at(-1)) {
      this.#skip(BLANKS);
      if (this.#take(",")) {
        if (closer === "}") this.#key();
        return true;
      }
      if (!this.#take(closer))
        throw this.#unexpected(`after ${closer === "}" ? "object key:value pair" : "array element"}`);
      closers.pop();
    }
    return false;
  }

  #key(): void {
    this.#skip(BLANKS);
    if (!this.#take('"')) throw this.#unexpected("looking for beginning of object key string");
    this.#restOfString();
    this.#skip(BLANKS);
    if (!this.#take(":")) throw this.#unexpected("after object key");
  }

  #scalar(): void {
    const first = this.#text[this.pos] ?? "";
    if (this.#take('"')) return this.#restOfString();
    if (/[\d-]/.test(first)) return this.#number();
    const word = WORDS.find((each) => each[0] === first);
    if (!word) throw this.#unexpected("looking for beginning of value");
    for (const letter of word) {
      if (!this.#take(letter)) throw this.#unfinished(`in literal ${word} (expecting '${letter}')`);
    }
  }

  #restOfString(): void {
    for (this.#skip(STRING_RUN); !this.#take('"'); this.#skip(STRING_RUN)) {
      if (!this.#take("\\")) throw this.#unexpected("in string literal");
      if (this.#take('"\\/bfnrt')) continue;
      if (!this.#take("u")) throw this.#unfinished("in string escape code");
      for (let i = 0; i < 4; i++) {
        if (!this.#take("0123456789abcdefABCDEF")) throw this.#unfinished("in \\u hexadecimal character escape");
      }
    }
  }

  #number(): void {
    const start = this.pos;
    this.#take("-");
    if (!this.#take("0") && !this.#skip(DIGITS)) throw this.#unfinished("in numeric literal");
    if (this.#take(".") && !this.#skip(DIGITS)) throw this.#unfinished("after decimal point in numeric literal");
    if (this.#take("eE")) {
      this.#take("+-");
      if (!this.#skip(DIGITS)) throw this.#unfinished("in exponent of numeric literal");
    }
    const literal = this.#text.slice(start, this.pos);
    if (Number.isFinite(Number(literal))) return;
    this.overflow ??= new JsonError(`json: cannot unmarshal number ${literal} into Go value of type float64`, start);
  }

  #take(choices: string): boolean {
    const isThere = this.pos < this.#text.length && choices.includes(this.#text[this.pos]!);
    if (isThere) this.pos++;
    return isThere;
  }

  #skip(run: RegExp): boolean {
    const start = (run.lastIndex = this.pos);
    run.test(this.#text);
    return (this.pos = run.lastIndex) > start;
  }

  #unexpected(context: string): JsonError {
    return this.pos < this.#text.length
      ? this.#unfinished(context)
      : new JsonError("unexpected end of JSON input", this.pos);
  }

  /** Inside a token, Go takes the end of the text for a space. */
  #unfinished(context: string): JsonError {
    const byte = (this.#text[this.pos] ?? " ").charCodeAt(0);
    return new JsonError(`invalid character ${quoteRune(byte, false)} ${context}`, this.pos);
  }
}
