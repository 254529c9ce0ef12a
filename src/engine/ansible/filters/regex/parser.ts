import { LIMITS, spend } from "../../../../core/budget.ts";
import { PythonError, UrgentError } from "../../../jinja/errors.ts";
import { type Accepts, casesOf, classOf, namedClass } from "./classes.ts";
import type { Node, Runes } from "./matcher.ts";

export const CONTROL_ESCAPES = new Map(Array.from("\x07\b\f\n\r\t\v\\", (each, index) => ["abfnrtv\\"[index]!, each]));

const LINE_FEED = 10;

const asserting = (holds: (text: Runes, at: number) => boolean): Node => ({ kind: "assertion", holds });
const taking = (accepts: Accepts): Node => ({ kind: "rune", accepts });

export const TEXT_END = asserting((text, at) => at === text.length);

/** Python's syntax. */
export class PatternParser {
  /** By group number, from 1. A group without a name has an empty one. */
  readonly groupNames = [""];
  readonly root: Node;
  readonly #source: string;
  readonly #closedGroups = new Set<number>();
  #at = 0;
  #flags: string;

  constructor(source: string, flags: string) {
    spend(source.length * 32);
    this.#source = source;
    this.#flags = flags;
    for (let more; (more = this.#take(/\(\?([aimsux]+)\)/y));) this.#flags += more[1];
    this.root = this.#choice(0);
    if (this.#at < source.length) throw this.#error('a ")" closes nothing');
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.#source);
    this.#at += found?.[0].length ?? 0;
    return found;
  }

  #error(problem: string): PythonError {
    const Kind = problem.endsWith("not supported") ? UrgentError : PythonError;
    return new Kind(`${problem}, at character ${this.#at} of the regular expression`);
  }

  #choice(depth: number): Node {
    if (depth > LIMITS.nesting / 2) throw this.#error("groups nest too deeply");
    const parts: Node[] = [];
    do parts.push(this.#sequence(depth));
    while (this.#take(/\|/y));
    return parts.length === 1 ? parts[0]! : { kind: "choice", parts };
  }

  #sequence(depth: number): Node {
    const parts: Node[] = [];
    for (;;) {
      while (this.#take(/\(\?#[^)]*\)/y) ?? (this.#flags.includes("x") && this.#take(/[\t-\r ]+|#[^\n]*/y))) spend(1);
      if (this.#take(/(?=[|)]|$)/y)) return { kind: "sequence", parts };
      const quantifier = this.#take(/(?:([*+?])|\{(?!\})(\d*)(,?)(\d*)\})([?+]?)/y);
      parts.push(quantifier ? this.#repeated(parts.pop(), quantifier) : this.#atom(depth));
    }
  }

  #repeated(body: Node | undefined, [, sign, low, comma, high, manner]: RegExpExecArray): Node {
    if (!body || body.kind === "assertion" || body.kind === "repeat") throw this.#error("there is nothing to repeat");
    const min = sign ? Number(sign === "+") : Number(low);
    const max = sign === "?" ? 1 : sign || comma ? Number(high || Infinity) : min;
    if (min > max) throw this.#error("the least number of repeats is above the greatest");
    if (manner !== "+") return { kind: "repeat", body, min, max, isGreedy: !manner };
    const turns: Node = { kind: "repeat", body: { kind: "atomic", body }, min, max, isGreedy: true };
    return { kind: "repeat", body: { kind: "atomic", body: turns }, min: 1, max: 1, isGreedy: true };
  }

  #atom(depth: number): Node {
    const isOn = (flag: string) => this.#flags.includes(flag);
    const special = this.#take(/[(^$.]|\[\^?|\\[AZzbB]/y)?.[0];
    if (special === "(") return this.#group(depth);
    const isMultiline = isOn("m");
    if (special === "^" || special === "\\A")
      return asserting((text, at) => at === 0 || (isMultiline && special === "^" && text[at - 1] === LINE_FEED));
    if (special === "$")
      return asserting(
        (text, at) => at === text.length || (text[at] === LINE_FEED && (isMultiline || at === text.length - 1)),
      );
    if (special === "\\Z" || special === "\\z") return TEXT_END;
    if (special === "\\b" || special === "\\B") {
      const word = classOf([namedClass("w", isOn("a"))]);
      const isWord = (rune: number | undefined) => rune !== undefined && word(rune);
      return asserting((text, at) => (isWord(text[at - 1]) !== isWord(text[at])) === (special === "\\b"));
    }
    if (special === ".") return taking(isOn("s") ? () => true : (rune) => rune !== LINE_FEED);
    if (special) return taking(classOf(this.#members(), special === "[^", isOn("i")));
    const reference = this.#take(/\\(?![0-7]{3})([1-9]\d?)/y);
    if (reference) return this.#reference(Number(reference[1]));
    const member = this.#member();
    return taking(
      typeof member === "number" ? classOf([(rune) => rune === member], false, isOn("i")) : classOf([member]),
    );
  }

  #reference(index: number): Node {
    if (!this.#closedGroups.has(index)) throw this.#error("a backreference names no group that ends before it");
    const ignoresCase = this.#flags.includes("i");
    return { kind: "reference", index, isSame: (a, b) => a === b || (ignoresCase && casesOf(a).includes(b)) };
  }

  /** After its `(`. */
  #group(depth: number): Node {
    const reference = this.#take(/\?P=([^)]+)\)/y);
    if (reference) return this.#reference(this.groupNames.indexOf(reference[1]!));
    if (this.#take(/\?\(/y)) throw this.#error("a conditional group is not supported");
    const head = this.#take(/(?!\?)|\?(?:P<([\p{L}_][\p{L}\p{N}_]*)>|(<?[=!]|>)|([aimsux]*)(?:-([imsx]+))?:)/uy);
    if (!head) throw this.#error('this kind of "(?" is unknown, or holds flags that are not at the start');
    const [written, name, look, added = "", removed = ""] = head;
    if (name && this.groupNames.includes(name)) throw this.#error(`two groups are named ${name}`);
    const index = name || !written ? this.groupNames.push(name ?? "") - 1 : undefined;
    const flags = this.#flags;
    this.#flags = Array.from(new Set(flags + added), (flag) => (removed.includes(flag) ? "" : flag)).join("");
    const body = this.#choice(depth + 1);
    this.#flags = flags;
    if (!this.#take(/\)/y)) throw this.#error('a "(" is never closed');
    if (look === ">") return { kind: "atomic", body };
    if (look) return { kind: "look", body, isBehind: look.startsWith("<"), isNegated: look.endsWith("!") };
    if (index === undefined) return body;
    this.#closedGroups.add(index);
    return { kind: "group", index, body };
  }

  /** After its `[`. */
  #members(): Accepts[] {
    const members: Accepts[] = [];
    while (members.length === 0 || !this.#take(/\]/y)) {
      const low = this.#member();
      const high = this.#take(/-(?!\])/y) ? this.#member() : low;
      if (typeof low === "number" && typeof high === "number" && low <= high)
        members.push((rune) => rune >= low && rune <= high);
      else if (typeof low !== "number" && low === high) members.push(low);
      else throw this.#error("this range of characters is invalid");
    }
    return members;
  }

  #member(): number | Accepts {
    const found = this.#take(
      /[^\\]|\\(?:(x\p{AHex}{2}|u\p{AHex}{4}|U00(?:0\p{AHex}|10)\p{AHex}{4})|([0-7]{1,3})|(.))/suy,
    );
    if (!found) throw this.#error('the text ends inside a "[" or after a backslash');
    const [written, hex, octal, escaped] = found;
    if (hex || octal) return hex ? parseInt(hex.slice(1), 16) : parseInt(octal!, 8);
    if (!escaped) return written.codePointAt(0)!;
    if ("dDwWsS".includes(escaped)) return namedClass(escaped, this.#flags.includes("a"));
    const control = CONTROL_ESCAPES.get(escaped);
    if (!control && /[a-zA-Z\d]/.test(escaped)) throw this.#error(`the escape ${written} is not supported`);
    return (control ?? escaped).codePointAt(0)!;
  }
}
