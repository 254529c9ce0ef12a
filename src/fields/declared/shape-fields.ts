import { NO_HELP } from "../help.ts";
import { childName } from "../path.ts";
import { childShape, type Shape } from "../shape.ts";
import type { Field } from "../tree.ts";
import { childOf, isCollection, isMap, type Value } from "../value.ts";

/** A schema may hold all of a Kubernetes type. The rest of it is offered as its keys are added. */
const MAX_UNSET_LEVELS = 2;
const MAX_UNSET_FIELDS = 5000;

interface Place {
  name: string;
  shape: Shape | undefined;
  value: Value | undefined;
  /** How many of the keys that lead here have no default. */
  unsetLevels: number;
  isInGlobal: boolean;
}

/** Adds to `fields` the values that have a shape and no default, and the shapes' words where no comment has any. */
export function addShapeFields(fields: Map<string, Field>, root: Shape, defaults: Value): void {
  // A parent's globals beat its subchart's, so no field is added there.
  const isSubchartGlobal = (name: string) => name !== "global" && fields.get(name)?.scope === "global";
  let room = MAX_UNSET_FIELDS;
  const queue: Place[] = [{ name: "", shape: root, value: defaults, unsetLevels: 0, isInGlobal: false }];
  for (const { name, shape, value, unsetLevels, isInGlobal } of queue) {
    if (!shape) continue;
    const isShared = isInGlobal || isSubchartGlobal(name);
    const field = fields.get(name) ?? { help: NO_HELP };
    const text = field.help.text || (shape.description ?? shape.title ?? "");
    const isOpen =
      isMap(value) || (value === undefined && unsetLevels < MAX_UNSET_LEVELS && (shape.types?.includes("map") ?? true));
    const declared = isOpen && !isShared && room > 0 ? [...(shape.properties?.keys() ?? [])] : [];
    const unsetKeys = declared
      .filter((key) => childOf(value, key) === undefined && !isSubchartGlobal(childName(name, key)))
      .slice(0, room);
    room -= unsetKeys.length;
    if (text !== field.help.text || unsetKeys.length > 0)
      fields.set(name, { ...field, help: { ...field.help, text }, ...(unsetKeys.length > 0 && { unsetKeys }) });

    const enqueue = (key: string | number, child: Value | undefined, levels: number) =>
      queue.push({
        name: childName(name, key),
        shape: childShape(shape, key),
        value: child,
        unsetLevels: levels,
        isInGlobal: isShared,
      });
    if (isCollection(value)) for (const [key, child] of value.entries()) enqueue(key, child, 0);
    for (const key of unsetKeys) enqueue(key, undefined, unsetLevels + 1);
  }
}
