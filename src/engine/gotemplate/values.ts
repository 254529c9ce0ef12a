import { spend, STEPS_PER_MAP, visit } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import { type Data, type DataMap, isDataList, isDataMap } from "../../core/data.ts";
import type { TemplateFunction } from "./function.ts";

/**
 * A Go value. `null` is nil, `number` is float64, `bigint` is int, an array is `[]interface {}` and a `Dict` is
 * `map[string]interface {}`. Every other type is a `GoValue`. Only a `Dict` ever changes, and a `Slice` that is sorted.
 */
export type Value = null | boolean | number | bigint | ByteString | List | Dict | GoValue;

export type List = readonly Value[];

export const isList = (value: Value | undefined): value is List => Array.isArray(value);

/** Told of every access to a dict that outlives the template file which is running. */
export interface DictWatcher {
  /** Tells this dict from all others. */
  readonly id: number;
  readonly dict: Dict;
  /** What the dict last came out as in JSON or YAML. It may have changed since. */
  snapshot: DataMap | undefined;
  read(key: ByteString, value: Value | undefined): void;
  readKeys(): void;
  write(key: ByteString, before: Value | undefined, after: Value | undefined): void;
}

/** Stands for a template file, in the dicts that it makes. */
export interface Maker {
  /** Gives what to write in the place of a list or map that the file puts into a watched dict. */
  publish(dict: Dict, key: ByteString, value: Value): Value;
}

const STEPS_PER_WRITE = 14;

let currentMaker: Maker | undefined;

/** Its keys come out sorted, so that nothing can depend on the order in which they went in. */
export class Dict {
  /** The nil map: empty, `null` in JSON, and closed to writes. */
  static readonly NIL = new Dict();

  /** The template file that made it, if any did. */
  maker = currentMaker;
  /** The parsed data that this dict is known to equal. Its entries are copied out on first use. */
  source: DataMap | undefined = undefined;
  watcher: DictWatcher | undefined = undefined;
  /** How many times a template has written to it. */
  writes = 0;
  private entries: Map<ByteString, Value> | undefined;
  private sortedKeys: readonly ByteString[] | undefined = undefined;

  /** Takes over `entries`. */
  constructor(entries?: Map<ByteString, Value>) {
    spend(STEPS_PER_MAP);
    this.entries = entries;
  }

  static of(entries: Readonly<Record<string, Value>>): Dict {
    return new Dict(new Map(Object.entries(entries)));
  }

  /** The dicts that `job` creates have this maker. */
  static madeBy<T>(maker: Maker, job: () => T): T {
    currentMaker = maker;
    try {
      return job();
    } finally {
      currentMaker = undefined;
    }
  }

  /** A deep copy of `data`, in constant time. */
  static copyOf(data: DataMap): Dict {
    const dict = new Dict();
    dict.source = data;
    return dict;
  }

  get(key: ByteString): Value | undefined {
    const value = (this.entries ?? this.open()).get(key);
    this.watcher?.read(key, value);
    return value;
  }

  has(key: ByteString): boolean {
    return this.get(key) !== undefined;
  }

  set(key: ByteString, value: Value): void {
    const isPublished = typeof value === "object" && value !== null && this.watcher && currentMaker;
    this.write(key, isPublished ? currentMaker!.publish(this.original, key, value) : value);
  }

  delete(key: ByteString): void {
    this.write(key, undefined);
  }

  get size(): number {
    this.watcher?.readKeys();
    return this.peekSize();
  }

  keys(): readonly ByteString[] {
    this.watcher?.readKeys();
    return this.peekKeys();
  }

  /** `get`, unseen by the watcher. Not for template functions. */
  peek(key: ByteString): Value | undefined {
    return (this.entries ?? this.open()).get(key);
  }

  /** `size`, unseen by the watcher. Not for template functions. */
  peekSize(): number {
    return (this.entries ?? this.source)?.size ?? 0;
  }

  /** `keys`, unseen by the watcher. Not for template functions. */
  peekKeys(): readonly ByteString[] {
    const { original } = this;
    if (original.sortedKeys) return original.sortedKeys;
    const keys = [...((this.entries ?? this.source)?.keys() ?? [])];
    spend(keys.length * 4);
    return (original.sortedKeys = keys.sort());
  }

