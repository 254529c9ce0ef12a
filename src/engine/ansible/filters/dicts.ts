import { spend, visit } from "../../../core/budget.ts";
import { getItem } from "../../jinja/access.ts";
import { type Builtins, builtin, variadic } from "../../jinja/builtin.ts";
import { contains, equalsAsArguments } from "../../jinja/comparing.ts";
import { PythonError } from "../../jinja/errors.ts";
import { operate } from "../../jinja/operators.ts";
import { repr } from "../../jinja/printing.ts";
import { split } from "../../jinja/strings.ts";
import {
  defined,
  Dict,
  isTruthy,
  iterate,
  resolved,
  sequenceOf,
  Tuple,
  typeName,
  type Value,
} from "../../jinja/values.ts";
import { flatten } from "./lists.ts";

export function asDict(value: Value): Dict {
  if (value instanceof Dict) return value;
  throw new PythonError(`expected a dictionary, got '${typeName(defined(value))}'`);
}

function asList(value: Value): readonly Value[] {
  const items = sequenceOf(defined(value));
  if (!items) throw new PythonError(`expected a list, got '${typeName(value)}'`);
  spend(items.length);
  return items;
}

function required(dict: Value, key: Value): Value {
  const value = asDict(dict).get(key);
  if (value === undefined) throw new PythonError(`an item has no key ${repr(key)}`);
  return value;
}

type ListMerge = (old: Value[], given: Value[]) => Value;

const without = (old: Value[], given: Value[]) => old.filter((item) => !contains(given, item));

const LIST_MERGES = new Map<Value, ListMerge>([
  ["replace", (_, given) => given],
  ["keep", (old) => old],
  ["append", (old, given) => operate("+", old, given)],
  ["prepend", (old, given) => operate("+", given, old)],
  ["append_rp", (old, given) => operate("+", without(old, given), given)],
  ["prepend_rp", (old, given) => operate("+", given, without(old, given))],
]);

function merge(base: Dict, over: Dict, isRecursive: boolean, mergeLists: ListMerge, depth = 0): Dict {
  visit(depth);
  if (equalsAsArguments(base, over)) return new Dict(over.slots());
  const merged = new Dict(base.slots());
  const replacesAll = !isRecursive && mergeLists === LIST_MERGES.get("replace");
  for (const [key, slot] of over.slots()) {
    const [old, given] = replacesAll || !base.has(key) ? [] : [base.get(key), resolved(slot)];
    if (isRecursive && old instanceof Dict && given instanceof Dict)
      merged.set(key, merge(old, given, true, mergeLists, depth + 1));
    else merged.set(key, Array.isArray(old) && Array.isArray(given) ? mergeLists(old, given) : slot);
  }
  return merged;
}

function subelements(owners: Value, path: Value, skipsMissing: Value = false): Value {
  const keys = typeof path === "string" ? split(path, ".") : asList(path);
  return (owners instanceof Dict ? owners.values() : asList(owners)).flatMap((owner) => {
    let found = owner;
    for (const key of keys) {
      if (isTruthy(skipsMissing) && !asDict(found).has(key)) return [];
      found = required(found, key);
    }
    return asList(found).map((item) => new Tuple([owner, item]));
  });
}

function rekey(data: Value, member: Value, duplicates: Value = "error"): Dict {
  if (duplicates !== "error" && duplicates !== "overwrite")
    throw new PythonError("duplicates must be 'error' or 'overwrite'");
  const rekeyed = new Dict();
  for (const item of data instanceof Dict ? data.values() : asList(data)) {
    const key = required(item, member);
    if (duplicates === "error" && rekeyed.has(key)) throw new PythonError(`the key ${repr(key)} is not unique`);
    rekeyed.set(key, item);
  }
  return rekeyed;
}

export const DICT_FILTERS: Builtins = {
  combine: variadic("*, recursive?, list_merge?", ({ rest }, isRecursive = false, listMerge = "replace") => {
    const dicts = flatten(rest, 1, true);
    if (dicts.length < 2) return dicts[0] ?? new Dict();
    const mergeLists = LIST_MERGES.get(listMerge);
    if (!mergeLists) throw new PythonError(`list_merge must be one of ${repr([...LIST_MERGES.keys()])}`);
    return dicts.map(asDict).reduceRight((over, base) => merge(base, over, isTruthy(isRecursive), mergeLists));
  }),
  dict2items: builtin("mydict, key_name?, value_name?", (dict, keyName = "key", valueName = "value") =>
    asDict(dict)
      .entries()
      .map(([key, value]) => new Dict().set(keyName, key).set(valueName, defined(value))),
  ),
  items2dict: builtin(
    "mylist, key_name?, value_name?",
    (items, keyName = "key", valueName = "value") =>
      new Dict(asList(items).map((item) => [required(item, keyName), required(item, valueName)])),
  ),
  extract: builtin("item, container, morekeys?", (key, container, more = null) =>
    [key, ...(more === null ? [] : Array.isArray(more) ? iterate(more) : [more])].reduce(getItem, container),
  ),
  subelements: builtin("obj, subelements, skip_missing?", subelements),
  rekey_on_member: builtin("data, key, duplicates?", rekey),
};
