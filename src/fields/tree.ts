import type { ValuePath } from "../core/diagnostic.ts";
import type { ChartDescription, HelmVersion } from "../engine/dialect.ts";
import { helpByPath } from "./comments.ts";
import { firstHelp, NO_HELP, type Help } from "./help.ts";
import { merge } from "./merge.ts";
import { pathName } from "./path.ts";
import { readValuesFile } from "./read.ts";
import { childOf, EMPTY_MAP, isMap, valueAt, withValueAt, type Value } from "./value.ts";

/** What the chart says about one value, apart from its default. */
export interface Field {
  help: Help;
  /** Set on the top of a subchart's values, and on the values that a chart shares with its subcharts. */
  scope?: "subchart" | "global";
}

/** It survives `structuredClone`. */
export interface FieldTree {
  /** The defaults of the chart and its subcharts, in the order of their files. */
  defaults: Value;
  /** By dotted path. */
  fields: ReadonlyMap<string, Field>;
}

const GLOBAL = "global";

/** Like `merge`, but the keys of `upper` come first. */
function underlay(upper: Value | undefined, lower: Value): Value {
  if (!isMap(upper) || !isMap(lower)) return merge(lower, upper) ?? null;
  const merged = new Map(upper);
  lower.forEach((value, key) => merged.set(key, underlay(upper.get(key), value)));
  return merged;
}

/** What is left of `values` once the keys in `shadow` are taken away. */
function unshadowed(values: Value | undefined, shadow: Value | undefined): Value | undefined {
  if (shadow === undefined) return values;
  if (!isMap(values) || !isMap(shadow)) return undefined;
  const rest = new Map<string, Value>();
  values.forEach((value, key) => {
    const kept = unshadowed(value, shadow.get(key));
    if (kept !== undefined) rest.set(key, kept);
  });
  return rest.size > 0 ? rest : undefined;
}

/** A file that Helm rejects adds nothing here: the render reports it. */
export function buildFieldTree(description: ChartDescription, helmVersion?: HelmVersion): FieldTree {
  let defaults: Value | undefined = EMPTY_MAP;
  const fields = new Map<string, Field>();
  const mark = (name: string, scope: Field["scope"]) => fields.set(name, { help: NO_HELP, ...fields.get(name), scope });

  for (const { prefix, text } of description.defaults) {
    const { value } = readValuesFile(text, helmVersion);
    let own: Value = value ?? EMPTY_MAP;
    // A parent's global beats its subchart's, even the user's, so only the parent's is offered.
    for (let depth = 0; depth < prefix.length; depth++) {
      const shadow = valueAt(defaults, [...prefix.slice(0, depth), GLOBAL]);
      own = withValueAt(own, [GLOBAL], unshadowed(childOf(own, GLOBAL), shadow)) ?? own;
    }
    defaults = withValueAt(defaults, prefix, underlay(valueAt(defaults, prefix) ?? undefined, own));

    if (value) {
      helpByPath(text, pathName(prefix)).forEach((help, name) => {
        const known = fields.get(name);
        fields.set(name, { ...known, help: known ? firstHelp(known.help, help) : help });
      });
    }
    if (prefix.length > 0) mark(pathName(prefix), "subchart");
    mark(pathName([...prefix, GLOBAL]), "global");
  }
  return { defaults: defaults ?? EMPTY_MAP, fields };
}

/** The tree with a field for a value that no file declares, unless a default of another kind is in its way. */
export function withUndeclared(tree: FieldTree, path: ValuePath): FieldTree {
  const isFree = path.every((key, depth) => {
    const parent = valueAt(tree.defaults, path.slice(0, depth)) ?? EMPTY_MAP;
    return typeof key === "string" && isMap(parent);
  });
  if (!isFree || valueAt(tree.defaults, path) !== undefined) return tree;
  return { ...tree, defaults: withValueAt(tree.defaults, path, null) ?? tree.defaults };
}