  /** Goes through the entries in no fixed order, unseen by the watcher. Not for template functions. */
  peekEach(visitor: (value: Value, key: ByteString) => void): void {
    (this.entries ?? this.open()).forEach(visitor);
  }

  /** Whether it is a copy of `source` that nothing has looked into. */
  get isUnopened(): boolean {
    return !this.entries && this.source !== undefined;
  }

  /** `set` or `delete`, unseen by the watcher. Not for template functions. */
  poke(key: ByteString, value: Value | undefined): void {
    const entries = this.entries ?? this.open();
    const size = entries.size;
    if (value === undefined) entries.delete(key);
    else entries.set(key, value);
    if (entries.size !== size) this.original.sortedKeys = undefined;
  }

  /** The dict that it stands for, which is mostly itself. */
  get original(): Dict {
    return this.watcher?.dict ?? this;
  }

  /** Makes it another name for the equal dict that `watcher` watches. */
  standFor(watcher: DictWatcher): void {
    const { dict } = (this.watcher = watcher);
    if (dict !== this) this.entries = dict.entries ?? dict.open();
  }

  /** Forgets `source`, before changes that will not be taken back. */
  detach(): void {
    if (!this.entries) this.open();
    this.source = undefined;
  }

  private write(key: ByteString, value: Value | undefined): void {
    if (this === Dict.NIL) {
      if (value === undefined) return;
      throw new CallError("assignment to entry in nil map");
    }
    const before = this.watcher && this.peek(key);
    this.writes++;
    spend(STEPS_PER_WRITE);
    this.poke(key, value);
    this.watcher?.write(key, before, value);
  }

  private open(): Map<ByteString, Value> {
    const entries = new Map<ByteString, Value>();
    this.source?.forEach((data, key) => entries.set(key, typeof data === "string" ? data : copyFor(data, this.maker)));
    // Once its children are handed out, only a watcher can tell that they stay as they were.
    if (!this.watcher) this.source = undefined;
    return (this.entries = entries);
  }
}

/** A failure of a template function, in Go's words: a returned error or a panic. Its message is a `ByteString`. */
export class CallError extends Error {}

type IntegerKind = "int" | "int32" | "int64" | "uint8" | "uint32" | "uint64";

export type Kind = IntegerKind | "complex128" | "slice" | "map" | "struct" | "ptr";

/** A value of a type that JavaScript has no twin for. Subclasses add methods. */
export abstract class GoValue {
  /** As `%T` prints it. */
  abstract readonly typeName: string;
  abstract readonly kind: Kind;

  /** A method, bound to this value. */
  method(_name: string): TemplateFunction | undefined {
    return undefined;
  }

  /** Go's `String()`, on types that have it. */
  stringer?(): ByteString;

  /** Go's `GoString()`, which `%#v` uses. */
  goString?(): ByteString;

  /** What JSON sees in place of this value, on types with tags or a marshaller of their own. */
  marshal?(): Value;
}

/** An integer that is not a plain `int`. */
export class Integer extends GoValue {
  readonly value: bigint;
  readonly kind: IntegerKind;
  readonly typeName: string;

  constructor(value: bigint, kind: IntegerKind, typeName: string = kind) {
    super();
    this.value = value;
    this.kind = kind;
    this.typeName = typeName;
  }
}

/** Wraps around, as Go's arithmetic does. */
export const int64 = (value: bigint): Integer => new Integer(BigInt.asIntN(64, value), "int64");

/** Only a literal can make one, and no function takes one. */
export class Complex extends GoValue {
  readonly kind = "complex128";
  readonly typeName = "complex128";
  readonly real: number;
  readonly imaginary: number;

  constructor(real: number, imaginary: number) {
    super();
    this.real = real;
    this.imaginary = imaginary;
  }
}

/** A typed slice such as `[]string`, or a nil slice of any type. */
export class Slice extends GoValue {
  readonly kind = "slice";
  readonly typeName: string;
  readonly isNil: boolean;
  /** Takes over a reordering, on a slice that outlives the template file which is running. */
  onReorder: ((before: List, after: List, install: (items: List) => void) => void) | undefined = undefined;
  private ordered: List;

