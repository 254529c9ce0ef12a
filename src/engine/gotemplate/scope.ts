import { spend } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";

/** The slots that hold `$` and, outside any `with` or `range`, the dot. */
export const ROOT_SLOT = 0;
export const DOT_SLOT = 1;

/** The variables in scope at some point of a template, the latest first. The dot is the one named ".". */
export interface Scope {
  readonly name: ByteString;
  readonly slot: number;
  readonly outer: Scope | undefined;
}

export const DOT = ".";

export const TOP_SCOPE: Scope = { name: DOT, slot: DOT_SLOT, outer: { name: "$", slot: ROOT_SLOT, outer: undefined } };

export function slotIn(innermost: Scope, name: ByteString): number | undefined {
  let scope: Scope | undefined = innermost;
  let passed = 0;
  for (; scope && scope.name !== name; scope = scope.outer) passed++;
  if (passed > 16) spend(passed >> 3);
  return scope?.slot;
}
