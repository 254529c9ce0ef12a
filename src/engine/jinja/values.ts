import { checkListSize, spend, spendOnBytes, STEPS_PER_MAP, visit } from "../../core/budget.ts";
import type { ValuePath } from "../../core/diagnostic.ts";
import { type Place, PythonError } from "./errors.ts";

/**
 * Python's values: None is null, an int is a bigint, a float is a number, a str is ordinary Unicode text (not a
 * `ByteString`), and a list is an array.
 */
export type Value = null | boolean | bigint | number | string | Value[] | Tuple | Dict | Undefined | PythonObject;

/** A leaf of a variable, worked out when it is read. Containers ask at every read, so `resolve` does the caching. */
export class Lazy {
  readonly resolve: () => Value;

  constructor(resolve: () => Value) {
    this.resolve = resolve;
  }
}

export type Slot = Value | Lazy;

export const resolved = (slot: Slot): Value => (slot instanceof Lazy ? slot.resolve() : slot);

/** A list whose lazy items are getters, so that no filter has to know of them. */
export function lazyList(slots: readonly Slot[]): Value[] {
  const list = slots.map((slot) => (slot instanceof Lazy ? null : slot));
  slots.forEach((slot, index) => {
    if (!(slot instanceof Lazy)) return;
    const set = (value: Value) => Object.defineProperty(list, index, { value, writable: true });
    Object.defineProperty(list, index, { get: slot.resolve, set, enumerable: true, configurable: true });
  });
  return list;
}

export class Tuple {
  readonly items: readonly Value[];
  /** The names of a named tuple's items. */
  readonly fields: readonly string[] | undefined;

  constructor(items: readonly Value[], fields?: readonly string[]) {
    this.items = items;
    this.fields = fields;
  }
}

/** Passes through attributes and most filters, and is an error once something looks at it. */
export class Undefined {
  readonly message: string;
  /** The variable, or the key of one, that is missing. */
  path: ValuePath | undefined;
  /** Where it arose. The evaluator sets it. */
  place: Place | undefined;
  /** It stands for the error of a filter or of a variable's template, which `default` and `is defined` do not forgive. */
  readonly failure: Error | undefined;

  constructor(message: string, path?: ValuePath, failure?: Error) {
    this.message = message;
    this.path = path;
    this.failure = failure;
  }
}

/** Thrown on looking at an undefined value. A filter, test or call that throws it gives that value instead. */
export class UndefinedUse {
  readonly value: Undefined;

  constructor(value: Undefined) {
    this.value = value;
  }
}

export function defined(value: Value): Exclude<Value, Undefined> {
  if (value instanceof Undefined) throw new UndefinedUse(value);
  return value;
}

export type Keywords = ReadonlyMap<string, Value>;

/** Any other object: a range, a macro, a loop, a date. Templates see only what these methods hand out. */
export abstract class PythonObject {
  abstract readonly typeName: string;

  repr(_depth?: number): string {
    return `<${this.typeName}>`;
  }

  str(): string {
    return this.repr();
  }

  /** The text that stands for it in Ansible's JSON, if one does. */
  json(): string | undefined {
    return undefined;
  }

  attribute(_name: string): Value | undefined {
    return undefined;
  }

  /** What a loop over it gives, if it can be looped over. */
  items(): readonly Value[] | undefined {
    return undefined;
  }

  /** Below, at or above zero, or undefined if the two have no order. */
  compare(other: Value): number | undefined {
    return other === this ? 0 : undefined;
  }

  /** The result of `this operator other`, or with `isReversed` of `other operator this`, if there is one. */
  operate(_operator: string, _other: Value, _isReversed: boolean): Value | undefined {
    return undefined;
  }
}

export function typeName(value: Value): string {
  if (value === null) return "NoneType";
  if (typeof value === "boolean") return "bool";
  if (typeof value === "bigint") return "int";
  if (typeof value === "number") return "float";
  if (typeof value === "string") return "str";
  if (Array.isArray(value)) return "list";
  if (value instanceof Tuple) return "tuple";
  if (value instanceof Dict) return "dict";
  if (value instanceof Undefined) return value.failure ? "CapturedExceptionMarker" : "UndefinedMarker";
  return value.typeName;
}

/** Equal for keys that Python takes as one, such as 1, 1.0 and True. Throws for a list or a dict. */
export function hashOf(key: Value, depth = 0): string {
  if (typeof key === "string") return key.startsWith("\0") ? `\0s${key}` : key;
  if (key === null) return "\0None";
  if (typeof key === "number" && !Number.isInteger(key)) return `\0${key}`;
  if (typeof key !== "object") return `\0x${BigInt(key).toString(16)}`;
  if (key instanceof PythonObject) return `\0o${key.repr()}`;
  if (!(key instanceof Tuple)) throw new PythonError(`unhashable type: '${typeName(defined(key))}'`);
  visit(depth);
  const parts = key.items.map((item) => hashOf(item, depth + 1));
  const hash = `\0(${parts.map((part) => `${part.length}:${part}`).join("")}`;
  spendOnBytes(hash.length);
  return hash;
}

