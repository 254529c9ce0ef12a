import type { Ledger } from "../incremental/ledger.ts";
import { deepEqual } from "./reflect.ts";
import { watcherOf } from "./shared.ts";
import { Dict, GoValue, isList, type List, TypedMap, type Value } from "./values.ts";

/**
 * Makes the long-lived tree `live` equal to `next`, aliases included, with as few changes as it can. Kept results
 * refer to its dicts, so they stay valid for all that an edit did not change. `next` is used up.
 */
export function reconcile(live: Dict, next: Dict, ledger: Ledger): void {
  const counterparts = new Map<Dict, Dict>();
  const claimed = new Set<Dict>();

  function patchDict(kept: Dict | undefined, wanted: Dict): Dict {
    const known = counterparts.get(wanted);
    if (known) return known;
    if (wanted === Dict.NIL) return wanted;
    const dict = kept && kept !== Dict.NIL && !claimed.has(kept) ? kept : wanted;
    counterparts.set(wanted, dict);
    claimed.add(dict);
    if (wanted.source && wanted.source === dict.source) return dict;
    dict.detach();
    const watcher = watcherOf(dict, ledger);
    const keys = wanted.peekKeys();
    for (let i = 0; i < keys.length; i++) {
      const key = keys[i]!;
      const before = dict.peek(key);
      const after = patch(dict === wanted ? undefined : before, wanted.peek(key)!);
      if (!Object.is(before, after)) watcher.assign(key, after);
    }
    if (dict.size > keys.length) {
      for (const key of dict.peekKeys()) if (wanted.peek(key) === undefined) watcher.assign(key, undefined);
    }
    return dict;
  }

  function patchList(kept: List | undefined, wanted: List): List {
    const items = wanted.map((item, i) => patch(kept?.[i], item));
    return kept?.length === items.length && items.every((item, i) => Object.is(item, kept[i])) ? kept : items;
  }

  function patch(kept: Value | undefined, wanted: Value): Value {
    if (typeof wanted !== "object" || wanted === null) return wanted;
    if (wanted instanceof Dict) return patchDict(kept instanceof Dict ? kept : undefined, wanted);
    if (isList(wanted)) return patchList(isList(kept) ? kept : undefined, wanted);
    if (wanted instanceof TypedMap && wanted.zero === null) {
      const twin = kept instanceof TypedMap && kept.typeName === wanted.typeName ? kept : undefined;
      const dict = patchDict(twin?.dict, wanted.dict);
      return dict === twin?.dict ? twin : wanted.around(dict);
    }
    return kept instanceof GoValue && deepEqual(kept, wanted) ? kept : wanted;
  }

  patchDict(live, next);
}
