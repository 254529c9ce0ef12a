import type { FunctionTable, TemplateFunction } from "../gotemplate/function.ts";

/** Adds `mustFirst` beside `first`. One panics where the other returns an error, and a template fails either way. */
export function withMustTwins(functions: FunctionTable): FunctionTable {
  const table: Record<string, TemplateFunction> = { ...functions };
  for (const name in functions) table[`must${name[0]!.toUpperCase()}${name.slice(1)}`] = functions[name]!;
  return table;
}
