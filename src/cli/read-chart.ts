import { readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { failure } from "../core/diagnostic.ts";
import { isOutsideRole, isRole } from "../engine/ansible/layout.ts";
import { ChartQuota, checkArchiveSize, metered } from "../engine/helm/chart/archive-quota.ts";
import { type IgnoreRules, ignoreRules } from "../engine/helm/chart/ignore.ts";
import { manifestsName } from "../engine/plain/file.ts";
import type { ChartSource } from "../sources/chart-source.ts";
import { valuesText } from "../sources/values-text.ts";
import { onDisk } from "./disk.ts";

export const isWithin = (path: string, folder: string): boolean => (path + sep).startsWith(join(folder, sep));

/** Reads in Helm's order, and enters nothing that .helmignore hides. */
class FolderReader {
  readonly files = new Map<string, Uint8Array>();
  readonly #root: string;
  readonly #quota = new ChartQuota();
  readonly #ignores: IgnoreRules;
  /** The real paths of the folders that are being read. */
  readonly #entered = new Set<string>();

  constructor(root: string, ignores?: IgnoreRules) {
    this.#root = root;
    const rules = join(root, ".helmignore");
    if (statSync(rules, { throwIfNoEntry: false })) this.#readFile(".helmignore", this.#follow(".helmignore", rules));
    this.#ignores = ignores ?? ignoreRules(this.files.get(".helmignore"));
    this.#readFolder("", root);
  }

  #readFolder(prefix: string, real: string): void {
    if (this.#entered.has(real)) throw failure("chart", `${prefix.slice(0, -1)} is a link to a folder that holds it`);
    this.#entered.add(real);
    for (const entry of readdirSync(real, { withFileTypes: true })) {
      const path = prefix + entry.name;
      const onPath = real + sep + entry.name;
      onDisk("chart", `read ${path} in the chart`, () => {
        const isLink = entry.isSymbolicLink();
        const isFolder = (isLink ? statSync(onPath, { throwIfNoEntry: false }) : entry)?.isDirectory() ?? false;
        if (this.#ignores(path, isFolder)) return;
        const target = isLink ? this.#follow(path, onPath) : onPath;
        if (!isFolder) return this.#readFile(path, target);
        this.#quota.admit(path, 0);
        this.#readFolder(`${path}/`, target);
      });
    }
    this.#entered.delete(real);
  }

  #follow(path: string, link: string): string {
    const target = realpathSync.native(link);
    if (isWithin(target, this.#root)) return target;
    throw failure(
      "chart",
      `${path} is a link that leads out of the chart; copy its target in, or list it in .helmignore`,
    );
  }

  #readFile(path: string, real: string): void {
    const stats = statSync(real);
    if (!stats.isFile()) throw failure("chart", `${path} is not a regular file; remove it, or list it in .helmignore`);
    this.#quota.admit(path, stats.size);
    this.files.set(path, readFileSync(real));
  }
}

function readFolder(path: string): ChartSource {
  // Before the walk, which in a home folder would end in a limit that explains nothing.
  if (!statSync(join(path, "Chart.yaml"), { throwIfNoEntry: false })) {
    const mayBeRole = readdirSync(path).some((name) => name === "templates" || name.endsWith(".j2"));
    const files = mayBeRole && metered(() => new FolderReader(realpathSync.native(path), isOutsideRole).files);
    if (files && isRole([...files.keys()])) return { files, packaged: false };
    throw failure("chart", `${path} is not a chart: it has no Chart.yaml, nor the .j2 templates of an Ansible role`);
  }
  return { files: metered(() => new FolderReader(realpathSync.native(path)).files), packaged: false };
}

function readArchive(path: string, stats: Stats): Uint8Array {
  if (!stats.isFile()) throw failure("chart", `${path} is neither a folder nor a regular file`);
  checkArchiveSize(path, stats.size);
  return readFileSync(path);
}

/** A chart's folder or its .tgz, or a file of plain manifests. */
export async function readChart(path: string): Promise<ChartSource> {
  const found = onDisk("chart", `read the chart ${path}`, () => {
    const stats = statSync(path);
    return stats.isDirectory() ? readFolder(path) : readArchive(path, stats);
  });
  if (!(found instanceof Uint8Array)) return found;
  if (/\.(?:ya?ml|json)$/i.test(path) && basename(path) !== "Chart.yaml") {
    const text = valuesText(found, path);
    // A values file in the place of a chart is a slip, and gets the message of a file that is no chart.
    if (/\bkind["']?\s*:/.test(text) && text.includes("apiVersion"))
      return { files: new Map([[manifestsName(basename(path)), new TextEncoder().encode(text)]]), packaged: false };
  }
  return (await import("../sources/chart-source.ts")).chartFromArchive(found, basename(path));
}
