import { checkDocumentSize, spend, spendOnBytes } from "../../../core/budget.ts";
import { decodeUtf8, encodeUtf8 } from "../../../core/bytes.ts";
import { YamlError } from "../../../yaml/error.ts";
import { Parser } from "../../../yaml/parser.ts";
import type { Scalar } from "../../../yaml/resolve.ts";
import { toSource } from "../../../yaml/syntax/source.ts";
import { STANDARD_TAGS } from "../../../yaml/tags.ts";
import { isScalar, isTreeMap, type Tree, type TreeMap } from "../../../yaml/tree.ts";
import { PythonError } from "../../jinja/errors.ts";
import { hashOf } from "../../jinja/values.ts";
import type { YamlEntry, YamlNode } from "./node.ts";
import { Recorder, type Written } from "./recorder.ts";
import { implicitType, scalarOf } from "./scalars.ts";

const EMPTY: Written = { text: "", tag: undefined, offset: 0 };

const BREAKS = String.raw`\n\x85\u2028\u2029`;
const DOCUMENT_START = new RegExp(`(?<=[${BREAKS}])(?=---(?:[ \\t${BREAKS}]|$))`);
const DOCUMENT_END = new RegExp(
  String.raw`(?<=[${BREAKS}])\.\.\.(?=[ \t${BREAKS}]*(?:#[^${BREAKS}]*(?:$|[${BREAKS}][ \t${BREAKS}]*))*$)`,
);
const CONTENT = new RegExp(String.raw`(?:^\ufeff?|[${BREAKS}])(?:[^ \t${BREAKS}#%\ufeff]|[ \t]+[^ \t${BREAKS}#])`);

/** One document, whose first line is the one after `linesBefore`. */
class Reading {
  readonly root: YamlNode;
  readonly #recorder: Recorder;
  readonly #lineStarts: number[];
  readonly #linesBefore: number;

  constructor(text: string, linesBefore: number) {
    const source = toSource(encodeUtf8(text));
    const parser = new Parser(source, "faithful", undefined, Recorder);
    const { tokens, builder } = parser;
    this.#recorder = builder as Recorder;
    this.#linesBefore = linesBefore;
    this.#lineStarts = [0, ...Array.from(tokens.text.matchAll(/\n/g), ({ index }) => index + 1)];
    if (source.flaw) throw this.#error(source.flaw.problem, source.flaw.offset);
    let tree: Tree;
    try {
      tree = parser.document();
      if (builder.fault) throw builder.fault;
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      throw new YamlError(error.message, error.problem, { line: error.line + linesBefore, column: error.column });
    }
    if (tokens.pos < tokens.text.length) throw this.#error("text follows the end of the document", tokens.pos);
    this.root = this.#node(tree, false);
  }

  #node(tree: Tree, isInUnsafe: boolean): YamlNode {
    spend(10);
    if (isScalar(tree)) return this.#scalar(this.#written(tree), isInUnsafe);
    const { tag = "!", offset = 0 } = this.#recorder.collectionTags.get(tree) ?? {};
    if (!["!", "!unsafe", STANDARD_TAGS + (isTreeMap(tree) ? "map" : "seq")].includes(tag))
      throw this.#error(`the tag ${tag.replace(STANDARD_TAGS, "!!")} is not supported here`, offset);
    const isUnsafe = isInUnsafe || tag === "!unsafe";
    if (isTreeMap(tree)) return { kind: "map", entries: this.#entries(tree, isUnsafe) };
    return { kind: "list", items: tree.map((item) => this.#node(item, isUnsafe)) };
  }

  #written(scalar: Scalar): Written {
    return typeof scalar === "number" ? this.#recorder.scalars[scalar]! : EMPTY;
  }

  #scalar({ text, tag, offset }: Written, isInUnsafe: boolean): YamlNode & { kind: "scalar" } {
    const isVault = tag === "!vault" || tag === "!vault-encrypted";
    const isImplicit = tag === undefined || tag === "!unsafe";
    const type = isVault ? "str" : isImplicit ? implicitType(text) : tag.replace(STANDARD_TAGS, "");
    try {
      const value = scalarOf(type, decodeUtf8(text));
      return { kind: "scalar", value, line: this.#line(offset), isUnsafe: isInUnsafe || tag === "!unsafe", isVault };
    } catch (error) {
      throw error instanceof PythonError ? this.#error(error.message, offset) : error;
    }
  }

  /** Merged keys come first and lose to the map's own. A repeated key keeps its first place and its last value. */
  #entries(map: TreeMap, isUnsafe: boolean): YamlEntry[] {
    const merged: YamlEntry[][] = [];
    const own: YamlEntry[] = [];
    for (const [key, value] of map) {
      const written = this.#written(key);
      const node = this.#node(value, isUnsafe);
      if (written.text !== "<<" || written.tag !== undefined) {
        const scalar = this.#scalar(written.text === "=" ? { ...written, tag: "str" } : written, false);
        own.push({ key: scalar.value, line: scalar.line, node });
        continue;
      }
      for (const each of node.kind === "list" ? node.items.toReversed() : [node]) {
        if (each.kind !== "map") throw this.#error('"<<" needs a map or a list of maps', written.offset);
        merged.push(each.entries);
      }
    }
    const entries = new Map<string, YamlEntry>();
    for (const entry of [...merged.flat(), ...own]) {
      const hash = hashOf(entry.key);
      const earlier = entries.get(hash);
      entries.set(hash, earlier ? { ...entry, key: earlier.key } : entry);
    }
    return [...entries.values()];
  }

  #line(offset: number): number {
    let [low, high] = [0, this.#lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.#lineStarts[middle]! <= offset) low = middle;
      else high = middle;
    }
    return this.#linesBefore + low + 1;
  }

  #error(problem: string, offset: number): YamlError {
    const line = this.#line(offset);
    return new YamlError(problem, problem, {
      line,
      column: offset - this.#lineStarts[line - this.#linesBefore - 1]! + 1,
    });
  }
}

/** Every document of a text, with the line that it starts on. Throws a `YamlError`. */
export function readYamlDocuments(text: string): { root: YamlNode; line: number }[] {
  checkDocumentSize(text.length);
  spendOnBytes(text.length * 4);
  const documents: { root: YamlNode; line: number }[] = [];
  let linesBefore = 0;
  let directives = "";
  // A byte order mark at the start of a later line counts as indentation.
  const lines = text.replace(/\r\n?/g, "\n").replaceAll("\n\ufeff", "\n ");
  for (const part of lines.split(DOCUMENT_START)) {
    const whole = directives + part;
    const hasContent = CONTENT.test(part);
    directives = hasContent ? "" : whole;
    if (!hasContent) continue;
    spend(100);
    const { root } = new Reading(whole.replace(DOCUMENT_END, "#"), linesBefore);
    documents.push({ root, line: linesBefore + 1 });
    linesBefore += whole.split("\n").length - 1;
  }
  const problem = "a line that starts with % must be followed by ---";
  const stray = directives.split("\n").findIndex((line) => line.startsWith("%"));
  if (stray >= 0) throw new YamlError(problem, problem, { line: linesBefore + stray + 1, column: 1 });
  return documents;
}

/** As Ansible reads a file of variables: YAML 1.1 by PyYAML's rules. Throws a `YamlError`. */
export function readYamlNode(text: string): YamlNode {
  const [first, second] = readYamlDocuments(text);
  const problem = "a second document starts here, but Ansible reads only one";
  if (second) throw new YamlError(problem, problem, { line: second.line, column: 1 });
  return first?.root ?? { kind: "scalar", value: null, line: 1, isUnsafe: false, isVault: false };
}
