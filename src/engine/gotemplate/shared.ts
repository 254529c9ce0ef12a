import { spend, STEPS_PER_MAP, visit } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import type { DataMap } from "../../core/data.ts";
import { Cell, type Ledger, type Write } from "../incremental/ledger.ts";
import { Dict, type DictWatcher, isList, isWritableMap, type List, Slice, Struct, type Value } from "./values.ts";

/** A key of a shared dict. */
export class EntryCell extends Cell<Value | undefined> {
  readonly dict: Dict;
  readonly key: ByteString;

  constructor(dict: Dict, key: ByteString, value: Value | undefined) {
    super(value);
    this.dict = dict;
    this.key = key;
  }
}

const OUTDATED = Symbol("outdated");

/** Which keys a shared dict has. */
class KeysCell extends Cell<string | typeof OUTDATED> {
  private readonly dict: Dict;

  constructor(dict: Dict) {
    super(OUTDATED);
    this.dict = dict;
  }

  override current(): string {
    return this.value === OUTDATED ? (this.value = JSON.stringify(this.dict.peekKeys())) : this.value;
  }
}

class EntryWrite implements Write {
  private readonly dict: Dict;
  private readonly key: ByteString;
  private readonly after: Value | undefined;
  private readonly before: Value | undefined;

  constructor(dict: Dict, key: ByteString, before: Value | undefined, after: Value | undefined) {
    this.dict = dict;
    this.key = key;
    this.after = after;
    this.before = before;
  }

  redo(): Write {
    const before = (this.dict.watcher as Watcher).assign(this.key, this.after);
    return Object.is(before, this.before) ? this : new EntryWrite(this.dict, this.key, before, this.after);
  }

  undo(): void {
    (this.dict.watcher as Watcher).assign(this.key, this.before);
  }
}

const STEPS_PER_CELL = 40;

let lastId = 0;

/** Enters each access to one dict in the ledger, and shares whatever is reached through it. */
class Watcher implements DictWatcher {
  readonly id = ++lastId;
  readonly dict: Dict;
  snapshot: DataMap | undefined = undefined;
  private readonly ledger: Ledger;
  private readonly cells = new Map<ByteString, EntryCell>();
  private keys: KeysCell | undefined = undefined;

  constructor(dict: Dict, ledger: Ledger) {
    spend(STEPS_PER_MAP);
    this.dict = dict;
    this.ledger = ledger;
  }

  read(key: ByteString, value: Value | undefined): void {
    this.ledger.read(this.cells.get(key) ?? this.addCell(key, value));
  }

  readKeys(): void {
    this.ledger.read((this.keys ??= new KeysCell(this.dict)));
  }

  write(key: ByteString, before: Value | undefined, after: Value | undefined): void {
    const cell = this.changed(key, before, after) ?? this.addCell(key, after);
    this.ledger.write(cell, new EntryWrite(this.dict, key, before, after));
  }

  /** Changes an entry without entering that in the ledger, and gives what it held. */
  assign(key: ByteString, value: Value | undefined): Value | undefined {
    const before = this.dict.peek(key);
    this.dict.poke(key, value);
    this.changed(key, before, value);
    return before;
  }

  /** `assign`, for good. */
  revise(key: ByteString, value: Value | undefined): void {
    const before = this.assign(key, value);
    const cell = this.cells.get(key);
    if (cell) this.ledger.revised(cell);
    if (this.keys && (before === undefined) !== (value === undefined)) this.ledger.revised(this.keys);
  }

  private changed(key: ByteString, before: Value | undefined, after: Value | undefined): EntryCell | undefined {
    if (this.keys && (before === undefined) !== (after === undefined)) this.keys.value = OUTDATED;
    const cell = this.cells.get(key);
    if (cell) {
      cell.value = after;
      share(after, this.ledger);
    }
    return cell;
  }

  private addCell(key: ByteString, value: Value | undefined): EntryCell {
    spend(STEPS_PER_CELL);
    share(value, this.ledger);
    const cell = new EntryCell(this.dict, key, value);
    this.cells.set(key, cell);
    return cell;
  }
}

export const watcherOf = (dict: Dict, ledger: Ledger): Watcher =>
  (dict.watcher ??= new Watcher(dict, ledger)) as Watcher;

/** Lists that hold nothing unwatched, so that writing a long one again and again stays cheap. */
const sharedLists = new WeakSet<object>();

export const isSharedList = (list: List): boolean => sharedLists.has(list);

/** Marks a value as one that outlives the template file which is running. */
function share(value: Value | undefined, ledger: Ledger, depth = 0): void {
  if (typeof value !== "object" || value === null) return;
  if (value instanceof Dict) {
    if (value !== Dict.NIL) watcherOf(value, ledger);
    return;
  }
  visit(depth);
  if (isWritableMap(value)) {
    share(value.dict, ledger);
  } else if (value instanceof Slice) {
    value.onReorder = (before, after, install) =>
      ledger.writeUnseen(
        () => install(after),
        () => install(before),
      );
    share(value.items, ledger, depth + 1);
  } else if (value instanceof Struct) {
    value.fields.forEach((field) => share(field, ledger, depth + 1));
  } else if (isList(value) && !sharedLists.has(value)) {
    for (let i = 0; i < value.length; i++) share(value[i], ledger, depth + 1);
    sharedLists.add(value);
  }
}
