import { hostOf } from "../sources/reference.ts";
import { type Bundle, ignoring, yamlOf } from "./bundle.ts";
import { checkNames, localNote, localPath, publishedAt, type Release, splitOci } from "./release.ts";
import { safeName } from "./safe-name.ts";
import { SECRETS_FILE, secretsFile, splitValues } from "./values.ts";

/** Undefined for a chart that Helm cannot pull. */
function chartSource(release: Release) {
  const chart = publishedAt(release);
  if (!chart || chart.kind === "github") return undefined;
  if (chart.kind === "archive") return { chart: chart.url };
  const { version } = chart;
  // Helmfile adds it to the user's own repositories, where it must not take the place of another.
  const name = safeName(chart.kind === "oci" ? hostOf(chart.url) : chart.url.replace(/^\w+:\/\//, "")).replaceAll(
    ".",
    "-",
  );
  if (chart.kind === "repository")
    return { repository: { name, url: chart.url }, chart: `${name}/${chart.name}`, version };
  const oci = splitOci(chart.url);
  const repository = { name, url: oci.registry, oci: true, plainHttp: chart.plainHttp || undefined };
  return { repository, chart: `${name}/${oci.name}`, version };
}

/** Helmfile runs `{{ }}` in inline values as a template of its own, but not in a file whose name ends in .yaml. */
export function helmfileBundle(release: Release): Bundle {
  checkNames(release);
  const { open, secret, notes } = splitValues(release);
  const source = chartSource(release);
  const helmfile = {
    repositories: source?.repository && [source.repository],
    releases: [
      {
        name: release.name,
        namespace: release.namespace,
        chart: source?.chart ?? localPath(release),
        version: source?.version,
        values: open.size > 0 ? ["values.yaml"] : undefined,
        secrets: secret.size > 0 ? [SECRETS_FILE] : undefined,
      },
    ],
  };
  const files = [
    { path: "helmfile.yaml", text: yamlOf(helmfile) },
    ...(open.size > 0 ? [{ path: "values.yaml", text: yamlOf(open) }] : []),
    ...secretsFile(secret),
  ];
  const usage =
    `Helmfile reads \`${SECRETS_FILE}\` through the helm-secrets plugin. Encrypt it with ` +
    `\`helm secrets encrypt -i ${SECRETS_FILE}\`, then take it out of \`.gitignore\`.`;
  const lookups = "Helmfile replaces each `ref+…://` in the values with what it fetches or runs. Read them first.";
  return {
    files: ignoring(SECRETS_FILE, files),
    notes: [
      ...(files.some(({ text }) => /ref\+\w{1,32}:\/\//.test(text)) ? [lookups] : []),
      ...(source ? [] : [localNote(release)]),
      ...notes,
      ...(secret.size > 0 ? [usage] : []),
    ],
  };
}
