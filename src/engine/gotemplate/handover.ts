import { spend } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import type { Ledger, Reads, Write } from "../incremental/ledger.ts";
import { Reconciler } from "./reconcile.ts";
import { EntryCell, EntryWrite, KeysCell } from "./shared.ts";
import { type Dict, GoValue, isList, Slice, TypedMap, type Value } from "./values.ts";

/** What each written key holds in the end, for the dicts that `maker` did not make. */
function finalValues(writes: readonly Write[], maker: object): Map<Dict, Map<ByteString, Value | undefined>> {
  const values = new Map<Dict, Map<ByteString, Value | undefined>>();
  for (const write of writes) {
    if (!(write instanceof EntryWrite) || write.dict.maker === maker) continue;
    if (!values.has(write.dict)) values.set(write.dict, new Map());
    values.get(write.dict)!.set(write.key, write.after);
  }
  return values;
}

/** A typed slice or map can hide a dict from the reconciler, which would then part it from its aliases. */
function canReconcile(values: Iterable<Value | undefined>, maker: object): boolean {
  const pending = [...values];
  const seen = new Set<Value | undefined>();
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value !== "object" || value === null || seen.has(value)) continue;
    seen.add(value);
    spend(4);
    if (value instanceof TypedMap) pending.push(value.dict);
    else if (isList(value)) value.forEach((item) => pending.push(item));
    else if (value instanceof Slice && value.items.some((item) => typeof item === "object")) return false;
    else if (!(value instanceof GoValue) && value.maker === maker && !value.isUnopened)
      value.peekEach((each) => pending.push(each));
  }
  return true;
}

/**
 * Some charts have their first file rebuild all of `.Values` for the others. When such a file runs again, this moves
 * what it built into the dicts of its earlier run, so that the later files see only what differs. Its writes are those
 * from `first` on, and it gives its reads without those of its own dicts.
 */
export function handOver(ledger: Ledger, first: number, reads: Reads, maker: object, earlier: readonly Write[]): Reads {
  const writes = ledger.writes.slice(first);
  const written = finalValues(writes, maker);
  const containers = [...written.values()].flatMap((entries) =>
    [...entries.values()].filter((each) => typeof each === "object"),
  );
  if (containers.length === 0 || !canReconcile(containers, maker)) return reads;

  // From here on its own dicts stay as it left them.
  ledger.writes.length = first;
  for (const write of writes) if ((write as EntryWrite).dict.maker !== maker) ledger.writes.push(write);
  const kept = finalValues(earlier, maker);
  const reconciler = new Reconciler(ledger, maker);
  written.forEach((entries, dict) =>
    entries.forEach((value, key) => {
      const patched = value === undefined ? value : reconciler.patch(kept.get(dict)?.get(key), value);
      if (patched !== undefined && !Object.is(patched, value)) dict.set(key, patched);
    }),
  );
  const isForeign = reads.cells.map(
    (cell) => !(cell instanceof EntryCell || cell instanceof KeysCell) || cell.dict.maker !== maker,
  );
  return { cells: reads.cells.filter((_, i) => isForeign[i]), seen: reads.seen.filter((_, i) => isForeign[i]) };
}
