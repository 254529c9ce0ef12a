import type { Parts } from "./rendered.ts";
import { safeName } from "./safe-name.ts";

export const FORMATS = [
  { id: "command", section: "Deploy with", label: "Helm command", needs: "release" },
  { id: "argo-cd", section: "Deploy with", label: "Argo CD Application", needs: "release" },
  { id: "flux", section: "Deploy with", label: "Flux HelmRelease", needs: "release" },
  { id: "helmfile", section: "Deploy with", label: "Helmfile release", needs: "release" },
  { id: "one-file", section: "Manifests", label: "Manifests in one file" },
  { id: "by-resource", section: "Manifests", label: "A file per resource" },
  { id: "kustomize", section: "Manifests", label: "Kustomize base" },
  { id: "overrides", section: "Values and chart", label: "Your overrides", needs: "release" },
  { id: "all-values", section: "Values and chart", label: "All values", needs: "release" },
  { id: "package", section: "Values and chart", label: "Packaged chart", needs: "release" },
  { id: "folder", section: "Values and chart", label: "Chart as a folder", needs: "release" },
  { id: "patch", section: "Values and chart", label: "Patch of your edits", needs: "release" },
] as const;

export type Format = (typeof FORMATS)[number]["id"];

export interface Choices extends Parts {
  format: Format;
  asFlags: boolean;
  separatesCredentials: boolean;
  /** Each of these is empty until the user fills it in. */
  gitUrl: string;
  gitPath: string;
  secretsUrl: string;
}

/** What stands for a field that the user has left empty. */
export const blanksFor = (chartName: string) => ({
  gitUrl: "https://git.example.com/deployments.git",
  gitPath: `charts/${safeName(chartName)}`,
  secretsUrl: "https://git.example.com/secrets.git",
});

export const isOfManifests = (format: Format): boolean =>
  format === "one-file" || format === "by-resource" || format === "kustomize";
