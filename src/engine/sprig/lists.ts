import { checkListSize, spend, spendOnBytes } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import { fn, type FunctionTable, variadic } from "../gotemplate/function.ts";
import { deepEqual, entriesOf, integerOf, isTrue, itemsOf, kindName, lengthOf } from "../gotemplate/reflect.ts";
import { Bytes, CallError, isList, type List, NIL_LIST, Slice, stringSlice, type Value } from "../gotemplate/values.ts";
import { toInteger, toStringSlice, toText } from "./conversions.ts";
import { withMustTwins } from "./must.ts";

function itemsFor(action: string, list: Value): List {
  const items = itemsOf(list);
  if (!items) throw new CallError(`Cannot ${action} type ${list === null ? "nil" : kindName(list)}`);
  return items;
}

const DEEP_COMPARISON_COST = 12;

function includes(items: List, wanted: Value): boolean {
  spend(items.length * (typeof wanted === "object" ? DEEP_COMPARISON_COST : 1));
  if (typeof wanted !== "string") return items.some((item) => deepEqual(wanted, item));
  return items.some((item) => {
    if (typeof item === "string" && item.length === wanted.length) spendOnBytes(item.length);
    return item === wanted;
  });
}

const FINGERPRINT_MEMBERS = 16;
const FINGERPRINT_BYTES = 200;
const FINGERPRINT_COST = 8;

function scalarFingerprint(value: Value): string {
  spend(FINGERPRINT_COST);
  return typeof value === "object" ? String(integerOf(value)) : String(value).slice(-FINGERPRINT_BYTES);
}

/** The same for equal values, and seldom for others. */
function fingerprint(value: Value): string {
  const entries = entriesOf(value);
  const keys = entries?.keys().slice(0, FINGERPRINT_MEMBERS);
  const members = keys?.map((key) => entries!.get(key)!) ?? itemsOf(value)?.slice(0, FINGERPRINT_MEMBERS);
  return members ? members.map(scalarFingerprint).join() : scalarFingerprint(value);
}

function unique(items: List): List {
  const lookalikes = new Map<string, Value[]>();
  return items.filter((item) => {
    const key = fingerprint(item);
    const earlier = lookalikes.get(key) ?? [];
    if (includes(earlier, item)) return false;
    earlier.push(item);
    lookalikes.set(key, earlier);
    return true;
  });
}

function chunk(size: number, list: Value): Value {
  const items = itemsFor("chunk", list);
  const count = Math.floor((items.length - 1) / size) + 1;
  // A negative size happens to work on some short lists.
  const isValid = size > 0 || count === 0 || (items.length === 1 && size < -1);
  if (!isValid) throw new CallError(`cannot make chunks of ${size} items`);
  spend(count * 4);
  const chunks = Array.from({ length: count }, (_, i) => items.slice(i * size, i * size + Math.abs(size)));
  return new Slice("[][]interface {}", chunks);
}

function slice(list: Value, bounds: List): Value {
  const length = kindName(list) === "slice" ? lengthOf(list)! : itemsFor("slice", list).length;
  if (length === 0) return null;
  const start = Number(toInteger(bounds[0] ?? 0n));
  const end = bounds.length < 2 ? length : Number(toInteger(bounds[1]!));
  if (start < 0 || end < start || end > length) {
    throw new CallError(`slice index out of bounds: [${start}:${end}] with length ${length}`);
  }
  if (list instanceof Bytes) return new Bytes(list.text.slice(start, end));
  const items = itemsOf(list)!.slice(start, end);
  return isList(list) ? items : new Slice((list as Slice).typeName, items);
}

function concat(lists: List): Value {
  let all: List = [];
  for (const list of lists) {
    const items = itemsFor("concat", list);
    checkListSize(all.length + items.length);
    spend(all.length >> 2);
    all = all.concat(items);
  }
  return all.length === 0 ? NIL_LIST : all;
}

/** A `[]string` is sorted in place. */
function sortAlpha(list: Value): Value {
  if (kindName(list) !== "slice") return stringSlice([toText(list)]);
  const strings = toStringSlice(list);
  const texts = strings.items as readonly ByteString[];
  const steps = texts.reduce((sum, text) => sum + 1 + (text.length >> 6), 0);
  spend(steps * Math.ceil(Math.log2(texts.length + 1)));
  strings.reorder(texts.toSorted());
  return strings;
}

const withoutEnd = (items: List, start: number, end?: number): Value =>
  items.length === 0 ? NIL_LIST : items.slice(start, end);

const list = variadic([], "any", (items) => items);
const append = fn(["any", "any"], (list, item) => itemsFor("push on", list).concat([item]));

export const listFunctions: FunctionTable = {
  list,
  tuple: list,
  concat: variadic([], "any", concat),
  sortAlpha: fn(["any"], sortAlpha),
  ...withMustTwins({
    append,
    push: append,
    prepend: fn(["any", "any"], (list, item) => [item].concat(itemsFor("prepend on", list))),
    first: fn(["any"], (list) => itemsFor("find first on", list)[0] ?? null),
    last: fn(["any"], (list) => itemsFor("find last on", list).at(-1) ?? null),
    rest: fn(["any"], (list) => withoutEnd(itemsFor("find rest on", list), 1)),
    initial: fn(["any"], (list) => withoutEnd(itemsFor("find initial on", list), 0, -1)),
    reverse: fn(["any"], (list) => itemsFor("find reverse on", list).toReversed()),
    compact: fn(["any"], (list) => itemsFor("compact on", list).filter(isTrue)),
    uniq: fn(["any"], (list) => unique(itemsFor("find uniq on", list))),
    without: variadic(["any"], "any", (list, unwanted) =>
      itemsFor("find without on", list).filter((item) => !includes(unwanted, item)),
    ),
    has: fn(["any", "any"], (item, list) => list !== null && includes(itemsFor("find has on", list), item)),
    slice: variadic(["any"], "any", slice),
    chunk: fn(["int", "any"], chunk),
  }),
};
