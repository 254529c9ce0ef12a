import { childOf, isMap, sameValue, type Value, type ValueMap } from "./value.ts";

/** A value of a file that is not a map with entries. Lists count as one, since Helm replaces them whole. */
export interface Leaf {
  path: readonly string[];
  value: Value;
  /** It would be the same without this file. */
  isRepeat: boolean;
}

/** `inherited` is what lies below the file, once for each stack that has it. */
export function leavesOf(own: ValueMap, inherited: readonly (Value | undefined)[]): Leaf[] {
  const leaves: Leaf[] = [];
  const walk = (map: ValueMap, lower: readonly (Value | undefined)[], parent: readonly string[]) =>
    map.forEach((value, key) => {
      const path = [...parent, key];
      const below = lower.map((each) => childOf(each, key));
      if (isMap(value) && value.size > 0) return walk(value, below, path);
      // An empty map adds nothing to a map.
      leaves.push({
        path,
        value,
        isRepeat: below.every((each) => (isMap(value) ? isMap(each) : sameValue(each, value))),
      });
    });
  walk(own, inherited, []);
  return leaves;
}
