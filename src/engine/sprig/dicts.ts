import { checkListSize, spend } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import { fn, type FunctionTable, variadic } from "../gotemplate/function.ts";
import { typeName } from "../gotemplate/reflect.ts";
import { CallError, Dict, type List, stringSlice, type Value } from "../gotemplate/values.ts";
import { toText } from "./conversions.ts";

const ENTRY_COST = 4;

function dictOf(pairs: List): Dict {
  const entries = new Map<ByteString, Value>();
  for (let i = 0; i < pairs.length; i += 2) entries.set(toText(pairs[i]!), i + 1 < pairs.length ? pairs[i + 1]! : "");
  return new Dict(entries);
}

function get(dict: Dict, key: ByteString): Value {
  const value = dict.get(key);
  return value === undefined ? "" : value;
}

function pick(dict: Dict, keys: readonly ByteString[]): Dict {
  spend(keys.length * ENTRY_COST);
  const entries = new Map<ByteString, Value>();
  for (const key of keys) {
    const value = dict.get(key);
    if (value !== undefined) entries.set(key, value);
  }
  return new Dict(entries);
}

function omit(dict: Dict, keys: readonly ByteString[]): Dict {
  const unwanted = new Set(keys);
  const kept = dict.keys().filter((key) => !unwanted.has(key));
  return pick(dict, kept);
}

function keysOf(dicts: readonly Dict[]): Value {
  checkListSize(dicts.reduce((count, dict) => count + dict.size, 0));
  return stringSlice(dicts.flatMap((dict) => dict.keys()));
}

const wrongType = (value: Value, wanted: string): CallError =>
  new CallError(`interface conversion: interface {} is ${value === null ? "nil" : typeName(value)}, not ${wanted}`);

/** `dig KEY... DEFAULT DICT`. It takes plain dicts only, so not `.Values` itself. */
function dig(args: List): Value {
  if (args.length < 3) throw new CallError("dig needs at least three arguments");
  const keys = args.slice(0, -2).map((key) => {
    if (typeof key !== "string") throw wrongType(key, "string");
    return key;
  });
  let value: Value = args.at(-1)!;
  for (const key of keys) {
    if (!(value instanceof Dict)) throw wrongType(value, "map[string]interface {}");
    const child: Value | undefined = value.get(key);
    if (child === undefined) return args.at(-2)!;
    value = child;
  }
  return value;
}

export const dictFunctions: FunctionTable = {
  dict: variadic([], "any", dictOf),
  get: fn(["dict", "string"], get),
  set: fn(["dict", "string", "any"], (dict, key, value) => {
    dict.set(key, value);
    return dict;
  }),
  unset: fn(["dict", "string"], (dict, key) => {
    dict.delete(key);
    return dict;
  }),
  hasKey: fn(["dict", "string"], (dict, key) => dict.has(key)),
  pluck: variadic(["string"], "dict", (key, dicts) =>
    dicts.map((dict) => dict.get(key)).filter((value) => value !== undefined),
  ),
  keys: variadic([], "dict", keysOf),
  values: fn(["dict"], (dict) => dict.keys().map((key) => dict.get(key)!)),
  pick: variadic(["dict"], "string", pick),
  omit: variadic(["dict"], "string", omit),
  dig: variadic([], "any", dig),
};
