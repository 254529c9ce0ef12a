import { LIMITS, spend } from "../../../core/budget.ts";
import type { Slot } from "../instructions.ts";
import { entriesOf } from "../reflect.ts";
import { type Dict, isList, Slice, Struct } from "../values.ts";
import { both, type Cause, type Key, type ValueNode } from "./cause.ts";
import type { TextTrace } from "./text.ts";

/** Where a value came from. A constant has none. */
export type Origin =
  | undefined
  | {
      /** The paths that it is, or was merged from. */
      readonly nodes?: readonly ValueNode[];
      /** What else decided it, and all that is inside it. */
      readonly cause?: Cause;
      /** The origins of the entries of a container that a template built. */
      readonly entries?: ReadonlyMap<Key, Origin>;
      /** What decided which entries it has. */
      readonly shape?: Cause;
      /** The origins of the lines of a string. */
      readonly text?: TextTrace;
    };

export const causedBy = (origin: Origin, cause: Cause): Origin =>
  cause ? { ...origin, cause: both(origin?.cause, cause) } : origin;

/** The origin of a value that is `a`, and could have been `b`. */
export function either(a: Origin, b: Origin): Origin {
  if (!a || !b || a === b) return a ?? b;
  return {
    nodes: a.nodes && b.nodes ? [...new Set([...a.nodes, ...b.nodes])] : (a.nodes ?? b.nodes),
    cause: both(a.cause, b.cause),
    entries: a.entries ?? b.entries,
    shape: both(a.shape, b.shape),
    text: a.text,
  };
}

/** The entries of a map or list, unseen by the ledger. */
export function childrenOf(value: Slot): [Key, Slot][] | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const dict = entriesOf(value);
  if (dict) return dict.peekKeys().map((key) => [key, dict.peek(key)]);
  return (isList(value) ? value : value instanceof Slice ? value.items : undefined)?.map((item, i) => [i, item]);
}

export function childValue(value: Slot, key: Key): Slot {
  if (value === undefined) return undefined;
  if (typeof key === "number") return (isList(value) ? value : value instanceof Slice ? value.items : [])[key];
  return value instanceof Struct ? value.fields.get(key) : entriesOf(value)?.peek(key);
}

/** What templates have written to one dict. It goes by identity, so that every alias of the dict sees it. */
export interface Amendments {
  entries: Map<Key, Origin>;
  /** The dicts that were merged in, which could have had any key that it lacks. */
  merged: Origin;
}

/** Follows origins into containers. One lasts for all the files of a render, since they write to shared dicts. */
export class Origins {
  readonly #amendments = new WeakMap<Dict, Amendments>();
  /** The `.Values` of each chart. */
  homes: ReadonlyMap<Dict, ValueNode> = new Map();

  amend(dict: Dict): Amendments {
    let amendments = this.#amendments.get(dict);
    if (!amendments) this.#amendments.set(dict, (amendments = { entries: new Map(), merged: undefined }));
    return amendments;
  }

  child(container: Slot, origin: Origin, key: Key): Origin {
    const dict = container === undefined ? undefined : entriesOf(container);
    const amendments = dict && this.#amendments.get(dict);
    if (amendments?.entries.has(key)) return causedBy(amendments.entries.get(key), origin?.cause);
    const value = childValue(container, key);
    const own = this.#inherited(container, origin, key, value);
    if (value === undefined) return either(own, this.#inherited(undefined, amendments?.merged, key, value));
    const home = value !== null && this.homes.get(entriesOf(value)!);
    return home && !own?.nodes ? { ...own, nodes: [home] } : own;
  }

  #inherited(container: Slot, origin: Origin, key: Key, value: Slot): Origin {
    if (!origin) return undefined;
    if (origin.entries?.has(key)) return causedBy(origin.entries.get(key), origin.cause);
    const isOpaque = container instanceof Struct || value === undefined;
    return {
      nodes: origin.nodes?.map((node) => node.child(key)),
      cause: isOpaque || !origin.entries ? both(origin.cause, origin.shape) : origin.cause,
    };
  }

  /** What decided a scalar, or which entries a container has. */
  shallow(value: Slot, origin: Origin): Cause {
    const surface = this.surface(value, origin);
    const text = origin?.text && [origin.text.lines.map((line) => both(line.cause, line.site)), origin.text.gaps];
    return surface && [surface.nodes, text, surface.shape];
  }

  /** What decided a value and all that is inside it. */
  deep(value: Slot, origin: Origin, depth = 0): Cause {
    spend(40);
    const children = depth < LIMITS.nesting ? childrenOf(value) : undefined;
    if (!children?.length) return this.shallow(value, origin);
    const inside = children.map(([key, child]) => this.deep(child, this.child(value, origin, key), depth + 1));
    return [inside, origin?.shape];
  }

  /** An origin that also fits a copy of the value, which has none of the amendments of the original. */
  detached(value: Slot, origin: Origin, depth = 0): Origin {
    spend(40);
    const children = depth < LIMITS.nesting ? childrenOf(value) : undefined;
    if (!children) return origin;
    const entries = new Map<Key, Origin>();
    for (const [key, child] of children)
      entries.set(key, this.detached(child, this.child(value, origin, key), depth + 1));
    return { ...this.surface(value, origin), entries };
  }

  /** The part of a container's origin that speaks of the entries which it lacks. */
  surface(value: Slot, origin: Origin): Origin {
    const dict = value === undefined ? undefined : entriesOf(value);
    const whole = either(origin, dict && this.#amendments.get(dict)?.merged);
    return whole && { nodes: whole.nodes, shape: both(whole.shape, whole.cause) };
  }
}
