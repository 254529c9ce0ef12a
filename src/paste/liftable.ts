import type { ValuePath } from "../core/diagnostic.ts";
import { childOf, isCollection, isList, type Value, valueAt, type ValueMap } from "../fields/value.ts";
import { withoutClusterFields } from "./cluster-fields.ts";
import { authoredAmong } from "./cluster-objects.ts";

/** A field that can become a value. Its path starts with the key of its resource. */
export interface Liftable {
  path: ValuePath;
  value: Value;
  /** An image, a count of replicas or a container's resources. */
  isUsual: boolean;
}

/** Helm drops a null from its values, and rounds a very large integer. */
function survivesAsValue(value: Value): boolean {
  if (isCollection(value)) return [...value.values()].every(survivesAsValue);
  return value !== null && !(typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER);
}

export const isInContainer = (field: ValuePath): boolean =>
  typeof field.at(-2) === "number" && /^(?:initC|c)ontainers$/.test(String(field.at(-3)));

function isUsual(resource: Value, field: ValuePath, value: Value): boolean {
  const isInSpec = field.length === 2 && field[0] === "spec";
  const runsImage = isInContainer(field) || (isInSpec && valueAt(resource, ["spec", "image"]) !== undefined);
  const key = field.at(-1);
  if (key === "replicas") return isInSpec && (typeof value === "number" || value === null);
  return runsImage && (key === "resources" || (key === "image" && typeof value === "string"));
}

/** The namespace of all resources that name one, if that is the same. */
export function sharedNamespace(resources: ValueMap): string | undefined {
  const named = Array.from(authoredAmong(resources).values(), (each) => valueAt(each, ["metadata", "namespace"]));
  const [only, ...others] = new Set(named.filter((each) => typeof each === "string"));
  return others.length === 0 ? only : undefined;
}

/** In the order of the text, parents first. */
export function liftableIn(resources: ValueMap): Liftable[] {
  const found: Liftable[] = [];
  for (const [key, printed] of authoredAmong(resources)) {
    if (childOf(printed, "kind") === "CustomResourceDefinition") continue;
    const resource = withoutClusterFields(printed);
    const visit = (value: Value, field: ValuePath): void => {
      const isHead =
        field.length === 0 || (field.length === 1 && /^(?:apiVersion|kind|metadata|spec)$/.test(String(field[0])));
      const usual = isUsual(resource, field, value);
      // An empty count of replicas prints as nothing again.
      if (!isHead && (survivesAsValue(value) || (usual && field.at(-1) === "replicas")))
        found.push({ path: [key, ...field], value, isUsual: usual });
      if (isList(value)) value.forEach((item, index) => visit(item, [...field, index]));
      else if (isCollection(value)) value.forEach((child, name) => visit(child, [...field, name]));
    };
    visit(resource, []);
  }
  return found;
}
