import type { ValuePath } from "../core/diagnostic.ts";

/** Whether the current render reads a value. Undefined until that is known. */
export function useActivity(_enabled: boolean): ((path: ValuePath) => boolean) | undefined {
  return undefined;
}
