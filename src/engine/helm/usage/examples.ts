import { visit } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { type Data, isDataList, isDataMap } from "../../../core/data.ts";
import type { Cursor } from "./cursor.ts";

const WORD = "example";
const DEEPEST_SHAPE = 3;
const MOST_SHAPE_KEYS = 12;

const PAIR: Data = new Map([[WORD, WORD]]);
const NAMED_ITEM: Data = new Map([["name", WORD]]);

/** A value with the keys that templates look for. */
function shapeAt(cursor: Cursor, depth: number): Data | undefined {
  if (depth > DEEPEST_SHAPE) return undefined;
  const names = cursor.names().slice(0, MOST_SHAPE_KEYS);
  if (names.length > 0) return new Map(names.map((name) => [name, shapeAt(cursor.child(name), depth + 1) ?? WORD]));
  const item = cursor.child(0);
  return item.places.length > 0 ? [shapeAt(item, depth + 1) ?? WORD] : undefined;
}

/** Values that are not empty, to stand where `now` does. The likeliest to be accepted comes first. */
export function examplesAt(cursor: Cursor, now: Data): Data[] {
  if (typeof now === "boolean") return [true];
  if (typeof now === "number" || typeof now === "bigint") return [1];
  if (typeof now === "string") return [WORD, "1"];
  const item = shapeAt(cursor.child(0), 1);
  const lists = item ? [[item], [WORD]] : [[WORD], [NAMED_ITEM]];
  const shape = cursor.names().length > 0 ? [shapeAt(cursor, 0)!] : [];
  const maps = [...shape, ...(item ? [new Map([[WORD, item]])] : []), PAIR];
  if (now !== null) return isDataList(now) ? lists : maps;
  if (shape.length > 0) return maps;
  return cursor.child(0).places.length > 0
    ? [...lists, ...maps]
    : [...(cursor.placesPassedOn.length > 0 ? [] : [true]), WORD, PAIR];
}

/** `value` with each scalar in it changed. */
export function altered(value: Data, depth = 0): Data {
  visit(depth);
  if (isDataList(value)) return value.map((item) => altered(item, depth + 1));
  if (isDataMap(value))
    return new Map<ByteString, Data>([...value].map(([key, item]) => [key, altered(item, depth + 1)]));
  if (typeof value === "string") return /\d$/.test(value) ? `${value}1` : `${value}x`;
  return typeof value === "boolean"
    ? !value
    : typeof value === "number"
      ? value + 1
      : value === null
        ? null
        : value + 1n;
}
