import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { RuneSet } from "./rune-set.ts";
import { Scanner } from "./scanner.ts";
import { type Assertion, type Node, PatternError } from "./tree.ts";

export interface Syntax {
  root: Node;
  /** By group number, from 1. A group without a name has an empty one. */
  groupNames: string[];
  /** The most times that counted repeats copy any part. */
  copies: number;
}

/** RE2's own limits. */
const MOST_REPEATS = 1000;
export const DEEPEST_NESTING = 1000;

const BYTE_COST = 32;
const NEWLINE = 0x0a;
const QUANTIFIER = /(?:[*+?]|\{(0|[1-9]\d*)(,(0|[1-9]\d*)?)?\})(\??)/y;
const FLAGS = /([imsU]*)(?:-([imsU]+))?([:)])/y;

const ESCAPED_ASSERTIONS: Readonly<Record<string, Assertion>> = {
  A: "textStart",
  z: "textEnd",
  b: "boundary",
  B: "noBoundary",
};

class Parser {
  readonly #scanner: Scanner;
  readonly #groupNames = [""];
  /** The letters of the flags that are on. */
  #flags = "";

  constructor(source: ByteString) {
    this.#scanner = new Scanner(source);
  }

  parse(): Syntax {
    const root = this.#choice(0);
    if (!this.#scanner.isDone) throw new PatternError("unexpected )", this.#scanner.source);
    return { root, groupNames: this.#groupNames, copies: copiesIn(root, 0) };
  }

  #choice(depth: number): Node {
    if (depth > DEEPEST_NESTING) throw new PatternError("expression nests too deeply", this.#scanner.source);
    const parts: Node[] = [];
    do parts.push(this.#sequence(depth));
    while (this.#scanner.skip("|"));
    return parts.length === 1 ? parts[0]! : { kind: "choice", parts };
  }

  #sequence(depth: number): Node {
    const scanner = this.#scanner;
    const parts: Node[] = [];
    while (!scanner.isDone && scanner.source[scanner.at] !== "|" && scanner.source[scanner.at] !== ")") {
      if (this.#repeatLast(parts)) continue;
      if (scanner.skip("(")) this.#group(parts, depth);
      else if (scanner.skip("\\Q")) {
        while (!scanner.isDone && !scanner.skip("\\E")) parts.push(this.#literal(scanner.rune()));
      } else parts.push(this.#atom());
    }
    return parts.length === 1 ? parts[0]! : { kind: "sequence", parts };
  }

  #repeatLast(parts: Node[]): boolean {
    const scanner = this.#scanner;
    const start = scanner.at;
    const sign = scanner.source[start]!;
    const quantifier = "*+?{".includes(sign) && scanner.take(QUANTIFIER);
    if (!quantifier) return false;
    const min = sign === "{" ? Number(quantifier[1]) : sign === "+" ? 1 : 0;
    const max = sign === "?" ? 1 : sign === "{" && !quantifier[2] ? min : Number(quantifier[3] ?? Infinity);
    if (min > max || Number(quantifier[3] ?? min) > MOST_REPEATS) throw scanner.error("invalid repeat count", start);
    const body = parts.pop();
    if (!body) throw scanner.error("missing argument to repetition operator", start);
    if (scanner.take(QUANTIFIER)) throw scanner.error("invalid nested repetition operator", start);
    const repeat: Node = { kind: "repeat", body, min, max, isGreedy: (quantifier[4] === "?") === this.#isOn("U") };
    if (sign === "{" && copiesIn(repeat, 0) > MOST_REPEATS) throw scanner.error("invalid repeat count", start);
    parts.push(repeat);
    return true;
  }

  /** After its `(`. Flags that stand alone add no part, and hold to the end of the enclosing group. */
  #group(parts: Node[], depth: number): void {
    const scanner = this.#scanner;
    const outerFlags = this.#flags;
    const name = scanner.skip("?") ? this.#groupName() : "";
    if (name === undefined && this.#changeFlags() === ")") return;
    const index = name === undefined ? undefined : this.#groupNames.push(name) - 1;
    const body = this.#choice(depth + 1);
    if (!scanner.skip(")")) throw new PatternError("missing closing )", scanner.source);
    this.#flags = outerFlags;
    parts.push(index === undefined ? body : { kind: "group", index, body });
  }

  #groupName(): string | undefined {
    const start = this.#scanner.at - 2;
    const written = this.#scanner.take(/P?<(?:(\w+)>|[^>]*>?)/y);
    if (written && !written[1]) throw this.#scanner.error("invalid named capture", start);
    return written?.[1];
  }

  /** Gives the character that ends the flags. */
  #changeFlags(): string {
    const scanner = this.#scanner;
    const start = scanner.at - 2;
    const change = scanner.take(FLAGS);
    if (!change) {
      scanner.take(/[imsU]*(?:-[imsU]*)?.?/sy);
      throw scanner.error("invalid or unsupported Perl syntax", start);
    }
    const isOn = (flag: string) => (this.#isOn(flag) || change[1]!.includes(flag)) && !change[2]?.includes(flag);
    this.#flags = ["i", "m", "s", "U"].filter(isOn).join("");
    return change[3]!;
  }

  #atom(): Node {
    const scanner = this.#scanner;
    if (scanner.skip("[")) return { kind: "rune", set: scanner.bracketedClass(this.#isOn("i")) };
    if (scanner.skip("^")) return { kind: "assertion", assertion: this.#isOn("m") ? "lineStart" : "textStart" };
    if (scanner.skip("$")) return { kind: "assertion", assertion: this.#isOn("m") ? "lineEnd" : "textEnd" };
    if (scanner.skip(".")) {
      const excluded = this.#isOn("s") ? [] : [{ runes: [NEWLINE, NEWLINE], isNegated: false }];
      return { kind: "rune", set: new RuneSet(excluded, true, false) };
    }
    const assertion = scanner.source[scanner.at] === "\\" && ESCAPED_ASSERTIONS[scanner.source.charAt(scanner.at + 1)];
    if (assertion) {
      scanner.at += 2;
      return { kind: "assertion", assertion };
    }
    const member = scanner.escapedClass();
    return member
      ? { kind: "rune", set: new RuneSet([member], false, this.#isOn("i")) }
      : this.#literal(scanner.character());
  }

  #literal(rune: number): Node {
    return { kind: "rune", set: RuneSet.of(rune, this.#isOn("i")) };
  }

  #isOn(flag: string): boolean {
    return this.#flags.includes(flag);
  }
}

/** How often counted repeats, one inside another, copy the part that they copy most. */
function copiesIn(node: Node, depth: number): number {
  spend(1);
  if (node.kind === "rune" || node.kind === "assertion" || depth > DEEPEST_NESTING) return 1;
  if (node.kind === "group") return copiesIn(node.body, depth + 1);
  if (node.kind !== "repeat") return node.parts.reduce((most, part) => Math.max(most, copiesIn(part, depth + 1)), 1);
  return (node.max === Infinity ? Math.max(node.min, 1) : node.max) * copiesIn(node.body, depth + 1);
}

/** RE2's syntax, as Go accepts it. */
export function parsePattern(source: ByteString): Syntax {
  spend(source.length * BYTE_COST);
  return new Parser(source).parse();
}
