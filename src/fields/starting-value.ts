import { childShape, type Shape, type ValueType } from "./shape.ts";
import { isBlank, isList, isMap, sizeOf, type Value } from "./value.ts";

/** A shape may require itself. */
const MAX_REQUIRED_LEVELS = 3;

/** What a value can be, null aside. Empty if that is not known. */
export function typesOf(shape: Shape | undefined): ValueType[] {
  if (shape?.types) return shape.types.filter((type) => type !== "null");
  return shape?.properties ? ["map"] : shape?.items && !shape.others ? ["list"] : [];
}

/** What a new value of this shape starts as, with the keys that it requires. Undefined if the shape does not say. */
export function startingValue(shape: Shape | undefined, levels = MAX_REQUIRED_LEVELS): Value | undefined {
  const choice = shape?.choices?.find((each) => !isBlank(each));
  if (!shape || choice !== undefined) return choice;
  const type = typesOf(shape)[0];
  if (type === "integer" || type === "number")
    return Math.min(Math.max(0, shape.minimum ?? 0), shape.maximum ?? Infinity);
  if (type !== "map") return type === "list" ? [] : type === "boolean" ? false : type && "";
  const required = levels > 0 ? [...(shape.properties ?? [])].filter(([, { isRequired }]) => isRequired) : [];
  return new Map(required.map(([key, part]) => [key, startingValue(part, levels - 1) ?? ""]));
}

/** The same keys and none of the free text. */
function blankLike(value: Value, shape: Shape | undefined): Value {
  if (isMap(value)) return new Map([...value].map(([key, child]) => [key, blankLike(child, childShape(shape, key))]));
  if (isList(value)) return value.slice(0, 1).map((item) => blankLike(item, shape?.items));
  return typeof value === "string" && !shape?.choices ? "" : value;
}

/** A list's next item has the keys that its shape requires, or else those of the item before it. */
export function nextItem(shape: Shape | undefined, previous: Value | undefined): Value | undefined {
  const start = startingValue(shape);
  return previous === undefined || sizeOf(start) > 0 ? start : blankLike(previous, shape);
}
