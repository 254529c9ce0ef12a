import { visit } from "../../core/budget.ts";
import type { Ledger } from "../incremental/ledger.ts";
import { deepEqual } from "./reflect.ts";
import { watcherOf } from "./shared.ts";
import { Dict, GoValue, isList, type List, TypedMap, type Value } from "./values.ts";

/**
 * Makes long-lived values equal to new ones, aliases included, with as few changes as it can. Kept results refer to
 * their dicts, and so stay valid for all that did not change. The new values are used up.
 */
export class Reconciler {
  readonly #ledger: Ledger;
  readonly #maker: object | undefined;
  readonly #counterparts = new Map<Dict, Dict>();
  readonly #claimed = new Set<Dict>();

  /** Dicts of any other maker are only referred to, and stay as they are. */
  constructor(ledger: Ledger, maker: object | undefined) {
    this.#ledger = ledger;
    this.#maker = maker;
  }

  /** Gives `kept` where it could be brought up to date, and otherwise what takes its place. */
  patch(kept: Value | undefined, wanted: Value, depth = 0): Value {
    if (typeof wanted !== "object" || wanted === null) return wanted;
    if (wanted instanceof Dict) return this.#patchDict(kept instanceof Dict ? kept : undefined, wanted, depth);
    if (isList(wanted)) return this.#patchList(isList(kept) ? kept : undefined, wanted, depth);
    if (wanted instanceof TypedMap && wanted.zero === null) {
      const twin = kept instanceof TypedMap && kept.typeName === wanted.typeName ? kept : undefined;
      const dict = this.#patchDict(twin?.dict, wanted.dict, depth);
      return dict === twin?.dict ? twin : wanted.around(dict);
    }
    // What a template made of other types may be aliased, and two aliases must not become two values.
    return !this.#maker && kept instanceof GoValue && deepEqual(kept, wanted) ? kept : wanted;
  }

  #isOurs(dict: Dict): boolean {
    return dict.maker === this.#maker && dict !== Dict.NIL;
  }

  #patchDict(kept: Dict | undefined, wanted: Dict, depth: number): Dict {
    const known = this.#counterparts.get(wanted);
    if (known || !this.#isOurs(wanted)) return known ?? wanted;
    const dict = kept && this.#isOurs(kept) && !this.#claimed.has(kept) ? kept : wanted;
    this.#counterparts.set(wanted, dict);
    this.#claimed.add(dict);
    // A template can hand on a part of what it parsed by itself, so there `source` says nothing of the parts.
    if (wanted.isUnopened && (this.#maker ? dict === wanted : wanted.source === dict.source)) return dict;
    visit(depth);
    dict.detach();
    const watcher = watcherOf(dict, this.#ledger);
    let count = 0;
    wanted.peekEach((value, key) => {
      const before = dict.peek(key);
      const after =
        typeof value === "object" ? this.patch(dict === wanted ? undefined : before, value, depth + 1) : value;
      if (!Object.is(before, after)) watcher.assign(key, after);
      count++;
    });
    if (dict.size > count) {
      for (const key of dict.peekKeys()) if (wanted.peek(key) === undefined) watcher.assign(key, undefined);
    }
    return dict;
  }

  #patchList(kept: List | undefined, wanted: List, depth: number): List {
    visit(depth);
    if (wanted.length === 0) return kept?.length === 0 ? kept : wanted;
    const items = wanted.map((item, i) => this.patch(kept?.[i], item, depth + 1));
    return kept?.length === items.length && items.every((item, i) => Object.is(item, kept[i])) ? kept : items;
  }
}
