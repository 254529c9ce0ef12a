import { checkListSize, spend } from "../../../core/budget.ts";
import { type Builtin, type Builtins, builtin } from "../builtin.ts";
import { compare, equals, sorted } from "../comparing.ts";
import { PythonError } from "../errors.ts";
import { pairsOf } from "../methods/collections.ts";
import { operate } from "../operators.ts";
import { joined, str } from "../printing.ts";
import { split } from "../strings.ts";
import {
  asIndex,
  characters,
  definedItems,
  Dict,
  isTruthy,
  iterate,
  lengthOf,
  sequenceOf,
  Tuple,
  typeName,
  Undefined,
  type Value,
} from "../values.ts";
import { attributeReader, folded, keyReader } from "./keys.ts";

const length = builtin("obj", (value) => BigInt(lengthOf(value)));

const end = (index: number, name: string): Builtin =>
  builtin("seq", (value) => {
    const item = (sequenceOf(value) ?? iterate(value)).at(index);
    return item === undefined ? new Undefined(`No ${name} item, sequence was empty.`) : item;
  });

const extreme = (sign: number): Builtin =>
  builtin("value, case_sensitive?, attribute?", (value, isCaseSensitive = false, attribute = null) => {
    const items = definedItems(value);
    if (items.length === 0) return new Undefined("No aggregated item, sequence was empty.");
    const keyOf = keyReader(attribute, isCaseSensitive);
    const keys = items.map(keyOf);
    return items[
      keys.reduce<number>((best, key, at) => (at > 0 && compare(key, keys[best]!) * sign > 0 ? at : best), 0)
    ]!;
  });

function pairs(value: Value): Tuple[] {
  if (!(value instanceof Dict)) throw new PythonError(`Can only get item pairs from a mapping, not ${typeName(value)}`);
  return pairsOf(value);
}

/** Python adds floats with a running correction, so that ten times 0.1 is 1.0. */
function sum(items: readonly Value[], start: Value): Value {
  if (typeof start === "string") throw new PythonError("sum() can't sum strings");
  let lost = 0;
  const total = items.reduce((sofar, item) => {
    const next = operate("+", sofar, item);
    if (typeof next === "number" && typeof sofar === "number") {
      const added = Number(item);
      lost += Math.abs(sofar) >= Math.abs(added) ? sofar - next + added : added - next + sofar;
    }
    return next;
  }, start);
  return typeof total === "number" && lost && Number.isFinite(lost) ? total + lost : total;
}

function filled(items: Value[], size: number, filler: Value): Value[] {
  if (filler === null) return items;
  checkListSize(size);
  spend(Math.max(size, 0));
  while (items.length < size) items.push(filler);
  return items;
}

export const LIST_FILTERS: Builtins = {
  length,
  count: length,
  list: builtin("value", definedItems),
  items: builtin("value", pairs),
  first: end(0, "first"),
  last: end(-1, "last"),
  min: extreme(-1),
  max: extreme(1),
  reverse: builtin("value", (value) =>
    typeof value === "string" ? characters(value).reverse().join("") : definedItems(value).toReversed(),
  ),
  join: builtin("value, d?, attribute?", (value, separator = "", attribute = null) =>
    joined(definedItems(value).map(attributeReader(attribute)).map(str), str(separator)),
  ),
  sum: builtin("iterable, attribute?, start?", (value, attribute = null, start = 0n) =>
    sum(definedItems(value).map(attributeReader(attribute)), start),
  ),
  sort: builtin(
    "value, reverse?, case_sensitive?, attribute?",
    (value, reverse = false, isCaseSensitive = false, attribute = null) => {
      const readers = (typeof attribute === "string" ? split(attribute, ",") : [attribute]).map((one) =>
        keyReader(one, isCaseSensitive),
      );
      return sorted(definedItems(value), (item) => readers.map((read) => read(item)), isTruthy(reverse));
    },
  ),
  dictsort: builtin(
    "value, case_sensitive?, by?, reverse?",
    (value, isCaseSensitive = false, by = "key", reverse = false) => {
      if (by !== "key" && by !== "value") throw new PythonError('You can only sort by either "key" or "value"');
      return sorted(
        pairs(value),
        ({ items }) => folded(items[by === "key" ? 0 : 1]!, isCaseSensitive),
        isTruthy(reverse),
      );
    },
  ),
  groupby: builtin(
    "value, attribute, default?, case_sensitive?",
    (value, attribute, _default, isCaseSensitive = false) => {
      // In Ansible a missing attribute ends the filter before its default is looked at.
      const keyOf = keyReader(attribute, isCaseSensitive);
      const groups: Value[][] = [];
      for (const item of sorted(definedItems(value), keyOf)) {
        const last = groups.at(-1);
        if (last && equals(keyOf(last[0]!), keyOf(item))) last.push(item);
        else groups.push([item]);
      }
      const nameOf = attributeReader(attribute);
      return groups.map((group) => new Tuple([nameOf(group[0]!), group], ["grouper", "list"]));
    },
  ),
  batch: builtin("value, linecount, fill_with?", (value, size, filler = null) => {
    const rows: Value[][] = [[]];
    for (const item of definedItems(value)) {
      if (equals(BigInt(rows.at(-1)!.length), size)) rows.push([]);
      rows.at(-1)!.push(item);
    }
    const last = rows.pop()!;
    return last.length === 0 ? rows : [...rows, filler === null ? last : filled(last, asIndex(size), filler)];
  }),
  slice: builtin("value, slices, fill_with?", (value, slices, filler = null) => {
    const [items, count] = [definedItems(value), asIndex(slices)];
    if (count === 0) throw new PythonError("division by zero");
    checkListSize(count);
    const size = Math.floor(items.length / count);
    const startOf = (column: number) => column * size + Math.min(column, items.length % count);
    return Array.from(
      { length: count },
      (_, column) => (spend(4), filled(items.slice(startOf(column), startOf(column + 1)), size + 1, filler)),
    );
  }),
};
