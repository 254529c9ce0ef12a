import { childShape, type Shape } from "./shape.ts";

// Two shapes that refer to themselves can make as many pairs as the product of their sizes.
const MAX_STEPS = 200_000;
const MAX_DEPTH = 64;

/** Each fact from the first shape that has it, without looking below them. */
export function firstFacts(...shapes: readonly (Shape | undefined)[]): Shape {
  const facts: Record<string, unknown> = {};
  for (const shape of shapes) {
    for (const name in shape) {
      const fact = shape[name as keyof Shape];
      if (fact !== undefined) facts[name] ??= fact;
    }
  }
  return facts;
}

/** At every depth, each fact comes from `preferred` if it has it. Past the limits, `preferred` stands alone. */
export function mergeShapes(preferred: Shape | undefined, other: Shape | undefined): Shape {
  const done = new Map<Shape, Map<Shape, Shape>>();
  let steps = 0;

  function merge(a: Shape | undefined, b: Shape | undefined, depth: number): Shape | undefined {
    steps++;
    if (!a || !b || a === b) return a ?? b;
    const known = done.get(a)?.get(b);
    if (known || steps > MAX_STEPS || depth > MAX_DEPTH) return known ?? a;

    const shape = firstFacts(a, b);
    done.set(a, (done.get(a) ?? new Map<Shape, Shape>()).set(b, shape));
    if (shape.properties) {
      const properties = new Map<string, Shape>();
      for (const key of new Set([...(a.properties?.keys() ?? []), ...(b.properties?.keys() ?? [])]))
        properties.set(key, merge(childShape(a, key), childShape(b, key), depth + 1) ?? {});
      shape.properties = properties;
    }
    if (shape.others) shape.others = merge(a.others, b.others, depth + 1);
    if (shape.items) shape.items = merge(a.items, b.items, depth + 1);
    return shape;
  }
  return merge(preferred, other, 0) ?? {};
}
