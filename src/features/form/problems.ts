import { nodesAlong, type FormNode } from "../../fields/nodes.ts";
import type { Problem } from "../../state/output/problems.ts";

export interface Problems {
  /** By the name of the value to blame or, if that does not exist, of its nearest parent. */
  at: Map<string, Problem[]>;
  /** The names of the sections above those, each with the worst that it holds. */
  above: Map<string, Problem["severity"]>;
}

export function placeProblems(root: FormNode, diagnostics: readonly Problem[]): Problems {
  const problems: Problems = { at: new Map(), above: new Map() };
  for (const diagnostic of diagnostics) {
    const names = nodesAlong(root, diagnostic.valuePath ?? []).map(({ name }) => name);
    const name = names.pop();
    if (name !== undefined) problems.at.set(name, [...(problems.at.get(name) ?? []), diagnostic]);
    for (const section of names)
      if (problems.above.get(section) !== "error") problems.above.set(section, diagnostic.severity);
  }
  return problems;
}
