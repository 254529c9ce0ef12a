import { type ByteString, decodeUtf8, encodeUtf8, fromBytes } from "../../../core/bytes.ts";
import type { Data, DataMap } from "../../../core/data.ts";
import { type Failure, failure } from "../../../core/diagnostic.ts";
import type { Assignment } from "../../dialect.ts";
import { readJsonPrefix } from "../../sprig/json-read.ts";
import type { Behaviours } from "../behaviours.ts";
import { skipSpace } from "../../../core/space.ts";

const MOST_DOTS = 30;

export interface Step {
  /** A key, or an index into a list. */
  key: ByteString | number;
  /** Where it starts in the flag's text. */
  offset: number;
}

/** One `path=value` of a flag. */
export interface Setting {
  path: Step[];
  /** Undefined where the text ends before the `=`. */
  value: Data | undefined;
  /** The text ran out where more could have followed. Helm then keeps only part of the path. */
  cutShort: boolean;
}

export function assignmentFailure({ kind, text }: Assignment, offset: number, cause: string): Failure {
  const character = decodeUtf8(encodeUtf8(text).slice(0, offset)).length + 1;
  return failure("option", `--${kind} '${text}', at character ${character}: ${cause}`);
}

function int64In(text: ByteString): bigint | undefined {
  if (!/^[+-]?0*\d{1,19}$/.test(text)) return undefined;
  const integer = BigInt(text);
  return BigInt.asIntN(64, integer) === integer ? integer : undefined;
}

function guessType(text: ByteString): Data {
  if (/^true$/i.test(text)) return true;
  // Unicode's case folding takes the long s for an s.
  if (/^fal(s|\xc5\xbf)e$/i.test(text)) return false;
  if (/^null$/i.test(text)) return null;
  return text !== "0" && text.startsWith("0") ? text : (int64In(text) ?? text);
}

/** Reads the settings in the text of one `--set` flag, of any kind. */
export class SettingReader {
  readonly #assignment: Assignment;
  readonly #behaviours: Behaviours;
  readonly #text: ByteString;
  #offset = 0;

  constructor(assignment: Assignment, behaviours: Behaviours) {
    this.#assignment = assignment;
    this.#behaviours = behaviours;
    this.#text = encodeUtf8(assignment.text);
  }

  get atEnd(): boolean {
    return this.#offset >= this.#text.length;
  }

  /** Reads a flag that is one JSON object, and nothing of any other. */
  wholeObject(): DataMap | undefined {
    if (this.#assignment.kind !== "set-json" || !this.#behaviours.setJsonTakesObject) return undefined;
    this.#skipSpaces();
    if (this.#text[this.#offset] !== "{") {
      this.#offset = 0;
      return undefined;
    }
    const object = this.#json() as DataMap;
    this.#skipSpaces();
    if (!this.atEnd) throw this.#fault(this.#offset, "nothing may follow the JSON object");
    return object;
  }

  next(): Setting {
    const path: Step[] = [];
    if (!this.#readPath(path)) return { path, value: undefined, cutShort: true };
    if (this.#assignment.kind === "set-literal") return { path, value: this.#until(""), cutShort: false };
    if (this.#assignment.kind === "set-json") return { path, value: this.#jsonOrNothing(), cutShort: false };
    if (this.atEnd) return { path, value: "", cutShort: typeof path.at(-1)!.key === "string" };
    const value = this.#skip("{") ? this.#list() : this.#scalar(",");
    this.#skip(",");
    return { path, value, cutShort: false };
  }

  /** False if the text ends before the `=`. */
  #readPath(path: Step[]): boolean {
    for (let dots = 0; ;) {
      const offset = this.#offset;
      const key = this.#until(this.#assignment.kind === "set-literal" ? "=[." : "=[.,");
      path.push({ key, offset });
      if (this.atEnd && key === "") return false;
      if (this.atEnd || this.#skip(",")) {
        throw this.#fault(
          offset,
          `the key "${decodeUtf8(key)}" has no value; write KEY=VALUE, and \\, for a comma in a value`,
        );
      }
      if (this.#text[this.#offset] === "." && ++dots > MOST_DOTS) {
        throw this.#fault(offset, `the key exceeds the limit of ${MOST_DOTS} dots`);
      }
      while (this.#skip("[")) if (!this.#readIndex(path)) return false;
      if (this.#skip("=")) return true;
      this.#skip(".");
    }
  }

  #readIndex(path: Step[]): boolean {
    const offset = this.#offset;
    const digits = this.#until("]");
    if (!this.#skip("]")) {
      if (this.#behaviours.setIgnoresUnclosedIndex) return false;
      throw this.#fault(offset - 1, "the [ is not closed");
    }
    const index = int64In(digits);
    if (index === undefined || index < 0n) {
      throw this.#fault(offset, `"${decodeUtf8(digits)}" is not a list index, which counts from 0`);
    }
    path.push({ key: Number(index), offset });
    const after = this.#offset;
    if (this.#until("[.=") !== "") throw this.#fault(after, "only =, . or [ may follow an index");
    return !this.atEnd;
  }

  #list(): Data[] {
    const offset = this.#offset - 1;
    const items: Data[] = [];
    do items.push(this.#scalar(",}"));
    while (this.#skip(","));
    if (!this.#skip("}")) throw this.#fault(offset, "the list is not closed with }");
    return items;
  }

  #scalar(stops: string): Data {
    const assignment = this.#assignment;
    const offset = this.#offset;
    const text = this.#until(stops);
    if (assignment.kind !== "set-file") return assignment.kind === "set" ? guessType(text) : text;
    try {
      return fromBytes(assignment.readFile(decodeUtf8(text)));
    } catch (error) {
      throw this.#fault(offset, (error as Error).message);
    }
  }

  #jsonOrNothing(): Data {
    this.#skipSpaces();
    const value = this.atEnd || this.#text[this.#offset] === "," ? null : this.#json();
    this.#skipSpaces();
    this.#skip(",");
    return value;
  }

  #json(): Data {
    try {
      const { data, end } = readJsonPrefix(this.#text, this.#offset);
      this.#offset = end;
      return data;
    } catch (error) {
      throw this.#fault(this.#offset, `the value is not JSON: ${decodeUtf8((error as Error).message)}`);
    }
  }

  #skipSpaces(): void {
    this.#offset = skipSpace(this.#text, this.#offset);
  }

  /** Reads up to one of `stops`. A backslash takes the next character as it is, except in `--set-literal`. */
  #until(stops: string): ByteString {
    const escapes = this.#assignment.kind !== "set-literal";
    const start = this.#offset;
    while (!this.atEnd && !stops.includes(this.#text[this.#offset]!)) {
      this.#offset += escapes && this.#text[this.#offset] === "\\" ? 2 : 1;
    }
    const text = this.#text.slice(start, this.#offset);
    return escapes ? text.replace(/\\(.?)/gs, "$1") : text;
  }

  #skip(character: string): boolean {
    const found = this.#text[this.#offset] === character;
    if (found) this.#offset++;
    return found;
  }

  #fault(offset: number, cause: string): Failure {
    return assignmentFailure(this.#assignment, offset, cause);
  }
}
