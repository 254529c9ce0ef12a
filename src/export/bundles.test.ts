import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { Renderer } from "../engine/renderer.ts";
import { merge } from "../fields/merge.ts";
import { readValuesFile } from "../fields/read.ts";
import { sameValue } from "../fields/value.ts";
import { argoBundle } from "./argo-cd.ts";
import { zipOf } from "./bundle.ts";
import { commandBundle } from "./command.ts";
import { fluxBundle } from "./flux.ts";
import { helmfileBundle } from "./helmfile.ts";
import { kustomizeBundle } from "./kustomize.ts";
import { packedPaths } from "./package.ts";
import { byResourceBundle, chosen, resourcesAmong } from "./rendered.ts";
import { safeName } from "./safe-name.ts";
import { CHART, OPTIONS, PASSWORDS, releaseWith } from "./testing.ts";
import { splitValues, valuesBundle } from "./values.ts";

const git = { url: "https://git.example.com/a.git", path: "charts/demo" };
const commit = "a".repeat(40);
const REFERENCES = {
  repository: {
    kind: "repository",
    url: "https://charts.example.com/x",
    name: "demo",
    version: "1.2.3",
    archive: "https://charts.example.com/a.tgz",
  },
  oci: { kind: "oci", url: "oci://registry.example.com/team/demo", version: "1.2.3+b1", plainHttp: true },
  archive: { kind: "archive", url: "https://example.com/demo.tgz" },
  github: { kind: "github", repository: "team/charts", path: "demo", version: commit },
};
const from = (reference) => releaseWith({ reference }, ["replicas: 2"]);
const BUILDERS = {
  values: (release) => valuesBundle(release),
  command: (release) => commandBundle(release, true),
  "Argo CD": (release) => argoBundle(release, git, git.url),
  Flux: (release) => fluxBundle(release, git),
  Helmfile: helmfileBundle,
};

describe.each(Object.entries(BUILDERS))("%s", (_, build) => {
  test("has credentials only in a file that Git ignores", () => {
    const { files } = build(releaseWith());
    const [secret] = files.filter(({ isSecret }) => isSecret);
    const rest = files.filter((file) => file !== secret).map(({ text }) => text);
    for (const start of PASSWORDS.map((password) => password.slice(0, 3))) {
      expect(secret.text).toContain(start);
      expect(rest.join()).not.toContain(start);
    }
    expect(files.at(-1)).toEqual({ path: ".gitignore", text: `/${secret.path}\n` });
  });

  test.each([
    { ...REFERENCES.archive, url: "https://example.com/demo.tgz?signature=odd" },
    { ...REFERENCES.repository, name: "--post-renderer=odd" },
    { ...REFERENCES.repository, version: '{{ exec "odd" }}' },
  ])("leaves out the address %j", (reference) => {
    expect(JSON.stringify(build(from(reference)))).not.toContain("odd");
  });
});

test("a namespace that Kubernetes would refuse is not passed on", () => {
  expect(() => helmfileBundle(releaseWith({ namespace: "{{ env }}" }))).toThrow("Change the namespace");
});

test("a list with a credential moves whole, and a repeated credential follows it", () => {
  const { open, notes } = splitValues(
    releaseWith({}, ["a: {token: Zq7abc1, b: 1}\nenv: [{name: TOKEN, value: x}]\ncopy: Zq7abc1"]),
  );
  expect(open).toEqual(new Map([["a", new Map([["b", 1]])]]));
  expect(notes).toEqual(["Kept apart: `a.token`, `env` (the whole list), `copy`."]);
});

test("the two files of any values add up to them, in either order", () => {
  const key = fc.constantFrom("a", "b", "password", "tokens", "on", "a.b");
  const { map } = fc.letrec((tie) => ({
    map: fc.dictionary(key, tie("value"), { maxKeys: 3 }),
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, true, 1, "", "x", "a\nb\n", "1"),
      tie("map"),
      fc.array(tie("value"), { maxLength: 2 }),
    ),
  }));
  fc.assert(
    fc.property(fc.array(map, { maxLength: 3 }), (layers) => {
      const release = releaseWith(
        {},
        layers.map((layer) => JSON.stringify(layer)),
      );
      const [open, secret = new Map()] = valuesBundle(release)
        .files.slice(0, 2)
        .map(({ text }) => readValuesFile(text).value);
      expect([merge(open, secret), merge(secret, open)].map((both) => sameValue(both, release.values))).toEqual([
        true,
        true,
      ]);
    }),
    { seed: 8, numRuns: 300 },
  );
});

test.each([
  ["repository", "shop demo --repo https://charts.example.com/x --version 1.2.3"],
  ["oci", "shop oci://registry.example.com/team/demo --version 1.2.3+b1 --plain-http"],
  ["archive", "shop https://example.com/demo.tgz"],
  ["github", "shop ./demo"],
])("the command names a chart from %s", (kind, words) => {
  expect(commandBundle(from(REFERENCES[kind]), true).files[0].text.replaceAll(" \\\n  ", " ")).toBe(
    `helm upgrade --install ${words} --namespace prod --create-namespace --set-json replicas=2\n`,
  );
});

