import { onTestFinished } from "vitest";
import { LIMITS } from "./budget.ts";

/** For the running test, so that a runaway meets the limit in a moment. */
export function lowerStepLimit(steps = 2_000_000): void {
  const usual = LIMITS.steps;
  Object.assign(LIMITS, { steps });
  onTestFinished(() => void Object.assign(LIMITS, { steps: usual }));
}
