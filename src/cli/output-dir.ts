import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { failure } from "../core/diagnostic.ts";
import type { RenderedDocument } from "../engine/dialect.ts";
import { onDisk } from "./disk.ts";
import { printable } from "./report.ts";

/** A chart chooses its own name and its aliases, and with them these paths. */
function checkInside(folder: string, source: string): void {
  let path = folder;
  for (const segment of relative(folder, join(folder, source)).split(sep)) {
    path = join(path, segment);
    if (segment === "..") throw failure("option", `${source} would be written outside ${folder}`);
    if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
      throw failure("option", `${source} would be written through the link ${path}; remove the link`);
    }
  }
}

/** Writes each template's documents to a file of its name, and gives what Helm prints for that. */
export function writeOutputDir(folder: string, documents: readonly RenderedDocument[]): string {
  const files = new Map<string, string>();
  for (const { source, text } of documents) {
    files.set(source, `${files.get(source) ?? ""}---\n# Source: ${source}\n${text}\n`);
  }
  for (const source of files.keys()) onDisk("option", `write to ${folder}`, () => checkInside(folder, source));
  for (const [source, text] of files) {
    const path = join(folder, source);
    onDisk("option", `write ${path}`, () => {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    });
  }
  return `${documents.map(({ source }) => `wrote ${folder}${sep}${printable(source)}\n`).join("")}\n`;
}
