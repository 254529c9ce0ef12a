import { failure } from "../core/diagnostic.ts";
import type { Known } from "../credentials/known.ts";
import type { ChartDescription, FileMap, RenderedDocument } from "../engine/dialect.ts";
import type { FieldTree } from "../fields/tree.ts";
import type { ValueMap } from "../fields/value.ts";
import type { ChartSource } from "../sources/chart-source.ts";
import { argoBundle } from "./argo-cd.ts";
import { type Bundle, zipOf } from "./bundle.ts";
import { blanksFor, type Choices, type Format, isOfManifests } from "./choices.ts";
import { commandBundle } from "./command.ts";
import { fluxBundle } from "./flux.ts";
import { helmfileBundle } from "./helmfile.ts";
import { kustomizeBundle } from "./kustomize.ts";
import { packChart, packedPaths, zipChart } from "./package.ts";
import { patchOf } from "./patch.ts";
import type { Release } from "./release.ts";
import { byResourceBundle, chosen, oneFileBundle } from "./rendered.ts";
import { safeName } from "./safe-name.ts";
import { valuesBundle } from "./values.ts";

/** What is exported. */
export interface Subject {
  description: ChartDescription;
  source: ChartSource;
  /** The chart's files without the edits. */
  original: FileMap;
  tree: Pick<FieldTree, "shape" | "defaults">;
  known: Known;
  namespace: string;
  /** Throws a `Failure` if the chart does not render. */
  resources: () => readonly RenderedDocument[];
  /** Throws a `Failure` if a values file does not parse. */
  release: () => Omit<Release, "credentials">;
}

function patchBundle({ description, original, source }: Subject): Bundle {
  const { text, leftOut } = patchOf(original, source.files);
  const omission = `A patch cannot carry a binary or empty file, so it lacks ${leftOut.join(", ")}. Export the chart as a folder.`;
  if (text === "")
    throw failure(
      "chart",
      leftOut.length > 0 ? omission : "The chart’s files have no edits. Make some in the Files tab.",
    );
  const path = `${safeName(description.name)}.patch`;
  const notes = [`Run \`git apply ${path}\` in the chart’s folder.`, ...(leftOut.length > 0 ? [omission] : [])];
  return { files: [{ path, text }], notes };
}

/** Throws a `Failure` that says why there is nothing to export. */
export function bundleFor(subject: Subject, choices: Choices): Bundle {
  const { format, separatesCredentials } = choices;
  const { tree, known, source, namespace } = subject;
  if (format === "package" || format === "folder") {
    const notes = [
      "It holds the chart with your edits to its files, without what `.helmignore` hides and without your values.",
    ];
    return { files: [{ path: "Contents", text: packedPaths(source).join("\n") }], notes };
  }
  if (format === "patch") return patchBundle(subject);
  if (isOfManifests(format)) {
    const resources = chosen(subject.resources(), choices);
    if (resources.length === 0)
      throw failure("output", "No resource is left. Switch on a part above, or a component in the form.");
    if (format === "kustomize") return kustomizeBundle(resources, namespace, separatesCredentials ? known : undefined);
    return format === "one-file" ? oneFileBundle(resources) : byResourceBundle(resources);
  }

  const release = {
    ...subject.release(),
    credentials: separatesCredentials ? { shape: tree.shape, known } : undefined,
  };
  const typed = (field: keyof ReturnType<typeof blanksFor>) =>
    choices[field].trim() || blanksFor(subject.description.name)[field];
  const git = { url: typed("gitUrl"), path: typed("gitPath") };
  if (format === "command") return commandBundle(release, choices.asFlags);
  if (format === "argo-cd") return argoBundle(release, git, typed("secretsUrl"));
  if (format === "flux") return fluxBundle(release, git);
  if (format === "helmfile") return helmfileBundle(release);
  return valuesBundle(release, format === "all-values" ? (tree.defaults as ValueMap) : undefined);
}

export interface Download {
  name: string;
  type: string;
  content: () => Promise<Uint8Array> | Uint8Array | string;
}

export function downloadOf({ description, source }: Subject, format: Format, { files }: Bundle): Download {
  const stem = safeName(description.name);
  if (format === "package") {
    const name = `${stem}-${description.version.replace(/[^\w.+-]/g, "-")}.tgz`;
    return { name, type: "application/gzip", content: () => packChart(source, stem) };
  }
  if (format === "folder")
    return { name: `${stem}.zip`, type: "application/zip", content: () => zipChart(source, stem) };
  const [first, second] = files;
  if (first && !second && format !== "by-resource")
    return { name: first.path, type: "application/octet-stream", content: () => first.text };
  const folder = `${stem}-${format}`;
  return { name: `${folder}.zip`, type: "application/zip", content: () => zipOf(folder, files) };
}
