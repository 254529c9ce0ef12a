import { childOf, isList, isMap, sameValue, type Value, type ValueList } from "./value.ts";

const canonical = (value: Value): unknown =>
  isMap(value)
    ? { map: [...value.keys()].sort().map((key) => [key, canonical(value.get(key) ?? null)]) }
    : isList(value)
      ? value.map(canonical)
      : value;

/** Items with one name are one item, whatever else they hold. */
const identityOf = (item: Value): string => JSON.stringify(canonical(childOf(item, "name") ?? item));

function isEditOf(original: Value, item: Value | undefined): boolean {
  if (!isMap(original) || !isMap(item) || original.has("name")) return false;
  return [...original].filter(([key, child]) => sameValue(child, item.get(key))).length * 2 >= original.size;
}

/** The items of `defaults` that `list` has neither kept nor edited, by their index. */
export function droppedItems(defaults: ValueList, list: ValueList): Map<number, Value> {
  const originals = new Set(defaults.map(identityOf));
  const kept = new Set(list.map(identityOf));
  const newItems = list.map((item) => (originals.has(identityOf(item)) ? undefined : item));
  return new Map(
    [...defaults.entries()].filter(([index, item]) => !kept.has(identityOf(item)) && !isEditOf(item, newItems[index])),
  );
}

/** The list with each dropped item back in its place. */
export function withDropped(list: ValueList, dropped: ReadonlyMap<number, Value>): ValueList {
  const restored = [...list];
  dropped.forEach((item, index) => restored.splice(index, 0, item));
  return restored;
}
