import type { Diagnostic } from "../../core/diagnostic.ts";
import { nodesAlong, type FormNode } from "../../fields/nodes.ts";

export interface Problems {
  /** By the name of the value to blame or, if that does not exist, of its nearest parent. */
  at: Map<string, Diagnostic[]>;
  /** The names of the sections above those. */
  above: Set<string>;
}

export function placeProblems(root: FormNode, diagnostics: readonly Diagnostic[]): Problems {
  const problems: Problems = { at: new Map(), above: new Set() };
  for (const diagnostic of diagnostics) {
    const names = nodesAlong(root, diagnostic.valuePath ?? []).map(({ name }) => name);
    const name = names.pop();
    if (name !== undefined) problems.at.set(name, [...(problems.at.get(name) ?? []), diagnostic]);
    for (const section of names) problems.above.add(section);
  }
  return problems;
}
