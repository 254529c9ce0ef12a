import type { ValuePath } from "../../core/diagnostic.ts";
import type { Comparison, Group, Meaning, Shape, Visibility } from "../shape.ts";
import { childOf, isMap, type Value } from "../value.ts";
import { MAX_DEPTH } from "./facts.ts";
import { isScalar, listIn, numberIn, textIn } from "./loose.ts";

// What Kubeapps adds to a JSON Schema.

const RENDERED = new Map<string | undefined, Meaning>([
  ["textArea", "long-text"],
  ["password", "credential"],
]);

function comparisonOf(condition: Value, prefix: ValuePath): Comparison | undefined {
  const path = typeof condition === "string" ? condition : textIn(condition, "path");
  const equals = childOf(condition, "value") ?? true;
  if (!path || !isScalar(equals)) return undefined;
  return { path: [...prefix, ...path.split(path.includes("/") ? "/" : ".")], equals, isNegated: false };
}

/** A condition on the event, install or upgrade, hides nothing: a values file serves both. */
function unlessHidden(hidden: Value, prefix: ValuePath): Visibility | undefined {
  const listed = listIn(hidden, "conditions");
  const conditions = (listed.length > 0 ? listed : [hidden]).map((condition) => comparisonOf(condition, prefix));
  const known = conditions.filter((condition) => condition !== undefined);
  const opposites = known.map((condition) => ({ ...condition, isNegated: true }));
  const operator = textIn(hidden, "operator");
  if (operator === "or") return known.length > 0 ? [opposites] : undefined;
  if (known.length < conditions.length) return undefined;
  return (operator === "nor" ? known : opposites).map((condition) => [condition]);
}

export function kubeappsFacts(schema: Value, prefix: ValuePath): Shape {
  const render = textIn(schema, "render");
  const hidden = childOf(schema, "hidden");
  return {
    meaning: RENDERED.get(render),
    visibleIf: hidden ? unlessHidden(hidden, prefix) : undefined,
    slider:
      render === "slider"
        ? {
            minimum: numberIn(schema, "sliderMin") ?? 1,
            maximum: numberIn(schema, "sliderMax") ?? 1000,
            step: numberIn(schema, "sliderStep") || 1,
            unit: textIn(schema, "sliderUnit") ?? "",
          }
        : undefined,
  };
}

/** The values marked `form`, under the title of the outermost marked map that holds them. */
export function kubeappsGroups(root: Value): Group[] {
  const groups = new Map<string, ValuePath[]>();
  function collect(parent: Value, parentPath: ValuePath, title: string | undefined): void {
    const properties = childOf(parent, "properties");
    if (!isMap(properties) || parentPath.length > MAX_DEPTH) return;
    properties.forEach((schema, key) => {
      const path = [...parentPath, key];
      const isMarked = Boolean(childOf(schema, "form"));
      const group = title ?? "General";
      if (childOf(schema, "properties"))
        collect(schema, path, title ?? (isMarked ? (textIn(schema, "title") ?? key) : undefined));
      else if (isMarked && !groups.get(group)?.push(path)) groups.set(group, [path]);
    });
  }
  collect(root, [], undefined);
  return Array.from(groups, ([title, paths]) => ({ title, paths }));
}
