import { decodeUtf8, encodeUtf8 } from "../core/bytes.ts";
import { memoized } from "../core/memoized.ts";
import type { RenderedDocument } from "../engine/dialect.ts";
import { hasContent } from "../kubernetes/lines.ts";
import { textAt } from "../kubernetes/object.ts";
import { parsedOf } from "../kubernetes/resource.ts";
import { YamlError } from "../yaml/error.ts";
import { readManifestHead } from "../yaml/head.ts";
import { type Bundle } from "./bundle.ts";
import { safeName } from "./safe-name.ts";

export interface Parts {
  hooks: boolean;
  /** Those that run only on a deletion or a rollback. Applied with the rest, they may destroy the release. */
  "uninstall-hooks": boolean;
  tests: boolean;
  /** Those of the crds/ folders, and those that templates print. */
  crds: boolean;
}

const CRD = "CustomResourceDefinition";

function headOf(text: string) {
  try {
    const { apiVersion, kind, name } = readManifestHead(encodeUtf8(text));
    return { apiVersion: decodeUtf8(apiVersion), kind: decodeUtf8(kind), name: decodeUtf8(name) };
  } catch (error) {
    if (error instanceof YamlError) return {};
    throw error;
  }
}

/** Helm passes each file of crds/ on whole, however many documents it has. */
const documentsIn = memoized((document: RenderedDocument): RenderedDocument[] =>
  document.role === "crd"
    ? document.text.split(/^---(?:[ \t\r].*)?\n/m).map((text) => ({ ...document, text, ...headOf(text) }))
    : [document],
);

export function partOf(resource: RenderedDocument): keyof Parts | undefined {
  const { role, kind } = resource;
  if (role === "crd" || kind === CRD) return "crds";
  if (role !== "hook") return role === "test" ? "tests" : undefined;
  const events = textAt(parsedOf(resource), "metadata", "annotations", "helm.sh/hook");
  return /install|upgrade/i.test(events) ? "hooks" : "uninstall-hooks";
}

/** One for each resource, in Helm's order. A document of nothing but comments is none. */
export const resourcesAmong = (documents: readonly RenderedDocument[]): RenderedDocument[] =>
  documents
    .flatMap(documentsIn)
    .filter(({ text }) => hasContent(text))
    // Helm prints the last line break, which belongs to a block that ends there.
    .map((resource) => (resource.text.endsWith("\n") ? resource : { ...resource, text: `${resource.text}\n` }));

export const chosen = (resources: readonly RenderedDocument[], parts: Parts): RenderedDocument[] =>
  resources.filter((resource) => {
    const part = partOf(resource);
    return !part || parts[part];
  });

/** A source is a file's name, which may hold a line break. */
export const printed = ({ source, text }: Pick<RenderedDocument, "source" | "text">): string =>
  `# Source: ${source.replace(/[\p{C}\u2028\u2029]/gu, "?")}\n${text}`;

/** Gives each resource a name for its file, without the extension, that differs from the others on any system. */
export function fileNamer(): (resource: RenderedDocument) => string {
  const uses = new Map<string, number>();
  return ({ kind, name }) => {
    const stem = safeName(`${kind}-${name}`);
    const count = (uses.get(stem) ?? 0) + 1;
    uses.set(stem, count);
    // No stem has two dashes in a row.
    return count === 1 ? stem : `${stem}--${count}`;
  };
}

export function folderOf(resource: RenderedDocument): string {
  const part = partOf(resource);
  return part ? `${part}/` : "";
}

export const hookNotes = (resources: readonly RenderedDocument[]): string[] =>
  resources.some(({ role }) => role === "hook" || role === "test")
    ? ["Only Helm runs hooks and tests at their time. Other tools apply them with all the rest."]
    : [];

const verbatimNotes = (resources: readonly RenderedDocument[]): string[] => [
  ...(resources.some(({ kind }) => kind === "Secret")
    ? ["Credentials are included, generated ones too. For Git, choose the Kustomize base."]
    : []),
  ...hookNotes(resources),
];

export const oneFileBundle = (resources: readonly RenderedDocument[]): Bundle => ({
  files: [{ path: "manifests.yaml", text: resources.map((resource) => `---\n${printed(resource)}`).join("") }],
  notes: verbatimNotes(resources),
});

export function byResourceBundle(resources: readonly RenderedDocument[]): Bundle {
  const nameOf = fileNamer();
  return {
    files: resources.map((resource) => ({
      path: `${folderOf(resource)}${nameOf(resource)}.yaml`,
      text: printed(resource),
    })),
    notes: verbatimNotes(resources),
  };
}
