import type { ByteString } from "../../core/bytes.ts";

/** A template that only defines others. Helm parses it and never runs it. */
export const isPartial = (path: string): boolean => path[path.lastIndexOf("/") + 1] === "_";

/** Helm runs these, and prints them apart from the manifests. */
export const isNotes = (path: string): boolean => path.endsWith("NOTES.txt");

/** The order in which Helm parses and runs templates: the deepest first, then by name, backwards. */
export function inHelmsOrder<T>(items: Iterable<T>, nameOf: (item: T) => ByteString): T[] {
  return Array.from(items, (item) => ({ item, name: nameOf(item), depth: nameOf(item).split("/").length }))
    .sort((a, b) => b.depth - a.depth || (a.name < b.name ? 1 : -1))
    .map(({ item }) => item);
}
