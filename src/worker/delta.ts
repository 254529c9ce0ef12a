interface Identified {
  readonly id: string;
}

/** How a list differs from the one that was sent before it. */
export interface Delta<Item> {
  /** Absent if it is as it was. */
  order?: string[];
  changed: Item[];
}

const byId = <Item extends Identified>(items: readonly Item[]) => new Map(items.map((item) => [item.id, item]));

/** Without `before`, the delta replaces whatever it is applied to. */
export function deltaBetween<Item extends Identified>(
  before: readonly Item[] | undefined,
  after: readonly Item[],
): Delta<Item> {
  const sent = byId(before ?? []);
  const changed = after.filter((item) => sent.get(item.id) !== item);
  const sameOrder = before?.length === after.length && after.every((item, at) => item.id === before[at]?.id);
  return sameOrder ? { changed } : { changed, order: after.map(({ id }) => id) };
}

/** Unchanged items, and an unchanged list, keep their identity. */
export function applyDelta<Item extends Identified>(before: readonly Item[], delta: Delta<Item>): readonly Item[] {
  if (!delta.order && delta.changed.length === 0) return before;
  const items = byId([...before, ...delta.changed]);
  return (delta.order ?? before.map(({ id }) => id)).map((id) => items.get(id)!);
}
