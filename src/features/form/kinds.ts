import { Braces, Brackets, Hash, ToggleLeft, Type, type LucideIcon } from "lucide-react";
import { EMPTY_MAP, isList, isMap, type Value } from "../../fields/value.ts";

export interface Kind {
  label: string;
  icon: LucideIcon;
  initial: Value;
}

/** What a new value can be. */
export const KINDS = [
  { label: "Text", icon: Type, initial: "" },
  { label: "Number", icon: Hash, initial: 0 },
  { label: "Switch", icon: ToggleLeft, initial: false },
  { label: "List", icon: Brackets, initial: [] },
  { label: "Map", icon: Braces, initial: EMPTY_MAP },
] as const satisfies readonly Kind[];

/** A value with the same keys and none of the text: the start of a list's next item. */
export function blankLike(value: Value): Value {
  if (isMap(value)) return new Map([...value].map(([key, child]) => [key, blankLike(child)]));
  if (isList(value)) return value.slice(0, 1).map(blankLike);
  return typeof value === "string" ? "" : value;
}
