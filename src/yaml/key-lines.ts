import type { ByteString } from "../core/bytes.ts";
import { pathsOfLines } from "./outline.ts";

type Key = ByteString | number;

const ANCHOR = /(?<=^|[\s[{,:])&([\w-]+)/g;
const ALIAS = /(?<=^|[\s[{,:])\*([\w-]+)/g;

const idOf = (keys: readonly Key[]): string => JSON.stringify(keys);

/** Where the keys of a values file are written. */
export class KeyLines {
  private readonly lines = new Map<string, number>();
  /** The keys with an alias or a merge key as their value. */
  private readonly borrowers = new Set<string>();
  /** The keys with an anchor at or below them that an alias refers to. */
  private readonly lenders = new Set<string>();

  constructor(text: ByteString) {
    const lines = text.replace(/^\xef\xbb\xbf/, "").split("\n");
    const paths = pathsOfLines(lines);
    const aliases = new Set<ByteString>();
    paths.forEach((path, i) => {
      if (!path) return;
      if (path !== paths[i - 1]) this.lines.set(idOf(path), i + 1);
      if (!lines[i]!.includes("*")) return;
      for (const match of lines[i]!.matchAll(ALIAS)) {
        aliases.add(match[1]!);
        this.borrowers.add(idOf(path.includes("<<") ? path.slice(0, path.indexOf("<<")) : path));
      }
    });
    if (aliases.size === 0) return;
    paths.forEach((path, i) => {
      if (!path || ![...lines[i]!.matchAll(ANCHOR)].some((match) => aliases.has(match[1]!))) return;
      for (let depth = 0; depth <= path.length; depth++) this.lenders.add(idOf(path.slice(0, depth)));
    });
  }

  /** Inside a flow collection, that of the nearest key above. */
  lineOf(keys: readonly Key[]): number | undefined {
    return keys.map((_, i) => this.lines.get(idOf(keys.slice(0, i + 1)))).findLast(Boolean);
  }

  /** Whether an alias uses it elsewhere, or brought it here. Either way it may be read in its other place. */
  isShared(keys: readonly Key[]): boolean {
    if (this.lenders.has(idOf(keys))) return true;
    return !this.lines.has(idOf(keys)) && keys.some((_, depth) => this.borrowers.has(idOf(keys.slice(0, depth))));
  }
}
