import type { ValuePath } from "../../core/diagnostic.ts";
import { firstFacts, mergeShapes } from "../merge-shapes.ts";
import type { Shape, ValueType } from "../shape.ts";
import { allowsType, typeOfValue } from "../value-type.ts";
import type { Key, Scalar, Value } from "../value.ts";

/** Nothing is said of values below this depth. */
export const MAX_DEPTH = 24;

const distinct = <T>(items: readonly T[]): T[] => [...new Set(items)];

/** What holds of a value that has both shapes. Like `eitherOf`, it does not look below them. */
export function bothOf(a: Shape, b: Shape): Shape {
  const shared = (own: readonly ValueType[], other: readonly ValueType[]) =>
    own.filter((type) => allowsType(other, type));
  const tighter = (pick: typeof Math.max, x?: number, y?: number) =>
    x === undefined || y === undefined ? undefined : pick(x, y);
  const allowed = b.choices && new Set(b.choices);
  const narrowed = {
    types: a.types && b.types && distinct([...shared(a.types, b.types), ...shared(b.types, a.types)]),
    choices: allowed && a.choices?.filter((choice) => allowed.has(choice)),
    minimum: tighter(Math.max, a.minimum, b.minimum),
    maximum: tighter(Math.min, a.maximum, b.maximum),
    minLength: tighter(Math.max, a.minLength, b.minLength),
    maxLength: tighter(Math.min, a.maxLength, b.maxLength),
  };
  return firstFacts(narrowed, a, b);
}

function everyValueOf({ choices, types }: Shape): readonly Scalar[] | undefined {
  if (choices || !types?.every((type) => type === "null" || type === "boolean")) return choices;
  return types.flatMap((type) => (type === "null" ? [null] : [true, false]));
}

/** What holds of a value that has at least one of the shapes. */
export function eitherOf(shapes: readonly Shape[]): Shape {
  if (shapes.length < 2) return shapes[0] ?? {};
  const widest = (bound: "minimum" | "maximum" | "minLength" | "maxLength", type: ValueType, pick: typeof Math.max) => {
    const bounds = shapes.filter(({ types }) => !types || allowsType(types, type)).map((shape) => shape[bound]);
    return bounds.length > 0 && bounds.every((one) => one !== undefined)
      ? bounds.reduce((x, y) => pick(x, y))
      : undefined;
  };
  const named = distinct(shapes.flatMap((shape) => shape.choices ?? shape.suggestions ?? []));
  const isClosed = named.length > 0 && shapes.every(everyValueOf);
  // The words on one constant among several describe that constant.
  const described = shapes.filter(({ choices }) => choices?.length !== 1);
  return firstFacts({
    types: shapes.every(({ types }) => types) ? distinct(shapes.flatMap(({ types }) => types ?? [])) : undefined,
    choices: isClosed ? distinct(shapes.flatMap((shape) => everyValueOf(shape) ?? [])) : undefined,
    suggestions: isClosed || named.length === 0 ? undefined : named,
    minimum: widest("minimum", "integer", Math.min),
    maximum: widest("maximum", "integer", Math.max),
    minLength: widest("minLength", "string", Math.min),
    maxLength: widest("maxLength", "string", Math.max),
    title: described.find(({ title }) => title)?.title,
    description: described.find(({ description }) => description)?.description,
    meaning: shapes.find(({ meaning }) => meaning)?.meaning,
  });
}

/** Nothing enforces a type in a comment or a question, so the type of the default is allowed too. */
export function admitting(types: readonly ValueType[] | undefined, chartDefault: Value = null): Shape["types"] {
  if (!types || chartDefault === null || chartDefault === "") return types;
  const type = typeOfValue(chartDefault);
  return allowsType(types, type) ? types : [...types, type];
}

export interface PlacedShape {
  path: ValuePath;
  shape: Shape;
}

/** One shape that has each of these in its place. The earlier of two in one place is preferred. */
export function assemble(placed: readonly PlacedShape[], depth = 0): Shape {
  let own: Shape | undefined;
  const below = new Map<Key, PlacedShape[]>();
  for (const entry of placed) {
    const key = entry.path[depth];
    const step = typeof key === "number" ? 0 : key;
    if (step === undefined) own = mergeShapes(own, entry.shape);
    else if (depth < MAX_DEPTH && !below.get(step)?.push(entry)) below.set(step, [entry]);
  }
  const properties = new Map<string, Shape>();
  const parts: Shape = {};
  below.forEach((entries, key) => {
    if (typeof key === "number") parts.items = assemble(entries, depth + 1);
    else parts.properties = properties.set(key, assemble(entries, depth + 1));
  });
  return below.size > 0 ? mergeShapes(own, parts) : (own ?? {});
}
