/** Limits on a tree of subcharts, in which a chart counts once for each of its aliases. */
export const TREE_LIMITS = { nesting: 32, subcharts: 2000, templates: 50_000 } as const;
