import { Braces, Brackets, Hash, ToggleLeft, Type, type LucideIcon } from "lucide-react";
import { EMPTY_MAP, isList, type Value } from "../../fields/value.ts";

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

export const kindOf = (value: Value): Kind =>
  KINDS.find(({ initial }) => typeof initial === typeof value && isList(initial) === isList(value)) ?? KINDS[0];
