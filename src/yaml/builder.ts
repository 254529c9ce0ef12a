import { exceeded, LIMITS, spend } from "../core/budget.ts";
import type { ByteString } from "../core/bytes.ts";
import type { YamlError } from "./error.ts";
import { goSyntax } from "./go-syntax.ts";
import { resolvePlain, type Scalar } from "./resolve.ts";
import type { Cursor } from "./syntax/cursor.ts";
import { resolveTagged } from "./tags.ts";
import { isScalar, isTreeMap, keyText, type Tree, type TreeMap } from "./tree.ts";

/**
 * `floats` and `integers` build JSON's data straight away, with integers as numbers or as bigints. `faithful` builds
 * the tree that Go sees and notes where each key is, for the rare documents that the others cannot settle.
 */
export type Mode = "floats" | "integers" | "faithful";

interface Anchor {
  /** Undefined until the node ends. */
  value: Tree | undefined;
  nodes: number;
  height: number;
}

/** The share of a document's nodes that go-yaml lets aliases make: 99% up to 400,000 nodes, 10% from 4 million. */
const allowedAliasShare = (nodes: number): number =>
  0.99 - 0.89 * Math.min(1, Math.max(0, (nodes - 400_000) / 3_600_000));

const COLLECTION_STEPS = 12;

/** Gives meaning to the nodes that the parser finds: types, keys, anchors and merges. */
export class Builder {
  readonly mode: Mode;
  /** Whether the document must be read again in `faithful` mode. */
  isIrregular = false;
  /** Go parses a whole document before it decodes any of it, so a syntax error further on comes first. */
  fault: YamlError | undefined = undefined;
  readonly keyOffsets = new Map<TreeMap, Map<Scalar, number>>();
  /** With aliases expanded. Go counts the document too. */
  nodes = 1;
  depth = 0;
  private deepest = 0;
  private aliasedNodes = 0;
  private readonly anchors = new Map<string, Anchor>();
  private readonly cursor: Cursor;

  constructor(cursor: Cursor, mode: Mode) {
    this.cursor = cursor;
    this.mode = mode;
  }

  get hasManyAliases(): boolean {
    return this.aliasedNodes > 100;
  }

  enter(): void {
    spend(COLLECTION_STEPS);
    if (++this.depth > this.deepest) this.reach(this.depth);
  }

  plain(text: ByteString, isKey: boolean, _offset: number): Scalar {
    const value = resolvePlain(text);
    return typeof value === "string" ? value : this.settle(value, isKey);
  }

  tagged(tag: ByteString, text: ByteString, isKey: boolean, offset: number): Scalar {
    const value = resolveTagged(tag, text);
    if (value !== null && typeof value === "object") return this.fail(value.wording, value.problem, offset);
    // !!binary may give invalid UTF-8.
    if (typeof value === "string" && value !== text) this.isIrregular = true;
    return this.settle(value, isKey);
  }

  /** A quoted or block scalar. */
  delimited(text: ByteString, _offset: number): Scalar {
    return text;
  }

  /** Go ignores the tag of a list or a map. */
  taggedCollection(_tag: ByteString, collection: Tree, _offset: number): Tree {
    return collection;
  }

  anchored(name: string, readNode: () => Tree, _offset: number): Tree {
    const anchor: Anchor = { value: undefined, nodes: 0, height: 0 };
    const { nodes, depth } = this;
    const deepest = this.deepest;
    this.anchors.set(name, anchor);
    this.deepest = depth;
    anchor.value = readNode();
    anchor.nodes = this.nodes - nodes + 1;
    anchor.height = this.deepest - depth;
    this.deepest = Math.max(deepest, this.deepest);
    return anchor.value;
  }

  alias(name: string, isKey: boolean, offset: number): Tree {
    const anchor = this.anchors.get(name);
    if (!anchor) {
      const problem = `no anchor &${name} comes before this alias; quote a value that starts with "*"`;
      throw this.cursor.error(`unknown anchor '${name}' referenced`, problem, offset);
    }
    if (anchor.value === undefined) {
      return this.fail(`anchor '${name}' value contains itself`, `*${name} is inside its own anchor`, offset);
    }
    if (this.fault) return null;
    this.nodes += anchor.nodes;
    this.aliasedNodes += anchor.nodes;
    this.checkAliasShare(offset);
    if (this.fault) return null;
    if (this.aliasedNodes > LIMITS.yamlAliasNodes) {
      throw exceeded("what YAML aliases expand to", LIMITS.yamlAliasNodes, "nodes");
    }
    this.reach(this.depth + anchor.height);
    if (!isScalar(anchor.value)) return anchor.value;
    // As keys, integers and floats are spelled differently.
    if (isKey && typeof anchor.value === "number") this.isIrregular = true;
    return this.settle(anchor.value, isKey);
  }

  checkAliasShare(offset: number): void {
    if (this.hasManyAliases && this.nodes > 1000 && this.aliasedNodes / this.nodes > allowedAliasShare(this.nodes)) {
      this.fail("document contains excessive aliasing", "aliases make up too much of this document", offset);
    }
  }

  key(key: Tree, offset: number): Scalar {
    if (!isScalar(key)) {
      this.isIrregular = true;
      if (this.mode !== "faithful" || this.fault) return null;
      const problem = 'a key cannot be a map or a list; quote text that starts with "{{" or "["';
      return this.fail(`invalid map key: ${goSyntax(key)}`, problem, offset);
    }
    if (this.mode === "faithful") return key;
    const text = keyText(key);
    if (text === undefined) this.isIrregular = true;
    return text ?? null;
  }

  set(map: Map<Scalar, Tree>, key: Scalar, value: Tree, offset: number): void {
    map.set(key, value);
    if (this.mode !== "faithful") return;
    this.keyOffsets.set(map, (this.keyOffsets.get(map) ?? new Map<Scalar, number>()).set(key, offset));
  }

  /** `<<` overrides the keys before it. Of a list of maps, which must be written out, the first wins. */
  merge(map: Map<Scalar, Tree> | undefined, value: Tree, isAlias: boolean, offset: number): void {
    const isList = !isAlias && !isScalar(value) && !isTreeMap(value);
    // Go counts neither the key nor the list.
    this.nodes -= isList ? 2 : 1;
    for (const each of isList ? value.toReversed() : [value]) {
      if (!isTreeMap(each)) {
        const wording = "map merge requires map or sequence of maps as the value";
        this.fail(wording, '"<<" needs a map or a list of maps', offset);
      } else if (map) each.forEach((item, key) => this.set(map, key, item, offset));
    }
  }

  private settle(value: Scalar, isKey: boolean): Scalar {
    if (typeof value === "number" && !Number.isFinite(value)) this.isIrregular = true;
    return typeof value === "bigint" && !isKey && this.mode === "floats" ? Number(value) : value;
  }

  private reach(depth: number): void {
    if (depth > LIMITS.nesting) throw exceeded("the nesting of a YAML document", LIMITS.nesting, "levels");
    this.deepest = Math.max(this.deepest, depth);
  }

  private fail(wording: ByteString, problem: string, offset: number): null {
    this.fault ??= this.cursor.error(wording, problem, offset);
    return null;
  }
}
