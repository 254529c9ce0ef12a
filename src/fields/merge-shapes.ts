import { childShape, type Shape } from "./shape.ts";

// Two shapes that refer to themselves can make as many pairs as the product of their sizes.
const MAX_STEPS = 200_000;
const MAX_DEPTH = 64;

type Combine = (first: Shape, second: Shape) => Shape;

/**
 * Walks two shapes together. `combine` gives a new object with what holds at one place, and the parts below are
 * filled in here. Past the limits, `first` stands alone.
 */
export function combineShapes(first: Shape | undefined, second: Shape | undefined, combine: Combine): Shape {
  const done = new Map<Shape, Map<Shape, Shape>>();
  let steps = 0;

  function walk(a: Shape | undefined, b: Shape | undefined, depth: number): Shape | undefined {
    steps++;
    if (!a || !b || a === b) return a ?? b;
    const known = done.get(a)?.get(b);
    if (known || steps > MAX_STEPS || depth > MAX_DEPTH) return known ?? a;

    const shape = combine(a, b);
    done.set(a, (done.get(a) ?? new Map<Shape, Shape>()).set(b, shape));
    if (a.properties || b.properties) {
      const properties = new Map<string, Shape>();
      for (const key of new Set([...(a.properties?.keys() ?? []), ...(b.properties?.keys() ?? [])]))
        properties.set(key, walk(childShape(a, key), childShape(b, key), depth + 1) ?? {});
      shape.properties = properties;
    }
    if (a.others || b.others) shape.others = walk(a.others, b.others, depth + 1);
    if (a.items || b.items) shape.items = walk(a.items, b.items, depth + 1);
    return shape;
  }
  return walk(first, second, 0) ?? {};
}

export const withoutUndefined = (shape: Shape): Shape =>
  Object.fromEntries(Object.entries(shape).filter(([, fact]) => fact !== undefined));

/** At every depth, each fact comes from `preferred` if it has it. Neither shape is changed. */
export const mergeShapes = (preferred: Shape | undefined, other: Shape | undefined): Shape =>
  combineShapes(preferred, other, (a, b) => ({ ...b, ...withoutUndefined(a) }));
