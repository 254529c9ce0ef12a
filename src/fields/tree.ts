import type { ChartDescription } from "../engine/dialect.ts";

export interface FieldTree {
  fields: readonly string[];
}

export function buildFieldTree(description: ChartDescription): FieldTree {
  return { fields: description.defaults.map(({ file }) => file) };
}