/** Keeps its keys in the order of their insertion. */
export class Dict {
  readonly #entries = new Map<string, { key: Value; slot: Slot }>();
  /** The dict that it is a copy of, which `to_yaml` asks about. */
  original: Dict | undefined = undefined;

  constructor(entries: Iterable<readonly [Value, Slot]> = []) {
    spend(STEPS_PER_MAP);
    for (const [key, slot] of entries) this.set(key, slot);
  }

  get size(): number {
    return this.#entries.size;
  }

  has(key: Value): boolean {
    return this.#entries.has(hashOf(key));
  }

  get(key: Value): Value | undefined {
    const entry = this.#entries.get(hashOf(key));
    return entry && resolved(entry.slot);
  }

  set(key: Value, slot: Slot): this {
    spend(6);
    const hash = hashOf(key);
    const entry = this.#entries.get(hash);
    if (entry) entry.slot = slot;
    else checkListSize(this.#entries.set(hash, { key, slot }).size);
    return this;
  }

  copy(): Dict {
    return Object.assign(new Dict(this.slots()), { original: this.original ?? this });
  }

  delete(key: Value): boolean {
    return this.#entries.delete(hashOf(key));
  }

  keys(): Value[] {
    return this.slots().map(([key]) => key);
  }

  values(): Value[] {
    return this.slots().map(([, slot]) => resolved(slot));
  }

  entries(): [Value, Value][] {
    return this.slots().map(([key, slot]) => [key, resolved(slot)]);
  }

  /** The entries with their lazy leaves unread, to copy or merge. */
  slots(): [Value, Slot][] {
    spend(this.size * 2);
    return Array.from(this.#entries.values(), ({ key, slot }) => [key, slot]);
  }
}

/** The lists and dicts that are written out in templates, which `to_yaml` treats differently. */
export const LITERALS = new WeakSet<object>();

export const literal = <Container extends object>(container: Container): Container => (
  LITERALS.add(container),
  container
);

export const isNumeric = (value: Value): value is boolean | bigint | number =>
  typeof value === "bigint" || typeof value === "number" || typeof value === "boolean";

export function isTruthy(value: Value): boolean {
  if (typeof value !== "object" || value === null) return Boolean(value) || Number.isNaN(value);
  if (Array.isArray(value)) return value.length > 0;
  if (value instanceof Undefined) throw new UndefinedUse(value);
  if (value instanceof Dict) return value.size > 0;
  return (value instanceof Tuple ? value.items : value.items())?.length !== 0;
}

/** The items of a list or tuple. */
export const sequenceOf = (value: Value): readonly Value[] | undefined =>
  Array.isArray(value) ? value : value instanceof Tuple ? value.items : undefined;

export function characters(text: string): string[] {
  checkListSize(text.length);
  spend(text.length);
  return Array.from(text);
}

/** What `iterate` gives, or undefined for a value that cannot be looped over. */
export function itemsOf(value: Value): readonly Value[] | undefined {
  if (typeof value === "string") return characters(value);
  if (value instanceof Dict) return value.keys();
  const items = value instanceof PythonObject ? value.items() : sequenceOf(defined(value));
  spend(items?.length ?? 0);
  return items;
}

/** Python's `iter`, which pays one step for each item. The result may be the list itself, so do not change it. */
export function iterate(value: Value): readonly Value[] {
  const items = itemsOf(value);
  if (!items) throw new PythonError(`'${typeName(value)}' object is not iterable`);
  return items;
}

/** As a filter or method sees the items: it gives up at one that is undefined. */
export const definedItems = (value: Value): Value[] => iterate(value).map(defined);

export const hasSurrogates = (text: string): boolean => (spendOnBytes(text.length), /[\ud800-\udfff]/.test(text));

export function lengthOf(value: Value): number {
  if (typeof value === "string") return hasSurrogates(value) ? characters(value).length : value.length;
  if (value instanceof Dict) return value.size;
  const items = value instanceof PythonObject ? value.items() : sequenceOf(defined(value));
  if (!items) throw new PythonError(`object of type '${typeName(value)}' has no len()`);
  return items.length;
}

/** An argument that must be an int, as a JavaScript number. */
export function asIndex(value: Value): number {
  if (typeof value === "bigint" || typeof value === "boolean") return Number(value);
  throw new PythonError(`'${typeName(defined(value))}' object cannot be interpreted as an integer`);
}

/** An argument that must be a str. */
export function asString(value: Value): string {
  if (typeof value === "string") return value;
  throw new PythonError(`expected a string, got '${typeName(defined(value))}'`);
}
