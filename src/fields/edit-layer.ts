import type { ValuePath } from "../core/diagnostic.ts";
import { groupedBy } from "../core/grouped.ts";
import type { ManifestsReading } from "../engine/conventions.ts";
import { editListItem } from "../engine/plain/lists.ts";
import { partsOf, type Resource } from "../engine/plain/resources.ts";
import { editReadPart, editValues, entryAt } from "./edit.ts";
import { moveKey } from "./move.ts";
import { layoutOf, printDocument } from "./print.ts";
import { type Reading, readSections, readValuesFile } from "./read.ts";
import { childOf, isMap, sameValue, sizeOf, type Value, type ValueMap, withValueAt } from "./value.ts";

// Finds the text and the path that an edit targets: in a values file those given, and in manifests those of one document.

/** Changes a part of a layer's text, in which `within` gives the place of a value. */
export type PartEdit = (part: string, within: (path: ValuePath) => ValuePath) => string | undefined;

const placeOf = ({ item }: Resource): ValuePath => (item === undefined ? [] : ["items", item]);

const withinPart = (resource: Resource) => (path: ValuePath) => [...placeOf(resource), ...path.slice(1)];

/** The text of one part with its resources as wanted. Later items go first, so that the indexes of the others hold. */
function editPart(part: string, changes: readonly [Resource, Value | undefined][], rearrange?: PartEdit) {
  const wanted = changes.reduceRight<Value | undefined>(
    (whole, [resource, value]) => withValueAt(whole, placeOf(resource), value),
    readValuesFile(part).value,
  );
  if (wanted === undefined) return "";
  if (!isMap(wanted)) return undefined;
  const moved = rearrange?.(part, withinPart(changes[0]![0]));
  return (moved && editValues(moved, wanted)) ?? editValues(part, wanted);
}

/** Reads no more of a List than the one item that changes. */
function editItem(part: string, changes: readonly [Resource, Value | undefined][], rearrange?: PartEdit) {
  const [resource, value] = changes[0]!;
  // Only where it was read alone is its place among the lines certain.
  if (changes.length > 1 || resource.item === undefined || resource.itemInText !== 0) return undefined;
  return editListItem(part, resource.item, (alone) => editPart(alone, [[{ ...resource, item: 0 }, value]], rearrange));
}

function editManifests(own: string, wanted: ValueMap, reading: ManifestsReading, rearrange?: PartEdit) {
  // An empty layer stands for the text as opened, so the last resource cannot go.
  if (wanted.size === 0) return undefined;
  const text = readValuesFile(own, reading).value?.size === 0 ? own + reading.opened : own;
  const [sections, values] = [readSections(text, reading), readValuesFile(text, reading).value];
  if (!sections || !values) return undefined;
  const changed = [...sections].filter(([key]) => !sameValue(values.get(key), wanted.get(key)));
  const added = [...wanted].filter(([key]) => !sections.has(key)).map(([, value]) => value);
  if (added.some((value) => childOf(value, "kind") === undefined)) return undefined;
  if (changed.some(([key]) => wanted.has(key) && sizeOf(wanted.get(key)) === 0)) return undefined;

  const parts = partsOf(text);
  for (const [index, group] of groupedBy(changed, ([, { part }]) => part)) {
    const changes = group.map(([key, resource]): [Resource, Value | undefined] => [resource, wanted.get(key)]);
    const edited = editItem(parts[index]!, changes, rearrange) ?? editPart(parts[index]!, changes, rearrange);
    if (edited === undefined) return undefined;
    parts[index] = edited;
  }
  const layout = layoutOf(text);
  return added.reduce<string>(
    (all, value) => [all.replace(/\r?\n$/, ""), "---", printDocument(value, layout), ""].join(layout.newline),
    parts.join(""),
  );
}

/**
 * The layer's text, changed as little as will make it read as `wanted`, or undefined if it cannot be. `rearrange` moves
 * text about first, so that comments go with their values. Whatever that leaves wrong is then written.
 */
export function editLayer(text: string, wanted: ValueMap, reading: Reading, rearrange?: PartEdit): string | undefined {
  if (typeof reading === "object") return editManifests(text, wanted, reading, rearrange);
  const write = (part: string | undefined) => (part === undefined ? undefined : editValues(part, wanted, reading));
  return editReadPart(text, reading, (part) => write(rearrange?.(part, (path) => path)) ?? write(part));
}

/** The part of a text that holds a value, with the means to put that part back. */
function partAt(text: string, path: ValuePath, reading: ManifestsReading) {
  const resource = readSections(text, reading)?.get(String(path[0]));
  if (!resource) return undefined;
  const parts = partsOf(text);
  const replace = (part: string) => parts.with(resource.part, part).join("");
  return { part: parts[resource.part]!, within: withinPart(resource), replace };
}

/** The layer's text with a key moved, or undefined if it cannot be. */
export function moveInLayer(text: string, from: ValuePath, to: ValuePath, reading: Reading): string | undefined {
  if (typeof reading !== "object") return editReadPart(text, reading, (part) => moveKey(part, from, to));
  const found = from[0] === to[0] ? partAt(text, from, reading) : undefined;
  const moved = found && moveKey(found.part, found.within(from), found.within(to));
  return moved && found.replace(moved);
}

/** A scalar as it was typed, if the layer writes it out. */
export function spellingInLayer(text: string, path: ValuePath, reading: Reading): string | undefined {
  const found = typeof reading === "object" ? partAt(text, path, reading) : undefined;
  const part = found?.part ?? text;
  const syntax = entryAt(part, found?.within(path) ?? path)?.value();
  return syntax?.kind === "scalar" ? part.slice(syntax.start, syntax.end()) : undefined;
}
