import { exceeded } from "../../../core/budget.ts";
import { failure } from "../../../core/diagnostic.ts";

/** Limits on a tree of subcharts, in which a chart counts once for each of its aliases. */
export const TREE_LIMITS = { levels: 32, subcharts: 2000, templates: 50_000 } as const;

export function checkTreeSize(unit: keyof typeof TREE_LIMITS, count: number, file: string): void {
  if (count <= TREE_LIMITS[unit]) return;
  const { message } = exceeded("the tree of subcharts and their aliases", TREE_LIMITS[unit], unit);
  throw failure("limit", message, { location: { file } });
}
