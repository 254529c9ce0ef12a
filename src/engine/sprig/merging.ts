import { spend, visit } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import { fn, type FunctionTable, type TemplateFunction, variadic } from "../gotemplate/function.ts";
import { entriesOf, isTrue, typeName } from "../gotemplate/reflect.ts";
import { CallError, Dict, isList, type List, Slice, Struct, TypedMap, type Value } from "../gotemplate/values.ts";
import { withMustTwins } from "./must.ts";

const ENTRY_COST = 4;

/** The one failure that `merge` answers with an empty string. */
class DifferentTypes extends CallError {}

const isMap = (value: Value | undefined): value is Dict | TypedMap =>
  value instanceof Dict || value instanceof TypedMap;

const holdsAnything = (map: Dict | TypedMap): boolean => map instanceof Dict || map.zero === null;

/** Nothing changes a struct here, but Go tries to merge into one, and fails unless the types agree. */
function checkStructTarget(target: Struct, source: Value, overwrites: boolean): void {
  if (target.typeName === typeName(source)) return;
  const message = `cannot merge ${typeName(source)} into ${target.typeName}`;
  if (target.kind === "ptr") {
    if (!overwrites && !(source instanceof Struct && source.kind === "ptr")) throw new DifferentTypes(message);
  } else if ([...target.fields.keys()].some((field) => /^[A-Z]/.test(field))) throw new CallError(message);
}

/**
 * Maps on both sides merge in place. Any other value is shared, not copied: it fills a key that is missing or empty,
 * or any key when overwriting. Only overwriting passes on a nil.
 */
function mergeMaps(targetMap: Dict | TypedMap, sourceMap: Dict | TypedMap, overwrites: boolean, depth: number): void {
  visit(depth);
  const target = entriesOf(targetMap)!;
  const source = entriesOf(sourceMap)!;
  const fits = holdsAnything(targetMap) || typeName(targetMap) === typeName(sourceMap);
  const keys = source.keys();
  spend(keys.length * ENTRY_COST);
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i]!;
    const value = source.get(key)!;
    if (isMap(value) || value instanceof Struct) {
      const existing = target.get(key);
      if (existing instanceof Struct) checkStructTarget(existing, value, overwrites);
      else if (isMap(existing) && isMap(value)) {
        if (entriesOf(existing) !== Dict.NIL) mergeMaps(existing, value, overwrites, depth + 1);
        if (isTrue(existing)) continue;
      }
    }
    if (!overwrites && (value === null || isTrue(target.get(key)))) continue;
    if (!fits) throw new CallError(`cannot merge ${typeName(sourceMap)} into ${typeName(targetMap)}`);
    target.set(key, value);
  }
}

function mergeAll(first: Dict, sources: readonly Dict[], overwrites: boolean): Dict {
  const target = first === Dict.NIL && sources.some((source) => source !== Dict.NIL) ? new Dict() : first;
  for (const source of sources) mergeMaps(target, source, overwrites, 0);
  return target;
}

const strictMerge = (overwrites: boolean): TemplateFunction =>
  variadic(["dict"], "dict", (target, sources) => mergeAll(target, sources, overwrites));

const lenientMerge = variadic(["dict"], "dict", (target, sources) => {
  try {
    return mergeAll(target, sources, false);
  } catch (error) {
    if (error instanceof DifferentTypes) return "";
    throw error;
  }
});

function copyDict(dict: Dict, depth: number): Dict {
  if (dict === Dict.NIL) return dict;
  if (dict.source && !dict.watcher) return Dict.copyOf(dict.source);
  const entries = new Map<ByteString, Value>();
  const keys = dict.keys();
  spend(keys.length * ENTRY_COST);
  for (let i = 0; i < keys.length; i++) entries.set(keys[i]!, deepCopy(dict.get(keys[i]!)!, depth + 1));
  return new Dict(entries);
}

/** What cannot change is shared. */
function deepCopy(value: Value, depth: number): Value {
  if (typeof value !== "object" || value === null) return value;
  visit(depth);
  if (value instanceof Dict) return copyDict(value, depth);
  if (isList(value)) {
    spend(value.length + ENTRY_COST);
    return value.map((item) => deepCopy(item, depth + 1));
  }
  if (value instanceof TypedMap) return value.around(copyDict(value.dict, depth));
  // A subclass has methods, and holds only strings.
  const isPlainSlice = value instanceof Slice && !value.isNil && Object.getPrototypeOf(value) === Slice.prototype;
  return isPlainSlice ? new Slice(value.typeName, deepCopy(value.items, depth) as List) : value;
}

export const mergingFunctions: FunctionTable = {
  merge: lenientMerge,
  mustMerge: strictMerge(false),
  ...withMustTwins({
    mergeOverwrite: strictMerge(true),
    deepCopy: fn(["any"], (value) => {
      if (value === null) throw new CallError("cannot copy nil");
      return deepCopy(value, 0);
    }),
  }),
};
