import { checkDocumentSize, spend, spendOnBytes } from "../core/budget.ts";
import type { ByteString } from "../core/bytes.ts";
import type { Data } from "../core/data.ts";
import { positionAt } from "../core/excerpt.ts";
import type { Mode } from "./builder.ts";
import { CONVERSION_FAILED, YamlError } from "./error.ts";
import { goSyntax } from "./go-syntax.ts";
import { shortestFloat } from "./numbers.ts";
import { Parser, type WantsKey } from "./parser.ts";
import type { Scalar } from "./resolve.ts";
import { leftoverNear } from "./syntax/leftovers.ts";
import { toSource } from "./syntax/source.ts";
import { isScalar, isTreeMap, keyText, type Tree, type TreeMap } from "./tree.ts";
import { replaceInvalidUtf8 } from "./utf8.ts";

/** Go looks this many characters past the token that it is at. */
const LOOKAHEAD = 4;

function startOfContent(text: ByteString): number {
  const match = /^ *[^\s#]/m.exec(text);
  return match ? match.index + match[0].length - 1 : 0;
}

/** The first document of a text, as parsed in one mode. */
export class Document {
  readonly root: Tree;
  /** Whether `root` is already what Helm sees. If not, parse in `faithful` mode and call `toData`. */
  readonly isSettled: boolean;
  private readonly parser: Parser;

  constructor(text: ByteString, mode: Mode, wantsKey?: WantsKey) {
    checkDocumentSize(text.length);
    const source = toSource(text);
    const parser = (this.parser = new Parser(source, mode, wantsKey));
    const { tokens, builder } = parser;
    const refuseFlaw = ({ flaw } = source) => {
      if (flaw && tokens.reached + LOOKAHEAD > flaw.blockStart) {
        throw tokens.error(flaw.wording, flaw.problem, flaw.offset);
      }
    };
    try {
      this.root = parser.document();
    } catch (error) {
      refuseFlaw();
      throw error;
    }
    refuseFlaw();
    spendOnBytes(text.length);
    spend(builder.nodes);
    // Skimmed nodes go uncounted, and go-yaml's rule on aliases needs the count.
    this.isSettled = !builder.isIrregular && !(wantsKey && builder.hasManyAliases);
    if (builder.fault && (this.isSettled || mode === "faithful")) throw builder.fault;
  }

  /** An error at a key of a map, or at the start of the document. */
  errorAt(map: TreeMap | undefined, key: Scalar, message: ByteString, problem: string): YamlError {
    const { tokens, builder } = this.parser;
    const offset = (map && builder.keyOffsets.get(map)?.get(key)) ?? startOfContent(tokens.text);
    const position = positionAt(tokens.text, offset);
    // The key's value may start on the next line.
    const leftover = leftoverNear(tokens.text, position.line + 1);
    return new YamlError(message, leftover?.problem ?? problem, leftover ?? position);
  }

  /** What is left of `tree` after Helm's trip through JSON. */
  toData(tree: Tree, integer: (value: bigint) => Data): Data {
    this.checkKeys(tree);
    return this.convert(tree, integer, undefined, null);
  }

  private checkKeys(tree: Tree): void {
    if (isScalar(tree)) return;
    if (!isTreeMap(tree)) return tree.forEach((item) => this.checkKeys(item));
    for (const [key, value] of tree) {
      if (keyText(key) === undefined) {
        const type = key === null ? "%!s(<nil>)" : "uint64";
        const message = `unsupported map key of type: ${type}, key: ${goSyntax(key)}, value: ${goSyntax(value)}`;
        const problem = key === null ? "a key cannot be empty or null" : "this number is too large for a key: quote it";
        throw this.errorAt(tree, key, CONVERSION_FAILED + message, problem);
      }
      this.checkKeys(value);
    }
  }

  private convert(tree: Tree, integer: (value: bigint) => Data, parent: TreeMap | undefined, key: Scalar): Data {
    if (typeof tree === "string") return replaceInvalidUtf8(tree);
    if (typeof tree === "bigint") return integer(tree);
    if (typeof tree === "number" && !Number.isFinite(tree)) {
      const message = `${CONVERSION_FAILED}json: unsupported value: ${shortestFloat(tree, 64)}`;
      throw this.errorAt(parent, key, message, "Helm cannot hold .inf or .nan: quote it");
    }
    if (isScalar(tree)) return tree;
    if (!isTreeMap(tree)) return tree.map((item) => this.convert(item, integer, parent, key));
    const entries = [...tree.keys()].map((each) => ({ key: each, text: keyText(each)! }));
    // JSON is written in the order of its keys, which decides the first fault.
    const values = new Map<Scalar, Data>();
    for (const entry of entries.toSorted((a, b) => (a.text < b.text ? -1 : 1))) {
      values.set(entry.key, this.convert(tree.get(entry.key)!, integer, tree, entry.key));
    }
    return new Map(entries.map((entry) => [replaceInvalidUtf8(entry.text), values.get(entry.key)!]));
  }
}
