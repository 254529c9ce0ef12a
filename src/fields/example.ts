import type { FormNode } from "./nodes.ts";
import { readValue } from "./read.ts";
import { allowsType, typeOfValue } from "./value-type.ts";
import { isBlank, isCollection, valueAt, type Value } from "./value.ts";

type Subject = Pick<FormNode, "path" | "field" | "shape" | "chartDefault">;

const isHollow = (value: Value): boolean =>
  isCollection(value) ? [...value.values()].every(isHollow) : isBlank(value);

function fits(value: Value, { shape, chartDefault = null }: Subject): boolean {
  if (shape?.types) return allowsType(shape.types, typeOfValue(value));
  if (chartDefault === null) return true;
  return isCollection(chartDefault) ? typeOfValue(value) === typeOfValue(chartDefault) : !isCollection(value);
}

/** What to set for a field's commented-out example. Undefined if that does not parse, is empty or does not fit. */
export function exampleValue(node: Subject): Value | undefined {
  const example = node.field?.help.example;
  const whole = example ? readValue(example).value : undefined;
  // The comment may repeat the key, and the keys above it. The longest repetition counts.
  const value = [...node.path.map((_, start) => valueAt(whole, node.path.slice(start))), whole].find(
    (found) => found !== undefined,
  );
  return value !== undefined && !isHollow(value) && fits(value, node) ? value : undefined;
}
