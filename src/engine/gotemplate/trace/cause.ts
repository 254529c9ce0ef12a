import { type ByteString, decodeUtf8 } from "../../../core/bytes.ts";
import type { ValuePath } from "../../../core/diagnostic.ts";
import type { Template } from "../syntax.ts";

export type Key = ByteString | number;

/** A path into the values. Equal paths are one object. */
export class ValueNode {
  readonly type = "value";
  readonly keys: readonly Key[];
  readonly #children = new Map<Key, ValueNode>();

  constructor(keys: readonly Key[] = []) {
    this.keys = keys;
  }

  child(key: Key): ValueNode {
    let child = this.#children.get(key);
    if (!child) this.#children.set(key, (child = new ValueNode([...this.keys, key])));
    return child;
  }

  get path(): ValuePath {
    return this.keys.map((key) => (typeof key === "string" ? decodeUtf8(key) : key));
  }
}

/** A place in a template file, as one run came to it. */
export interface Site {
  readonly type: "site";
  readonly template: Template;
  readonly offset: number;
  readonly caller: Site | undefined;
  /** The innermost of those that let the run get here. */
  readonly conditions: Condition | undefined;
}

/** One test of an `if`, `with` or `range`. */
export interface Condition {
  readonly type: "condition";
  readonly site: Site;
  readonly spelling: ByteString;
  readonly holds: boolean;
  readonly cause: Cause;
  /** Whether its outcome left out all the text of its block. */
  withholds: boolean;
}

/** All that had a part in something. Joining two costs nothing; `gather` lists the parts. */
export type Cause = ValueNode | Site | Condition | readonly Cause[] | undefined;

export const both = (a: Cause, b: Cause): Cause => (a && b && a !== b ? [a, b] : (a ?? b));

/** From the innermost outwards. */
export function chainOf(innermost: Condition | undefined): Condition[] {
  const chain: Condition[] = [];
  for (let each = innermost; each; each = each.site.conditions) chain.push(each);
  return chain;
}

export interface Parts {
  values: ValueNode[];
  conditions: Condition[];
  sites: Site[];
}

/** In the order in which they came about. It looks inside a condition only if `intoConditions`. */
export function gather(cause: Cause, known: readonly Condition[] = [], intoConditions = false): Parts {
  const parts: Parts = { values: [], conditions: [], sites: [] };
  const seen = new Set<Cause>(known);
  for (const pending = [cause]; pending.length > 0;) {
    const part = pending.pop();
    if (!part || seen.has(part)) continue;
    seen.add(part);
    if (!("type" in part)) {
      for (let i = part.length - 1; i >= 0; i--) pending.push(part[i]);
    } else if (part.type === "value") {
      parts.values.push(part);
    } else if (part.type === "site") {
      parts.sites.push(part);
      pending.push(part.conditions);
    } else {
      parts.conditions.push(part);
      pending.push(part.site.conditions, intoConditions ? part.cause : undefined);
    }
  }
  return parts;
}

const testedValues = new WeakMap<Condition, ValueNode[]>();

/** The values that decide a condition, through the named templates that it calls too. */
export function valuesOf(condition: Condition): ValueNode[] {
  let values = testedValues.get(condition);
  if (!values) {
    values = gather(condition.cause, chainOf(condition.site.conditions), true).values;
    testedValues.set(condition, values);
  }
  return values;
}
