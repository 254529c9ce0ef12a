import type { Slot } from "./instructions.ts";
import { Dict, Integer, isList, isWritableMap, Slice, type Value } from "./values.ts";

const MOST_NODES = 200;
const LONGEST_TEXT = 2048;

const identities = new WeakMap<object, number>();
let lastIdentity = 0;

function identityOf(value: object): number {
  let identity = identities.get(value);
  if (identity === undefined) identities.set(value, (identity = ++lastIdentity));
  return identity;
}

/** Of a dict that was an unopened copy: all that is in it has been made since. */
function wasWrittenTo(value: Value): boolean {
  if (isList(value)) return value.some(wasWrittenTo);
  if (!(value instanceof Dict) || value.isUnopened) return false;
  let found = value.writes > 0;
  if (!found) value.peekEach((each) => (found ||= wasWrittenTo(each)));
  return found;
}

/**
 * Names the argument of a call. Shared dicts go by identity, since the ledger sees what is read of them. The dicts that
 * the caller made, as in `include "a" (dict "context" $)`, go by content, or by the parsed data that they
 * are a copy of.
 */
export class ArgumentKey {
  /** Undefined where the argument is too large to be worth it. */
  readonly text: string | undefined;
  private readonly ownDicts: Dict[] = [];
  private readonly copies: Dict[] = [];
  private readonly writes: number;
  private nodes = 0;

  constructor(callee: number, argument: Slot) {
    const text = this.describe(argument);
    this.text = this.nodes > MOST_NODES ? undefined : callee + text;
    this.writes = this.countWrites();
  }

  /** Whether the call has written to its argument. */
  get wasChanged(): boolean {
    return this.countWrites() !== this.writes || this.copies.some(wasWrittenTo);
  }

  private countWrites(): number {
    let writes = 0;
    for (let i = 0; i < this.ownDicts.length; i++) writes += this.ownDicts[i]!.writes;
    return writes;
  }

  private giveUp(): string {
    this.nodes = Infinity;
    return "";
  }

  private describe(value: Slot): string {
    if (++this.nodes > MOST_NODES) return "";
    if (typeof value === "string") return value.length > LONGEST_TEXT ? this.giveUp() : `"${value.length}:${value}`;
    if (typeof value !== "object" || value === null) return `=${typeof value}${Object.is(value, -0) ? "-0" : value};`;
    if (value instanceof Dict) return this.describeDict(value);
    if (isWritableMap(value)) return `~${value.typeName}${this.describeDict(value.dict)}`;
    if (isList(value)) {
      if (value.length > MOST_NODES) return this.giveUp();
      let text = "[";
      for (let i = 0; i < value.length; i++) text += this.describe(value[i]);
      return `${text}]`;
    }
    if (value instanceof Integer) return `=${value.typeName}:${value.value};`;
    // The call could sort it, and nothing would tell.
    return value instanceof Slice && !value.onReorder ? this.giveUp() : `*${identityOf(value)};`;
  }

  private describeDict(dict: Dict): string {
    if (dict.watcher) return `@${dict.watcher.id};`;
    if (dict.isUnopened && dict.size > 0) {
      this.copies.push(dict);
      return `*${identityOf(dict.source!)};`;
    }
    if (dict.size > MOST_NODES) return this.giveUp();
    this.ownDicts.push(dict);
    let text = dict === Dict.NIL ? "{nil" : "{";
    // One place in a template fills its dicts in one order, so sorting the keys would find little more.
    dict.peekEach((value, key) => (text += `${key.length}:${key}${this.describe(value)}`));
    return `${text}}`;
  }
}