  constructor(typeName: string, items: List | null) {
    super();
    this.typeName = typeName;
    this.isNil = items === null;
    this.ordered = items ?? [];
  }

  get items(): List {
    return this.ordered;
  }

  reorder(items: List): void {
    if (items.every((item, i) => item === this.ordered[i])) return;
    const install = (ordered: List) => void (this.ordered = ordered);
    if (this.onReorder) this.onReorder(this.ordered, items, install);
    else install(items);
  }
}

export const stringSlice = (items: readonly ByteString[] | null): Slice => new Slice("[]string", items);

export const NIL_LIST = new Slice("[]interface {}", null);

/** `[]byte`. */
export class Bytes extends GoValue {
  readonly kind = "slice";
  readonly typeName = "[]uint8";
  readonly text: ByteString;
  readonly isNil: boolean;

  constructor(text: ByteString | null) {
    super();
    this.text = text ?? "";
    this.isNil = text === null;
  }
}

/** A map of another type than `Dict`: `.Values`, `.Files`, `map[string]string`. */
export class TypedMap extends GoValue {
  readonly kind = "map";
  readonly typeName: string;
  readonly dict: Dict;
  /** What a missing key gives. Where it is nil, the map holds anything, and functions that take a dict accept it. */
  readonly zero: Value;

  constructor(typeName: string, dict: Dict, zero: Value) {
    super();
    this.typeName = typeName;
    this.dict = dict;
    this.zero = zero;
  }

  /** The same type, over other entries. */
  around(dict: Dict): this {
    return Object.assign(Object.create(Object.getPrototypeOf(this) as object) as this, this, { dict });
  }
}

/** `merge` writes to maps of strings too. Only `.Files` never changes. */
export const isWritableMap = (value: Value): value is TypedMap =>
  value instanceof TypedMap && (value.zero === null || value.zero === "");

export const stringMap = (dict: Dict): TypedMap => new TypedMap("map[string]string", dict, "");

type StructFields = Readonly<Record<string, Value>>;

/** A struct, or a pointer to one where the type's name starts with `*`. */
export class Struct extends GoValue {
  readonly kind: "struct" | "ptr";
  readonly typeName: string;
  private given: ReadonlyMap<string, Value> | (() => StructFields);

  /** Costly fields can be a function, which runs when they are first looked at. */
  constructor(typeName: string, fields: StructFields | (() => StructFields)) {
    super();
    this.kind = typeName.startsWith("*") ? "ptr" : "struct";
    this.typeName = typeName;
    this.given = typeof fields === "function" ? fields : new Map(Object.entries(fields));
  }

  /** In declaration order. Lower-case ones are unexported: `printf` shows them, and templates cannot read them. */
  get fields(): ReadonlyMap<string, Value> {
    return typeof this.given === "function" ? (this.given = new Map(Object.entries(this.given()))) : this.given;
  }
}

function copyFor(data: Data, maker: Maker | undefined): Value {
  if (typeof data !== "object") return typeof data === "bigint" ? int64(data) : data;
  if (isDataMap(data)) {
    const dict = Dict.copyOf(data);
    dict.maker = maker;
    return dict;
  }
  if (!isDataList(data)) return null;
  spend(data.length);
  return data.map((item) => copyFor(item, maker));
}

/** Integers in parsed data (`--set`, TOML) are int64. */
export const fromData = (data: Data): Value => copyFor(data, currentMaker);

/** The inverse of `fromData`. Subtrees that nothing has opened come back as the very data that they came from. */
export function toData(value: Value, depth = 0): Data {
  visit(depth);
  if (value instanceof Dict) {
    return (
      (!value.watcher && value.source) || new Map(value.keys().map((key) => [key, toData(value.get(key)!, depth + 1)]))
    );
  }
  if (isList(value)) return value.map((item) => toData(item, depth + 1));
  if (value instanceof Integer) return value.value;
  if (value instanceof GoValue) throw new TypeError(`${value.typeName} is not data`);
  return value;
}
