import { ChevronDown, ChevronUp } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { counted } from "../../core/wording.ts";
import { useFrameLater } from "../../ui/later.ts";
import styles from "./Diff.module.css";

const TAKES_LETTERS = "input, textarea, select, [role=textbox], [role=menu], [role=listbox], [role=dialog]";
const UP = <ChevronUp />;
const DOWN = <ChevronDown />;

/** `step` counts from 0, and is -1 before the first. Stepping past either end comes round to the other. */
export function Stepper({ step, count, onStep }: { step: number; count: number; onStep: (step: number) => void }) {
  const move = (by: number) => count > 0 && onStep((Math.max(step, by < 0 ? 0 : -1) + by + count) % count);
  const onKeyDown = useEffectEvent(({ key, target, ctrlKey, metaKey, altKey, defaultPrevented }: KeyboardEvent) => {
    const by = { j: 1, k: -1 }[key];
    if (!by || ctrlKey || metaKey || altKey || defaultPrevented) return;
    if (!(target instanceof Element && target.closest(TAKES_LETTERS))) move(by);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
  if (!useFrameLater(count > 0) || count === 0) return null;
  return (
    <div className={styles.stepper}>
      <output aria-label="Position">{step < 0 ? counted(count, "change") : `${step + 1} of ${count}`}</output>
      <button type="button" aria-label="Next change" title="Next change" aria-keyshortcuts="J" onClick={() => move(1)}>
        {DOWN}
        <kbd>J</kbd>
      </button>
      <button
        type="button"
        aria-label="Previous change"
        title="Previous change"
        aria-keyshortcuts="K"
        onClick={() => move(-1)}
      >
        {UP}
        <kbd>K</kbd>
      </button>
    </div>
  );
}
