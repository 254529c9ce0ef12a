import type { ByteString } from "../../../core/bytes.ts";
import { matchAt } from "../../../core/sticky.ts";
import { Builder, type Mode } from "../../../yaml/builder.ts";
import type { Scalar } from "../../../yaml/resolve.ts";
import type { Cursor } from "../../../yaml/syntax/cursor.ts";
import { STANDARD_TAGS } from "../../../yaml/tags.ts";
import { isScalar, type Tree } from "../../../yaml/tree.ts";

/** A scalar as it is written, or the tag of a collection. */
export interface Written {
  text: ByteString;
  /** Undefined where the text decides the type. */
  tag: string | undefined;
  offset: number;
}

/** Gives the parser's scalars no meaning yet: in its tree, each is its number in `scalars`. */
export class Recorder extends Builder {
  readonly scalars: Written[] = [];
  readonly collectionTags = new Map<Tree, Written>();
  readonly #anchorNames = new Set<string>();
  readonly #cursor: Cursor;

  constructor(cursor: Cursor, mode: Mode) {
    super(cursor, mode);
    this.#cursor = cursor;
    cursor.isPyYaml = true;
  }

  override anchored(name: string, readNode: () => Tree, offset: number): Tree {
    if (this.#anchorNames.has(name))
      throw this.#cursor.error("found duplicate anchor", `the anchor &${name} is already taken`, offset);
    this.#anchorNames.add(name);
    return super.anchored(name, readNode, offset);
  }

  override plain(text: ByteString, isKey: boolean, offset: number): Scalar {
    return isKey && text === "<<" ? text : this.#record(text, undefined, offset);
  }

  override delimited(text: ByteString, offset: number): Scalar {
    return this.#record(text, `${STANDARD_TAGS}str`, offset);
  }

  override tagged(tag: ByteString, text: ByteString, _isKey: boolean, offset: number): Scalar {
    if (tag !== "!") return this.#record(text, tag, offset);
    // A bare `!` leaves the type to the text, unless no scalar follows it at all.
    const isAbsent = !text && !matchAt(/(?:[!&]\S*[ \t]+)*["'|>]/y, this.#cursor.text, offset);
    return this.#record(text, isAbsent ? `${STANDARD_TAGS}str` : undefined, offset);
  }

  override taggedCollection(tag: ByteString, collection: Tree, offset: number): Tree {
    this.collectionTags.set(collection, { text: "", tag, offset });
    return collection;
  }

  override key(key: Tree, offset: number): Scalar {
    if (key === null) return this.#record("", undefined, offset);
    return isScalar(key) ? key : super.key(key, offset);
  }

  override set(map: Map<Scalar, Tree>, key: Scalar, value: Tree): void {
    map.set(key, value);
  }

  override merge(map: Map<Scalar, Tree> | undefined, value: Tree, _isAlias: boolean, offset: number): void {
    map?.set(this.#record("<<", undefined, offset), value);
  }

  #record(text: ByteString, tag: string | undefined, offset: number): number {
    return this.scalars.push({ text, tag, offset }) - 1;
  }
}
