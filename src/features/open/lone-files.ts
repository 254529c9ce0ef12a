// Templates and manifests that come without a chart.
import { checkDocumentSize } from "../../core/budget.ts";
import type { FolderEntry } from "../../sources/chart-source.ts";
import { valuesText } from "../../sources/values-text.ts";

const PART_OF_A_CHART = /(?:^|\/)(?:chart\.ya?ml$|templates\/)|\.j2$/i;
const IS_HIDDEN = /\/(?:\.|node_modules\/)/;

export const isYamlName = (path: string): boolean => /\.(?:ya?ml|json)$/i.test(path);

export const holdsManifests = (text: string): boolean =>
  /\bapiVersion["']? *:/.test(text) && /\bkind["']? *:/.test(text);

/** Those of Argo CD and Flux, which say where a chart is and how to install it. */
export const namesChart = (text: string): boolean =>
  /\bkind"?: *["']?(?:Application|HelmRelease)\b/.test(text) && !text.includes("CustomResourceDefinition");

/** What may hold manifests in a folder. None if it has a chart or a role. */
export const manifestsAmong = (entries: readonly FolderEntry[]): FolderEntry[] =>
  entries.some(({ path }) => PART_OF_A_CHART.test(path))
    ? []
    : entries.filter(({ path }) => isYamlName(path) && !IS_HIDDEN.test(path) && !/\/kustomization\.\w+$/.test(path));

/** The files that hold manifests as one text, in which each is headed by its path. */
export async function joinManifests(entries: readonly FolderEntry[]): Promise<string> {
  checkDocumentSize(entries.reduce((sum, { size }) => sum + size, 0));
  const parts = entries
    .toSorted((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }))
    .map(async (entry) => {
      const text = valuesText(await entry.read(), entry.path).replace(/^\ufeff?(?:---[ \t]*\r?\n)?/, "");
      const heading = `---\n# Source: ${entry.path.replace(/\s/g, " ")}\n`;
      return holdsManifests(text) ? `${heading}${text}${text.endsWith("\n") ? "" : "\n"}` : "";
    });
  return (await Promise.all(parts)).join("");
}
