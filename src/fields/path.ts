import type { ValuePath } from "../core/diagnostic.ts";
import type { Key } from "./value.ts";

/** Extends a dotted path as `--set` spells it: `ingress.hosts[0].host`, `annotations.prometheus\.io/scrape`. */
export function childName(parent: string, key: Key): string {
  if (typeof key === "number") return `${parent}[${key}]`;
  const escaped = key === "" ? '""' : key.replace(/[.[\\"]/g, "\\$&");
  return parent === "" ? escaped : `${parent}.${escaped}`;
}

export const pathName = (path: ValuePath): string => path.reduce<string>(childName, "");

export const startsWith = (path: ValuePath, prefix: ValuePath): boolean =>
  prefix.every((key, index) => key === path[index]);

/** The name of each step of a path, the path's own last. */
export function namesAlong(path: ValuePath): string[] {
  let name = "";
  return path.map((key) => (name = childName(name, key)));
}

/** The keys of a dotted path without list indexes, or undefined if the text is no such path. */
export function parseKeys(name: string): string[] | undefined {
  const keys = name.split(/(?<!\\)\./).map((key) => key.replaceAll("\\.", "."));
  return keys.every((key) => /^[\w./-]+$/.test(key)) ? keys : undefined;
}
