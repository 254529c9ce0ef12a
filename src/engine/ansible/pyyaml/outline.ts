import { spend, visit } from "../../../core/budget.ts";
import { sorted } from "../../jinja/comparing.ts";
import { PythonError } from "../../jinja/errors.ts";
import { Range } from "../../jinja/objects.ts";
import { floatText, str } from "../../jinja/printing.ts";
import { hasJinja } from "../../jinja/syntax/settings.ts";
import { defined, Dict, LITERALS, PythonObject, sequenceOf, Tuple, typeName, type Value } from "../../jinja/values.ts";
import { DateTime } from "../filters/datetime.ts";
import type { YamlNode } from "./node.ts";
import type { Style } from "./styles.ts";

/** A value made ready to be written. */
export type Outline = Leaf | Collection;

export interface Leaf {
  text: string;
  isString: boolean;
  tag?: string;
  style?: Style;
}

interface Collection {
  /** Of a map, its keys and values in turn. */
  children: Outline[];
  isMap: boolean;
  /** Set where it occurs more than once. */
  anchor?: string;
}

function scalarText(value: Value): string | undefined {
  if (typeof value === "number") {
    const text = floatText(value);
    return Number.isFinite(value) ? text.replace(/^-?\d+(?=e)/, "$&.0") : text.replace(/[in]/, ".$&");
  }
  if (value === null || typeof value === "boolean") return String(value);
  return typeof value !== "object" || value instanceof DateTime ? str(value) : undefined;
}

function listItems(value: Value): readonly Value[] {
  const items = value instanceof PythonObject && !(value instanceof Range) ? value.items() : sequenceOf(defined(value));
  if (!items || (value instanceof Tuple && value.fields))
    throw new PythonError(`cannot write a ${typeName(value)} as YAML`);
  return items;
}

/** Keys that have no order among them stay as they are. */
function sortedEntries(map: Dict): [Value, Value][] {
  const entries = map.entries();
  try {
    return sorted(entries, ([key]) => key);
  } catch (error) {
    if (error instanceof PythonError) return entries;
    throw error;
  }
}

/**
 * A list or dict that occurs twice gets an anchor, unless Ansible would have copied it on the way: it does so with one
 * that is written out in the template, and with the items of lists that are joined and of dicts that are copied.
 */
export function outlineOf(root: Value, sortsKeys: boolean): Outline {
  let anchors = 0;

  function outline(value: Value, met: Map<Value, Collection>, depth: number): Outline {
    visit(depth);
    const text = scalarText(value);
    if (text !== undefined) return { text, isString: typeof value === "string" };
    const earlier = met.get(value);
    if (earlier) {
      earlier.anchor ??= `id${String(++anchors).padStart(3, "0")}`;
      return earlier;
    }
    spend(20);
    const isMap = value instanceof Dict;
    const collection: Collection = { children: [], isMap };
    if (!LITERALS.has(value as object) && !(value instanceof Tuple && value.items.length === 0))
      met.set(value, collection);
    const children = isMap ? (sortsKeys ? sortedEntries(value) : value.entries()).flat() : listItems(value);
    const siblings = Array.isArray(value) && !LITERALS.has(value) ? new Set<Value>() : undefined;
    const original = isMap && value.original && !LITERALS.has(value.original) ? value.original : undefined;
    for (const [at, child] of children.entries()) {
      const isCopied = siblings?.has(child) ?? (at % 2 === 1 && original?.get(children[at - 1]!) === child);
      collection.children.push(outline(child, isCopied && typeof child === "object" ? new Map() : met, depth + 1));
      siblings?.add(child);
    }
    return collection;
  }

  return outline(root, new Map(), 0);
}

const leafOf = (value: Value): Leaf => ({ text: scalarText(value)!, isString: typeof value === "string" });

export const entryOutline = (key: Value, node: YamlNode): Outline[] => [leafOf(key), outlineOfNode(node)];

/** With its tags, and with its aliases written out. */
function outlineOfNode(node: YamlNode): Outline {
  if (node.kind === "list") return { isMap: false, children: node.items.map(outlineOfNode) };
  if (node.kind === "map")
    return { isMap: true, children: node.entries.flatMap((entry) => entryOutline(entry.key, entry.node)) };
  const leaf = leafOf(node.value);
  const tag = node.isVault ? "!vault" : node.isUnsafe && hasJinja(leaf.text) ? "!unsafe" : undefined;
  return { ...leaf, tag, style: leaf.text.includes("\n") ? (leaf.text.endsWith("\n\n") ? '"' : "|") : undefined };
}
