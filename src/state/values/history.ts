import { applySplice, spliceBetween, type Splice } from "../../fields/splice.ts";

/** One undoable change, kept as the splice that takes it back. */
export interface Step {
  fileId: number;
  revert: Splice;
}

const MAX_STEPS = 1000;
const MAX_CHARACTERS = 8_000_000;

/** The step that leads from `current` back to `previous`. */
export const stepBack = (fileId: number, current: string, previous: string): Step => ({
  fileId,
  // A slice would keep its whole source text alive; a clone does not.
  revert: structuredClone(spliceBetween(current, previous)),
});

export const textBefore = (step: Step, current: string): string => applySplice(current, step.revert);

/** Adds a step, and forgets the oldest ones that no longer fit. The newest always stays. */
export function pushStep(steps: readonly Step[], step: Step): Step[] {
  const kept = [...steps.slice(1 - MAX_STEPS), step];
  let size = kept.reduce((sum, { revert }) => sum + revert.text.length, 0);
  while (size > MAX_CHARACTERS && kept.length > 1) size -= kept.shift()?.revert.text.length ?? 0;
  return kept;
}
