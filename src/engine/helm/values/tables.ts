import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { type Data, type DataMap, haveSameItems, isDataList, isDataMap } from "../../../core/data.ts";
import { memoized } from "../../../core/memoized.ts";

// All of these give the same object for the same arguments, and reuse each subtree that they leave as it is.

export const NO_VALUES: DataMap = new Map();

/** Lists keep their nulls. */
export const withoutNulls: (table: DataMap) => DataMap = memoized((table: DataMap) => {
  let copy: Map<ByteString, Data> | undefined;
  spend(table.size);
  table.forEach((value, key) => {
    if (value === null) (copy ??= new Map(table)).delete(key);
    else if (isDataMap(value)) {
      const inner = withoutNulls(value);
      if (inner !== value) (copy ??= new Map(table)).set(key, inner);
    }
  });
  return copy ?? table;
});

type Overlay = (lower: DataMap, upper: DataMap) => DataMap;

function overlay(nullDeletes: boolean): Overlay {
  const over = memoized((lower: DataMap) =>
    memoized((upper: DataMap) => {
      spend(lower.size + upper.size);
      const table = new Map(lower);
      upper.forEach((value, key) => {
        const under = lower.get(key);
        if (value === null && nullDeletes && under !== undefined) table.delete(key);
        else table.set(key, isDataMap(value) && isDataMap(under) ? combine(under, value) : value);
      });
      return table;
    }),
  );
  const combine: Overlay = (lower, upper) => {
    if (lower === upper) return nullDeletes ? withoutNulls(lower) : lower;
    return upper.size === 0 ? lower : lower.size === 0 ? upper : over(lower)(upper);
  };
  return combine;
}

/** Maps merge, and anything else in `upper` replaces what is in `lower`. */
export const mergeTables = overlay(false);

/** As `mergeTables`, but a null deletes the key that it covers. */
export const coalesceTables = overlay(true);

/** `next`, with each subtree that equals its counterpart in `previous` replaced by that. */
export function reusing<T extends Data>(previous: Data | undefined, next: T): T {
  if (previous === next) return next;
  if (isDataMap(previous) && isDataMap(next)) {
    const table = new Map<ByteString, Data>();
    let same = previous.size === next.size;
    next.forEach((value, key) => {
      const before = previous.get(key);
      const kept = reusing(before, value);
      table.set(key, kept);
      same &&= Object.is(kept, before);
    });
    return (same ? previous : table) as T;
  }
  if (isDataList(previous) && isDataList(next)) {
    const items: readonly Data[] = next.map((item: Data, i) => reusing(previous[i], item));
    const same = haveSameItems(items, previous);
    return (same ? previous : items) as T;
  }
  return next;
}
