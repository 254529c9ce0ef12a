import { groupedBy } from "../core/grouped.ts";
import type { Known } from "../credentials/known.ts";
import { replaced } from "../credentials/mask.ts";
import type { RenderedDocument } from "../engine/dialect.ts";
import { readValue } from "../fields/read.ts";
import { sameValue, type Value, valueAt, withValueAt } from "../fields/value.ts";
import { linesOf } from "../kubernetes/lines.ts";
import { credentialsOf } from "../kubernetes/masking.ts";
import { groupOf } from "../kubernetes/resource.ts";
import { pathsOfLines } from "../yaml/outline.ts";
import { type Bundle, type ExportFile, ignoring, type Tree, yamlOf } from "./bundle.ts";
import { fileNamer, folderOf, hookNotes, partOf, printed } from "./rendered.ts";

const SECRETS_FOLDER = "secrets/";
const BLANK = "SET-BY-PATCH";

/** A resource without its credentials, and the JSON patch that puts them back. Undefined if no patch can. */
function withoutCredentials(resource: RenderedDocument, known: Known): { text: string; patch: Tree[] } | undefined {
  const credentials = credentialsOf(resource, known);
  const text = replaced(resource.text, credentials, () => BLANK);
  const whole = readValue(resource.text).value;
  let restored: Value | undefined = readValue(text).value;
  const patch = new Map<string, Tree>();
  for (const { path } of credentials) {
    if (!path) continue;
    const value = valueAt(whole, path);
    if (value === undefined || restored === undefined || (path[0] === "metadata" && path.length === 2))
      return undefined;
    const pointer = path.map((step) => `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
    if (!patch.has(pointer)) restored = withValueAt(restored, path, value);
    patch.set(pointer, { op: "replace", path: pointer, value });
  }
  return sameValue(restored, whole) ? { text, patch: [...patch.values()] } : undefined;
}

/** Kustomize refuses a key that is repeated, of which Helm and Kubernetes take the last. */
function withoutRepeatedKeys(resource: RenderedDocument): RenderedDocument {
  if (partOf(resource) === "crds") return resource;
  // The lines of one entry share one path object.
  const entries = [...new Set(pathsOfLines(linesOf(resource.text)))].filter((path) => path?.length);
  const hasRepeats = new Set(entries.map((path) => JSON.stringify(path))).size < entries.length;
  const value = hasRepeats ? readValue(resource.text).value : undefined;
  return value ? { ...resource, text: yamlOf(value) } : resource;
}

/** Kustomize reads a target's name as a pattern. */
const targetOf = ({ apiVersion, kind, name }: RenderedDocument): Tree => ({
  group: groupOf(apiVersion) || undefined,
  kind,
  name: name.replace(/[^\w-]/g, "\\$&"),
});

/** Unlike the `namespace` field, it leaves alone a resource that names its own, as Helm does. */
const namespaceTransformer = (namespace: string): string =>
  yamlOf({
    apiVersion: "builtin",
    kind: "NamespaceTransformer",
    metadata: { name: "release", namespace },
    unsetOnly: true,
    setRoleBindingSubjects: "none",
    fieldSpecs: [{ path: "metadata/namespace", create: true }],
  });

function tally(resources: readonly RenderedDocument[], keyOf: (resource: RenderedDocument) => string) {
  const groups = groupedBy(resources, keyOf);
  return (resource: RenderedDocument) => groups.get(keyOf(resource))!.length;
}

/** With `known`, Secrets and the credentials in other resources go to a folder that Git ignores. */
export function kustomizeBundle(all: readonly RenderedDocument[], namespace: string, known: Known | undefined): Bundle {
  const nameOf = fileNamer();
  const namesakesOf = tally(all, ({ kind, name }) => `${kind}/${name}`);
  const twinsOf = tally(all, (each) => `${each.apiVersion} ${each.kind} ${each.namespace || namespace} ${each.name}`);
  const files: ExportFile[] = [];
  const resources: string[] = [];
  const patches: Tree[] = [];
  const refused = new Set<string>();

  for (const resource of all.map(withoutRepeatedKeys)) {
    const { kind, name, source } = resource;
    const stem = nameOf(resource);
    const isList = kind.endsWith("List") && name === "";
    if (!isList && (name === "" || twinsOf(resource) > 1)) refused.add(`\`${kind} ${name || source}\``);
    const isSecret = known && (kind === "Secret" || credentialsOf(resource, known).length > 0);
    const canPatch = isSecret && kind !== "Secret" && !isList && namesakesOf(resource) === 1;
    const open = canPatch ? withoutCredentials(resource, known) : undefined;
    const isApart = isSecret && !open;
    const path = `${isApart ? SECRETS_FOLDER : folderOf(resource)}${stem}.yaml`;
    resources.push(path);
    files.push({ path, text: printed({ source, text: open?.text ?? resource.text }), isSecret: isApart });
    if (!open?.patch.length) continue;
    const patchPath = `${SECRETS_FOLDER}patches/${stem}.yaml`;
    patches.push({ path: patchPath, target: targetOf(resource) });
    files.push({ path: patchPath, text: yamlOf(open.patch), isSecret: true });
  }

  const needsNamespace = namespace !== "default" && all.some((resource) => resource.namespace === "");
  const kustomization = {
    apiVersion: "kustomize.config.k8s.io/v1beta1",
    kind: "Kustomization",
    resources,
    patches: patches.length > 0 ? patches : undefined,
    transformers: needsNamespace ? [namespaceTransformer(namespace)] : undefined,
  };
  const usage =
    `Secrets, and patches that fill in the credentials of other resources, are in \`${SECRETS_FOLDER}\`, which Git ` +
    "ignores. The base builds only where that folder is. To commit it, encrypt it first.";
  return {
    files: ignoring(SECRETS_FOLDER, [{ path: "kustomization.yaml", text: yamlOf(kustomization) }, ...files]),
    notes: [
      ...(refused.size > 0
        ? [
            `Kustomize refuses a resource that has no name or appears twice. Mend or remove ${[...refused].slice(0, 5).join(", ")}.`,
          ]
        : []),
      ...(files.some(({ isSecret }) => isSecret) ? [usage] : []),
      ...hookNotes(all),
    ],
  };
}
