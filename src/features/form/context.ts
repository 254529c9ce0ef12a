import { type ComponentType, createContext, use } from "react";
import type { ValuePath } from "../../core/diagnostic.ts";
import type { FormNode } from "../../fields/nodes.ts";
import type { Value } from "../../fields/value.ts";
import type { View } from "./rows.ts";

/** Says what a value does to the output. `onApplied` follows an edit that it makes. */
export type EffectView = ComponentType<{ path: ValuePath; onApplied: () => void }>;

/** What rows can ask of the form. It stays the same object while the user types. */
export interface FormActions {
  /** Undefined removes the value. */
  set: (path: ValuePath, value: Value | undefined) => void;
  /** Like `set`, but calls in a row are one undo step. */
  type: (path: ValuePath, value: Value) => void;
  reset: (path: ValuePath) => void;
  /** The value as the active layer leaves it. */
  read: (path: ValuePath) => Value | undefined;
  duplicate: (path: ValuePath, key: string) => void;
  rename: (path: ValuePath, key: string) => void;
  /** Swaps a list's item with the next. */
  swap: (list: ValuePath, index: number) => void;
  setView: (row: Pick<FormNode, "name">, view: View | undefined) => void;
  /** Asks for a new key in this map, or stops asking. */
  askForKey: (map: Pick<FormNode, "name"> | undefined) => void;
  /** Moves to the row of a path, or of the nearest parent that has one. */
  focus: (path: ValuePath) => void;
  Effect: EffectView;
}

export const FormContext = createContext<FormActions | undefined>(undefined);

export function useFormActions(): FormActions {
  const actions = use(FormContext);
  if (!actions) throw new Error("A row is outside its form");
  return actions;
}
