import { spend, visit } from "../../core/budget.ts";
import { haveSameItems } from "../../core/data.ts";
import type { Ledger } from "../incremental/ledger.ts";
import { deepEqual } from "./reflect.ts";
import { isSharedList, watcherOf } from "./shared.ts";
import { Dict, GoValue, isList, type List, type Maker, TypedMap, type Value } from "./values.ts";

/**
 * Makes long-lived values equal to new ones, aliases included, with as few changes as it can. Kept results refer to
 * their dicts, and so stay valid for all that did not change. The new values are used up, except that a template's
 * dicts live on as other names for their counterparts, since it may still hold them.
 */
export class Reconciler {
  /** Whether it may have put one of the maker's dicts in two places. */
  hasAliases = false;
  private readonly ledger: Ledger;
  private readonly maker: Maker | undefined;
  private readonly keptHasAliases: boolean;
  private readonly counterparts = new Map<Dict, Dict>();
  private readonly claimed = new Set<Dict>();

  /**
   * Dicts of any other maker are only referred to, and stay as they are. A template can hand on a part of what it
   * parsed by itself, so with `keptHasAliases` a dict's `source` says nothing of its parts.
   */
  constructor(ledger: Ledger, maker?: Maker, keptHasAliases = false) {
    this.ledger = ledger;
    this.maker = maker;
    this.keptHasAliases = keptHasAliases;
  }

  /** Gives `kept` where it could be brought up to date, and otherwise what takes its place. */
  patch(kept: Value | undefined, wanted: Value, depth = 0): Value {
    if (typeof wanted !== "object" || wanted === null) return wanted;
    if (wanted instanceof Dict) return this.patchDict(kept instanceof Dict ? kept : undefined, wanted, depth);
    if (isList(wanted)) return this.patchList(isList(kept) ? kept : undefined, wanted, depth);
    if (wanted instanceof TypedMap && wanted.zero === null) {
      const twin = kept instanceof TypedMap && kept.typeName === wanted.typeName ? kept : undefined;
      const dict = this.patchDict(twin?.dict, wanted.dict, depth);
      return dict === twin?.dict ? twin : wanted.around(dict);
    }
    // What a template made of other types may be aliased, and two aliases must not become two values.
    return !this.maker && kept instanceof GoValue && deepEqual(kept, wanted) ? kept : wanted;
  }

  private isOurs(dict: Dict): boolean {
    return dict.maker === this.maker && dict !== Dict.NIL;
  }

  private patchDict(kept: Dict | undefined, wanted: Dict, depth: number): Dict {
    if (!this.isOurs(wanted)) return wanted.original;
    const known = this.counterparts.get(wanted) ?? (this.maker && wanted.watcher?.dict);
    if (known) {
      this.hasAliases = true;
      return known;
    }
    const dict = kept && this.isOurs(kept) && !this.claimed.has(kept) ? kept : wanted;
    this.counterparts.set(wanted, dict);
    this.claimed.add(dict);
    const source = wanted.isUnopened ? wanted.source : undefined;
    if (!source || (dict !== wanted && (source !== dict.source || this.keptHasAliases))) {
      this.patchEntries(dict, wanted, depth);
      dict.source = source;
    }
    if (this.maker) wanted.standFor(watcherOf(dict, this.ledger));
    return dict;
  }

  private patchEntries(dict: Dict, wanted: Dict, depth: number): void {
    visit(depth);
    dict.detach();
    const watcher = watcherOf(dict, this.ledger);
    let count = 0;
    wanted.peekEach((value, key) => {
      const before = dict.peek(key);
      const after =
        typeof value === "object" ? this.patch(dict === wanted ? undefined : before, value, depth + 1) : value;
      if (!Object.is(before, after)) watcher.revise(key, after);
      count++;
    });
    if (dict.peekSize() > count) {
      for (const key of dict.peekKeys()) if (wanted.peek(key) === undefined) watcher.revise(key, undefined);
    }
  }

  private patchList(kept: List | undefined, wanted: List, depth: number): List {
    visit(depth);
    if (wanted.length === 0) return kept?.length === 0 ? kept : wanted;
    if (this.maker && isSharedList(wanted)) {
      this.hasAliases = true;
      return wanted;
    }
    spend(wanted.length);
    const items = wanted.map((item, i) => this.patch(kept?.[i], item, depth + 1));
    if (kept && haveSameItems(items, kept)) return kept;
    return haveSameItems(items, wanted) ? wanted : items;
  }
}
