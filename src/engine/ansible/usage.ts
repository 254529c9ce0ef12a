import { visit, withBudget } from "../../core/budget.ts";
import type { ValuePath } from "../../core/diagnostic.ts";
import { memoized } from "../../core/memoized.ts";
import type { Destinations, ValueUse } from "../destinations.ts";
import type { RenderOptions } from "../dialect.ts";
import { asFailure } from "../failure.ts";
import { slipsBetween } from "../helm/usage/spelling.ts";
import type { Source } from "../jinja/host.ts";
import { SyntaxFault } from "../jinja/syntax/tree.ts";
import type { UnusedKey } from "../usage.ts";
import { BUILT_IN_VARIABLES } from "./host.ts";
import { childrenOf, isTemplate, nodeAt, type YamlNode } from "./pyyaml/node.ts";
import { foldersFor, type Role, templateIn } from "./role.ts";
import { type Skeleton, skeletonOf } from "./skeleton.ts";
import { listUses, type VariableUse } from "./uses.ts";
import { type Definition, definitionsIn, stackOf, type Variables } from "./variables.ts";

/** Undefined where the job ends in a `Failure`, at a limit or at a template that does not parse. */
function unlessItFails<T>(job: () => T): T | undefined {
  try {
    return withBudget(job);
  } catch (error) {
    if (!(error instanceof SyntaxFault)) asFailure(error);
    return undefined;
  }
}

function templatedLeaves(definition: Definition, node: YamlNode, path: ValuePath): Source[] {
  visit(path.length);
  if (node.kind !== "scalar")
    return childrenOf(node).flatMap(([key, child]) => templatedLeaves(definition, child, [...path, key]));
  return isTemplate(node) ? [definition.sourceAt(path, node.value)] : [];
}

const leavesIn = (variables: Variables): Source[] =>
  [...variables].flatMap(([name, definition]) => templatedLeaves(definition, definition.node, [name]));

function usesIn(role: Role, variables: Variables): VariableUse {
  return listUses([...role.templates.map((file) => role.template(file)), ...leavesIn(variables)], (name, from) => {
    const found = role.find(name, foldersFor("templates", from.location.file));
    return found && templateIn(found);
  });
}

function follow(role: Role): Destinations | undefined {
  const { variables } = stackOf(role, {});
  const skeletons = role.templates.flatMap((file) => unlessItFails(() => skeletonOf(role.template(file))) ?? []);
  if (skeletons.length === 0) return undefined;
  const landings: Skeleton["landings"] = new Map(skeletons.flatMap((each) => [...each.landings]));
  const convert = (use: VariableUse, node: YamlNode | undefined, depth: number): ValueUse => {
    visit(depth);
    const below = (key: string | null) =>
      depth === 0 ? variables.get(key!)?.node : node && (key === null ? childrenOf(node)[0]?.[1] : nodeAt(node, [key]));
    const children = [...use.children].filter(
      ([key]) => depth > 0 || !(key === "vars" || BUILT_IN_VARIABLES.has(key!)),
    );
    // A list that is only looped over has items all the same.
    if (use.isLooped && children.length === 0) children.push([null, { ...use, isLooped: false, prints: [] }]);
    return {
      destinations: [...new Set(use.prints)].flatMap((print) => landings.get(print) ?? []),
      isDeclared: depth === 0 || node !== undefined,
      isTested: use.isTested,
      isKeyed: use.isKeyed,
      comparedWith: use.comparedWith,
      contains: use.contains,
      fallback: use.fallback,
      children: new Map(children.map(([key, child]) => [key, convert(child, below(key), depth + 1)])),
    };
  };
  return {
    values: convert(usesIn(role, variables), undefined, 0),
    missing: [],
    resources: skeletons.flatMap(({ resources }) => resources),
    switches: [],
    definitions: [],
  };
}

export const destinationsOf = memoized((role: Role) => unlessItFails(() => follow(role)));

const wordsIn = memoized(
  ({ files }: Role) => new Set([...files.values()].flatMap(({ text }) => text.match(/\w+/g) ?? [])),
);

/** Names can be put together, and then any variable may be read. */
const COMPUTES_NAMES = /["'.]vars["']|\bvars *[[.]/;

/** The role's tasks count too. */
export function mayRead(role: Role, options: RenderOptions, name: string): boolean {
  if (wordsIn(role).has(name)) return true;
  const leaves = unlessItFails(() => leavesIn(stackOf(role, options).variables)) ?? [];
  return (
    [...role.files.values(), ...leaves].some(({ text }) => COMPUTES_NAMES.test(text)) ||
    leaves.some(({ text }) => text.includes(name))
  );
}

/** A file of variables often serves several roles, so only a near miss of this role's variables is a mistake. */
export function misspeltVariables(role: Role, options: RenderOptions): UnusedKey[] {
  const find = () => {
    const known = [...(destinationsOf(role)?.values.children.keys() ?? [])].filter((name) => name !== null);
    return stackOf(role, options).layers.flatMap((layer) =>
      [...definitionsIn(layer)].flatMap(([name, definition]): UnusedKey[] => {
        if (wordsIn(role).has(name)) return [];
        const [meant, ...rivals] = known.filter((each) => slipsBetween(name, each) <= 1).map((each) => [each]);
        if (!meant || mayRead(role, options, name)) return [];
        const fix = { reason: "typo", path: meant, rivals } as const;
        return [{ path: [name], location: definition.locate([name]), reason: "unknown", fix }];
      }),
    );
  };
  return unlessItFails(find) ?? [];
}
