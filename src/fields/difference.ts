import type { ValuePath } from "../core/diagnostic.ts";
import { isList, isMap, sameValue, type Value, type ValueList } from "./value.ts";

export interface Difference {
  action: "set" | "insert" | "remove";
  path: ValuePath;
}

/** The smallest changes that turn one value into another, in an order that keeps their list indexes valid. */
export function differences(from: Value | undefined, to: Value | undefined, path: ValuePath = []): Difference[] {
  if (sameValue(from, to)) return [];
  if (to === undefined) return [{ action: "remove", path }];
  if (isList(from) && isList(to)) return listDifferences(from, to, path);
  if (!isMap(from) || !isMap(to)) return [{ action: "set", path }];
  // Additions come first, so that a map is never empty on the way.
  return [...new Set([...to.keys(), ...from.keys()])].flatMap((key) =>
    differences(from.get(key), to.get(key), [...path, key]),
  );
}

function listDifferences(from: ValueList, to: ValueList, path: ValuePath): Difference[] {
  const shorter = Math.min(from.length, to.length);
  let head = 0;
  while (head < shorter && sameValue(from[head], to[head])) head++;
  let tail = 0;
  while (head + tail < shorter && sameValue(from.at(-1 - tail), to.at(-1 - tail))) tail++;

  const paired = shorter - tail;
  const changes = to
    .slice(head, paired)
    .flatMap((item, offset) => differences(from[head + offset], item, [...path, head + offset]));
  for (let index = paired; index < to.length - tail; index++)
    changes.push({ action: "insert", path: [...path, index] });
  for (let index = from.length - tail - 1; index >= paired; index--) {
    changes.push({ action: "remove", path: [...path, index] });
  }
  return changes;
}
