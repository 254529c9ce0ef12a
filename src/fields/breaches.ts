import type { Diagnostic } from "../core/diagnostic.ts";
import { memoized } from "../core/memoized.ts";
import { refusedCharacters } from "./characters.ts";
import { isSecret } from "./credentials.ts";
import type { FormNode } from "./nodes.ts";
import { rangeInWords } from "./shape.ts";

const MOST_NAMED = 5;

const isOutside = (size: number, least = -Infinity, most = Infinity) => size < least || size > most;

/** The end of a sentence about the value. */
function breachOf(node: FormNode): string | undefined {
  const { value, shape = {} } = node;
  const { minimum, maximum, minLength, maxLength } = shape;
  if (typeof value === "number" && isOutside(value, minimum, maximum))
    return `should be ${rangeInWords(minimum, maximum)}`;
  if (typeof value !== "string") return undefined;
  if (isOutside(Array.from(value).length, minLength, maxLength))
    return `should be ${rangeInWords(minLength, maxLength)} characters long`;
  const refused = refusedCharacters(value, shape).slice(0, MOST_NAMED);
  if (refused.length === 0) return undefined;
  // The characters of a credential would give it away.
  if (isSecret(node, value)) return "has characters that the chart does not allow";
  return `should not have ${refused.map((each) => `“${each}”`).join(", ")}`;
}

/** A warning for each changed value that is outside its shape's bounds. Helm checks only those of a schema. */
export const breachesIn = memoized((node: FormNode): Diagnostic[] => {
  if (node.changes === 0 || !node.shape) return [];
  const breach = breachOf(node);
  if (!breach) return node.children.flatMap(breachesIn);
  return [{ severity: "warning", code: "values", message: `${node.name} ${breach}.`, valuePath: node.path }];
});
