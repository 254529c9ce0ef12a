import { failure } from "../core/diagnostic.ts";
import type { Known } from "../credentials/known.ts";
import type { Shape } from "../fields/shape.ts";
import type { ValueMap } from "../fields/value.ts";
import { dnsLabel, objectName } from "../kubernetes/names.ts";
import { type ChartReference, mayHoldSecret } from "../sources/reference.ts";
import { safeName } from "./safe-name.ts";

/** A chart with its values, as the exports for other tools need it. */
export interface Release {
  name: string;
  namespace: string;
  chartName: string;
  reference?: ChartReference;
  /** The user's files as one, with their nulls. */
  values: ValueMap;
  /** What tells credentials apart. Without it, they stay among the values. */
  credentials: { shape: Shape | undefined; known: Known } | undefined;
}

type Published = Pick<Release, "reference">;

/** The user's own repository, for a tool that pulls from Git. */
export interface GitPlace {
  url: string;
  path: string;
}

/** Settings can come in a stranger's link, and Helmfile would run a template in them. */
export function checkNames({ name, namespace }: Release): void {
  const [ofName, ofNamespace] = [objectName(name), dnsLabel(namespace)];
  if (ofName) throw failure("option", `Change the release's name in the header. ${ofName}`);
  if (ofNamespace) throw failure("option", `Change the namespace in the header. ${ofNamespace}`);
}

/** Neither a flag, nor a template, nor a `ref+` expression of Helmfile's. */
const isPlain = (text: string): boolean => /^\w[\w:/.~%@=+[\]-]*$/.test(text) && !text.includes("ref+");

/** Undefined for a chart that the user must keep a copy of. */
export function publishedAt({ reference }: Published): ChartReference | undefined {
  if (!reference || mayHoldSecret(reference)) return undefined;
  if (reference.kind === "github") return reference;
  // Helm would refuse the published archive, which lacks them.
  if (reference.dependencies?.length) return undefined;
  const parts = [
    reference.url,
    "name" in reference ? reference.name : "x",
    "version" in reference ? reference.version : "x",
  ];
  return parts.every(isPlain) ? reference : undefined;
}

export const localPath = ({ chartName }: Release): string => `./${safeName(chartName)}`;

export const localNote = (release: Release): string =>
  `The chart has no address that Helm can pull. Put its folder at \`${localPath(release)}\`, or unpack the Packaged chart there.`;

/** The registry's path, without `oci://`, and the chart's name in it. */
export function splitOci(url: string): { registry: string; name: string } {
  const slash = url.lastIndexOf("/");
  return { registry: url.slice("oci://".length, slash), name: url.slice(slash + 1) };
}

/** Where a chart is in Git: on GitHub at its commit, or else in the user's own repository. */
export function inGit(release: Release, own: GitPlace): GitPlace & { commit?: string } {
  const chart = publishedAt(release);
  if (chart?.kind !== "github") return own;
  return { url: `https://github.com/${chart.repository}.git`, path: chart.path || ".", commit: chart.version };
}

export function needsOwnGit(release: Published): boolean {
  const kind = publishedAt(release)?.kind;
  return kind === undefined || kind === "archive";
}

export const gitNotes = (release: Release, tool: string): string[] =>
  needsOwnGit(release)
    ? [`${tool} cannot pull this chart from where it was opened. Commit its folder to the Git repository named above.`]
    : [];
