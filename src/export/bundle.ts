import { zipSync } from "fflate";
import { printDocument } from "../fields/print.ts";
import type { Scalar, Value, ValueMap } from "../fields/value.ts";

export interface ExportFile {
  path: string;
  text: string;
  /** It holds credentials, and must stay out of Git. */
  isSecret?: boolean;
}

/** What an export gives. The first file is the one to look at first. */
export interface Bundle {
  files: ExportFile[];
  /** What the user must know or do. Code stands between backticks. */
  notes: string[];
}

/** YAML to write. An undefined entry is left out. */
export type Tree = Scalar | ValueMap | readonly Tree[] | { readonly [key: string]: Tree | undefined };

function toValue(tree: Tree): Value {
  if (tree === null || typeof tree !== "object" || tree instanceof Map) return tree as Value;
  if (Array.isArray(tree)) return tree.map(toValue);
  return new Map(
    Object.entries(tree).flatMap(([key, child]) => (child === undefined ? [] : [[key, toValue(child as Tree)]])),
  );
}

export const yamlOf = (...documents: Tree[]): string =>
  documents.map((tree) => `${printDocument(toValue(tree))}\n`).join("---\n");

/** Adds the .gitignore that keeps `secret`, a file or a folder, from being committed by mistake. */
export const ignoring = (secret: string, files: ExportFile[]): ExportFile[] =>
  files.some(({ isSecret }) => isSecret) ? [...files, { path: ".gitignore", text: `/${secret}\n` }] : files;

const UNIX = 3;

/** All in one folder. A secret file is unpacked for its owner alone to read. */
export const zipOf = (folder: string, files: readonly ExportFile[]): Uint8Array =>
  zipSync(
    Object.fromEntries(
      files.map(({ path, text, isSecret }) => [
        `${folder}/${path}`,
        [new TextEncoder().encode(text), { os: UNIX, attrs: (isSecret ? 0o100600 : 0o100644) * 2 ** 16 }],
      ]),
    ),
  );
