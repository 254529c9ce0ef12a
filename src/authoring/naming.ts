import type { RenderedDocument } from "../engine/dialect.ts";

/** Keys that every resource has, and so tell nothing. */
const SCAFFOLDING = new Set([
  "spec",
  "template",
  "metadata",
  "data",
  "stringData",
  "containers",
  "value",
  "jobTemplate",
]);
/** Keys that need the one before them. */
const VAGUE = /^(?:name|key|path|type|kind|port|enabled|cpu|memory|storage|operator|values)$/;
const NUMBERED_TRIES = 20;

/** A key that a template can write after a dot. */
export function camelCase(words: readonly string[]): string {
  const parts = words
    .flatMap((word) => word.replace(/^.*\/(?=.)/, "").match(/[A-Za-z\d]+/g) ?? [])
    .map((part) => (part === part.toUpperCase() ? part.toLowerCase() : part));
  const joined = parts.map((part) => part[0]!.toUpperCase() + part.slice(1)).join("");
  return joined.replace(/^\d+/, "").replace(/^./, (first) => first.toLowerCase()) || "value";
}

/** The map that the resource's other values lie in: one named after its kind, or a new one in its component's. */
function groupAmong(neighbours: readonly string[][], kind: string): string[] | undefined {
  const own = neighbours.filter((keys) => keys.length > 1 && keys[0] !== "global");
  const named = own.find((keys) => keys.slice(0, -1).includes(kind));
  if (named) return named.slice(0, named.indexOf(kind) + 1);
  const counts = new Map<string, number>();
  for (const [top] of own) counts.set(top!, (counts.get(top!) ?? 0) + 1);
  const component = [...counts].find(([, count]) => count > Math.max(2, neighbours.length / 2));
  return component && [component[0], kind];
}

/** Paths for a new value, the best first. `words` lead to it, and `neighbours` are the values that its template names. */
export function pathsFor(
  words: readonly string[],
  document: RenderedDocument,
  neighbours: readonly string[][],
): string[][] {
  const telling = words.filter((word) => !SCAFFOLDING.has(word));
  const folders = document.file.split("/").slice(0, -1);
  const kind = camelCase([document.kind || "resource"]);
  const own = camelCase([...folders.slice(folders.lastIndexOf("templates") + 1).slice(-1), kind]);
  const shortest = VAGUE.test(telling.at(-1) ?? "") || telling.at(-2)?.endsWith("Probe") ? 2 : 1;
  const names = [...new Set([shortest, shortest + 1].map((count) => camelCase(telling.slice(-count))))];
  const near = groupAmong(neighbours, kind);
  const flat = camelCase([own, names[0]!]);
  return [
    ...(near ? [[...near, names[0]!]] : []),
    ...names.map((name) => [own, name]),
    [flat],
    ...Array.from({ length: NUMBERED_TRIES }, (_, at) => [`${flat}${at + 2}`]),
  ];
}
