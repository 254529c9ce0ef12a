import type { KeyboardEvent } from "react";
import { useLayers } from "../../state/values/layers.ts";

/** Down is 1 and up is -1. */
export const arrowStep = ({ key }: KeyboardEvent): 1 | -1 | 0 => (key === "ArrowDown" ? 1 : key === "ArrowUp" ? -1 : 0);

/** For a prompt: nothing in it is in the file yet, so undo there is the text box's own. */
export function handlePromptKey(event: KeyboardEvent, onCancel: () => void): void {
  if (/^(?:[yz]|Escape)$/i.test(event.key)) event.stopPropagation();
  if (event.key === "Escape") onCancel();
}

/** A text box has an undo history of its own, which must not run beside the file's. */
export function handleUndo(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  const { undo, redo } = useLayers.getState();
  (key === "y" || event.shiftKey ? redo : undo)();
}

/** The browser's own search sees only the rows that are drawn. Escape in a value's control also goes back to ours. */
export function handleFind(event: KeyboardEvent<HTMLElement>): void {
  const { key, ctrlKey, metaKey, target, currentTarget } = event;
  const isLeaving =
    key === "Escape" && (target as Element).matches("[name]:not(textarea, [aria-expanded=true][aria-haspopup])");
  if (event.defaultPrevented || !(isLeaving || (key === "f" && (ctrlKey || metaKey)))) return;
  event.preventDefault();
  const search = currentTarget.querySelector<HTMLInputElement>("[type=search]");
  search?.focus();
  search?.select();
}