test("a shell passes a stranger's words to Helm as they are, and runs none of them", () => {
  const words = "'; echo ran; '$(echo ran) `echo ran` <b> *";
  const values = new Map([[words, words]]);
  const reference = { ...REFERENCES.repository, version: words };
  const [{ text }] = commandBundle(releaseWith({ chartName: words, reference, values }), true).files;
  const printed = execFileSync("sh", ["-c", `helm() { printf '%s\\n' "$@"; }\n${text}`], { encoding: "utf8" });
  expect(printed.trimEnd().split("\n")).toEqual([
    ..."upgrade --install shop ./echo-ran-echo-ran-echo-ran-b --namespace prod --create-namespace".split(" "),
    "--set-string",
    `${words}=${words}`,
  ]);
});

test("values that no flag can spell go to a file", () => {
  const { files } = commandBundle(releaseWith({}, ['"": 1']), true);
  expect(files.map(({ path }) => path)).toEqual(["install.sh", "values.yaml"]);
});

test.each([
  ["repository", { repoURL: "https://charts.example.com/x", chart: "demo", targetRevision: "1.2.3" }],
  ["oci", { repoURL: "registry.example.com/team", chart: "demo", targetRevision: "1.2.3+b1" }],
  ["github", { repoURL: "https://github.com/team/charts.git", path: "demo", targetRevision: commit }],
  ["archive", { repoURL: git.url, path: git.path, targetRevision: "HEAD" }],
])("Argo CD's source for a chart from %s", (kind, source) => {
  const { spec } = parse(argoBundle(from(REFERENCES[kind]), git, "").files[0].text);
  expect(spec.source).toEqual({ ...source, helm: { releaseName: "shop", valuesObject: { replicas: 2 } } });
});

test.each([
  [
    "repository",
    "HelmRepository",
    { url: "https://charts.example.com/x" },
    { chart: { spec: { chart: "demo", version: "1.2.3" } } },
  ],
  [
    "oci",
    "OCIRepository",
    { ref: { tag: "1.2.3_b1" }, insecure: true },
    { chartRef: { kind: "OCIRepository", name: "shop" } },
  ],
  [
    "github",
    "GitRepository",
    { ref: { commit } },
    { chart: { spec: { chart: "demo", sourceRef: { kind: "GitRepository" } } } },
  ],
])("Flux's source for a chart from %s", (origin, kind, spec, link) => {
  const objects = parseAllDocuments(fluxBundle(from(REFERENCES[origin]), git).files[0].text).map((each) => each.toJS());
  expect(objects).toMatchObject([{ kind, spec }, { spec: { ...link, values: { replicas: 2 } } }]);
});

test("Helmfile's repository for a registry has no scheme", () => {
  expect(parse(helmfileBundle(from(REFERENCES.oci)).files[0].text)).toMatchObject({
    repositories: [{ name: "registry-example-com", url: "registry.example.com/team", oci: true }],
    releases: [{ chart: "registry-example-com/demo", version: "1.2.3+b1", values: ["values.yaml"] }],
  });
});

test("each resource gets a file, in the folder of its part", async () => {
  const { documents } = await new Renderer(CHART).render({ ...OPTIONS, includeCrds: true });
  const pathsWith = (parts) =>
    Object.keys(unzipSync(zipOf("demo", byResourceBundle(chosen(resourcesAmong(documents), parts)).files)));
  const plain = ["demo/secret-login.yaml", "demo/configmap-shop.values.yaml", "demo/pod-web.yaml"];
  expect(pathsWith({})).toEqual(plain);
  expect(pathsWith({ "uninstall-hooks": true })).toEqual([...plain, "demo/uninstall-hooks/job-wipe.yaml"]);
  expect(pathsWith({ hooks: true, tests: true, crds: true })).toEqual([
    "demo/crds/customresourcedefinition-as.example.com.yaml",
    "demo/crds/customresourcedefinition-bs.example.com.yaml",
    ...plain,
    "demo/tests/pod-probe.yaml",
    "demo/hooks/job-migrate.yaml",
  ]);
});

const named = (kind, name) => ({
  kind,
  name,
  namespace: "",
  apiVersion: "v1",
  role: "resource",
  source: "a\nb: c",
  text: "a: 1\n",
});

test("file names are safe and differ, whatever the resources are called", () => {
  const name = fc.string({ unit: fc.constantFrom("a", "A", "2", "-", ".", "/", "\\", ":", "é", "\n"), maxLength: 4 });
  fc.assert(
    fc.property(fc.array(fc.tuple(name, name)), (names) => {
      const { files } = byResourceBundle(names.map((pair) => named(...pair)));
      expect(new Set(files.map(({ path }) => path)).size).toBe(names.length);
      for (const { path, text } of files)
        expect([path, parse(text)]).toEqual([expect.stringMatching(/^\w[a-z\d_.-]*\.yaml$/), { a: 1 }]);
    }),
    { seed: 8 },
  );
  expect(safeName("NUL")).toBe("nul_");
});

test("the Kustomize base names what Kustomize would refuse", () => {
  const { notes } = kustomizeBundle([named("Pod", "a"), named("Pod", "a"), named("Pod", "b")], "default", []);
  expect(notes).toEqual([expect.stringContaining("Mend or remove `Pod a`.")]);
});

test("a package leaves out what .helmignore hides, unless the chart came packed", () => {
  expect(packedPaths({ files: CHART, packaged: false }).filter((path) => /^ci|bak$/.test(path))).toEqual([]);
  expect(packedPaths({ files: CHART, packaged: true })).toHaveLength(CHART.size);
});
