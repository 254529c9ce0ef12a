import { listed } from "../../core/wording.ts";
import type { ValueSource } from "../../engine/explanation.ts";
import type { FieldPath } from "../object.ts";
import type { Resource } from "../resource.ts";
import type { Finding, Severity } from "./finding.ts";

/** A finding that the output alone may not settle. */
export interface Suspicion extends Finding {
  /** Where the field is a text of many lines: the one at fault. */
  line?: number;
  /** It stands only if a value behind its line passes this. Those that do are to blame. */
  isCausedBy?: (value: ValueSource) => boolean;
  /** If a value behind its line passes `test`, it is meant to be so, and this is said in its place. */
  excuse?: { test: (value: ValueSource) => boolean; finding: Finding };
  /** The chart's author is trusted with it, so it stands only if a value of the user's is behind its line. */
  needsEdit?: boolean;
}

const finder =
  (severity: Severity) =>
  (rule: string, resource: Resource, path: FieldPath, message: string, rest?: Partial<Suspicion>): Suspicion => ({
    severity,
    rule,
    resource,
    path,
    message,
    ...rest,
  });

export const warning = finder("warning");
export const advice = finder("advice");

/** The first few, and how many more. */
export function someOf(items: Iterable<string>): string {
  const all = [...new Set(items)];
  return listed(all.length > 5 ? [...all.slice(0, 4), `${all.length - 4} more`] : all);
}

/** By convention, it goes into the name of every resource. */
export const namesRelease = ({ path }: ValueSource): boolean => /^(?:full)?nameOverride$/.test(String(path.at(-1)));
