import { exceeded, LIMITS } from "../../../core/budget.ts";
import { failure } from "../../../core/diagnostic.ts";

const TREE_LIMITS = { levels: LIMITS.subchartLevels, subcharts: LIMITS.subcharts, templates: LIMITS.templates };

/** A chart counts once for each of its aliases. */
export function checkTreeSize(unit: keyof typeof TREE_LIMITS, count: number, file: string): void {
  if (count <= TREE_LIMITS[unit]) return;
  const { message } = exceeded("the tree of subcharts and their aliases", TREE_LIMITS[unit], unit);
  throw failure("limit", message, { location: { file } });
}
