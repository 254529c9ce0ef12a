import { refusedCharacters } from "../../fields/characters.ts";
import type { FormNode } from "../../fields/nodes.ts";
import { rangeInWords } from "../../fields/shape.ts";
import { isSecret } from "./secrets.ts";

const MOST_NAMED = 5;

/** The numbers that a value may be, in words. */
export const boundsOf = ({ shape }: FormNode): string | undefined => rangeInWords(shape?.minimum, shape?.maximum);

/** Says so if the user's value is outside its shape's bounds, which Helm checks only where a schema sets them. */
export function breachOf(node: FormNode): string | undefined {
  const { value, shape, edited } = node;
  if (!shape || !edited) return undefined;
  const isOutside = (size: number, low = -Infinity, high = Infinity) => size < low || size > high;
  if (typeof value === "number" && isOutside(value, shape.minimum, shape.maximum))
    return `Should be ${boundsOf(node)}.`;
  if (typeof value === "string" && isOutside(Array.from(value).length, shape.minLength, shape.maxLength))
    return `Should be ${rangeInWords(shape.minLength, shape.maxLength)} characters long.`;
  const refused = typeof value === "string" ? refusedCharacters(value, shape) : [];
  if (refused.length === 0) return undefined;
  // The characters of a credential would give it away.
  const named = isSecret(node, value)
    ? "some of these characters"
    : refused
        .slice(0, MOST_NAMED)
        .map((each) => `“${each}”`)
        .join(", ");
  return `Should not have ${named}.`;
}
