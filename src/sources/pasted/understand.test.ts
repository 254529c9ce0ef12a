import fc from "fast-check";
import { quote } from "shlex";
import { describe, expect, test } from "vitest";
import { Renderer } from "../../engine/renderer.ts";
import { commandFor } from "../address-text.ts";
import { layersOf } from "../release.ts";
import { remoteWith } from "../../../scripts/pretend-hosts.ts";
import { readShell } from "./shell.ts";
import { understand } from "./understand.ts";

const REPO = "https://charts.test";
const demo = (version) => ({ kind: "repository", url: REPO, name: "demo", version });
const onGitHub = (path, version) => ({ kind: "github", repository: "acme/charts", path, version });

async function layersIn(text, answers = {}, chartFiles = {}) {
  const files = new Map(Object.entries(chartFiles).map(([path, content]) => [path, Buffer.from(content)]));
  const { layers, notes } = await layersOf(remoteWith(answers), understand(text)[0].release, files);
  return { layers: layers.map(({ name, text }) => [name, text]), notes };
}

test.each([
  ["  cert manager\n", { kind: "search", words: "cert manager" }],
  ["acme/demo", { kind: "search", words: "demo", repository: "acme" }],
  [
    "https://artifacthub.io/packages/helm/acme/demo/1.2.3?modal=values",
    { kind: "search", words: "demo", repository: "acme", version: "1.2.3" },
  ],
  [`${REPO}/`, { kind: "index", url: REPO }],
  [`<${REPO}/stable/index.yaml?sig=a/>`, { kind: "index", url: `${REPO}/stable?sig=a/` }],
  ["charts.test/stable", { kind: "index", url: `${REPO}/stable` }],
  [`${REPO}/demo-1.0.0.tgz#top`, { kind: "archive", url: `${REPO}/demo-1.0.0.tgz` }],
  [
    "oci://registry.test:5000/a/demo:1.0.0_b",
    { kind: "oci", url: "oci://registry.test:5000/a/demo", version: "1.0.0+b" },
  ],
  ["ghcr.io/a/demo@sha256:00", { kind: "oci", url: "oci://ghcr.io/a/demo", version: "sha256:00" }],
  ["https://github.com/acme/charts.git", onGitHub("")],
  ["github.com/acme/charts/tree/main/charts/my%20demo/", onGitHub("charts/my demo", "main")],
  ["https://github.com/acme/charts/blob/v1/demo/Chart.yaml#L3", onGitHub("demo", "v1")],
  [
    "https://github.com/acme/charts/releases/download/v1/a.tgz",
    { kind: "archive", url: "https://github.com/acme/charts/releases/download/v1/a.tgz" },
  ],
  [`helm repo add acme ${REPO}`, { kind: "index", url: REPO }],
  [
    `\`\`\`sh\r\n# Don't forget\r\n$ helm repo add --force-update acme ${REPO}; sudo helm -n a install x acme/demo \\ \r\n\u00a0 --version=1.0.0 > out\r\n\`\`\``,
    demo("1.0.0"),
  ],
  [`export V=1.0.0\nhelm upgrade -i x demo \`\n --repo ${REPO} –version "\${V}" --timeout 5m | tee log`, demo("1.0.0")],
  [`helm show values demo --repo ${REPO} --devel`, demo(">0.0.0-0")],
  ["helm install -g acme/demo --version 1", { kind: "search", words: "demo", repository: "acme", version: "1" }],
  ["helm install x ./demo", { kind: "local", place: "./demo" }],
])("%j", (text, target) => expect(understand(text).map((wish) => wish.target)).toEqual([target]));

test.each([
  ["password: hunter2", "This is not a name"],
  [`ghp_${"a1".repeat(18)}`, "This is not a name"],
  ["two\nlines", "This is not a name"],
  ["https://me:secret@charts.test/a", /^https:\/\/charts.test\/a must be .* no user or password/],
  ["s3://bucket/charts", "use https://, http:// or oci://"],
  ["oci://registry.test", "oci://HOST/PATH/NAME"],
  ["helm install x demo\n --set a='b", "Line 2 of the command opens a quote"],
  ["helm install x demo --set a=1 b=2", "has 3 words: x demo b=2"],
  ["helm install x demo --version", "--version needs a value"],
  ["helm repo update", "names no chart"],
  ["kind: Pod", "no Argo CD Application"],
  ["kind: Pod\n---\nkind: Application\nspec: [\n", /^Line [45]: invalid YAML/],
  ["kind: HelmRelease\nspec: { chartRef: { kind: OCIRepository, name: a } }", "OCIRepository a. Paste that too"],
  [`A=xxxxxxxx\n${"A=$A$A\n".repeat(40)}helm install x $A`, "too long"],
])("%j is refused", (text, message) => expect(() => understand(text)).toThrow(message));

describe("a command", () => {
  test("has the words that were quoted into it", () => {
    const word = fc.string({ unit: fc.constantFrom(..."ab '\"\\$`#;|&<>\n(){}é“”‘’".split("")) });
    const roundTrips = fc.property(fc.array(word), (words) => {
      const doubleQuoted = words.map((each) => `"${each.replace(/["\\$`]/g, "\\$&")}"`);
      for (const quoted of [words.map(quote), doubleQuoted]) {
        expect(readShell(["run", ...quoted].join(" \\\n  ")).map((command) => command.words)).toEqual([
          ["run", ...words],
        ]);
      }
    });
    fc.assert(roundTrips, { seed: 1, numRuns: 300 });
  });

  test("that the page offers keeps a stranger's name as one word, and not as a flag", () => {
    const name = "--allow-host=a; $(b)";
    expect(readShell(commandFor({ ...demo("1 2"), name }))[0].words.slice(1)).toEqual([
      "--repo",
      REPO,
      "--version",
      "1 2",
      "--",
      name,
    ]);
  });

  test("gives values that render as its flags do", async () => {
    const chart = {
      "Chart.yaml": "apiVersion: v2\nname: a\nversion: 1.0.0",
      "values.yaml": "a: {x: 1}\nb: [1]",
      "templates/a.yaml": "v: {{ toJson .Values }}",
    };
    const renderer = new Renderer(new Map(Object.entries(chart).map(([path, text]) => [path, Buffer.from(text)])));
    const path = fc.constantFrom("a.x", "a.y", "b[1]", "c[0].k", "c[2].on", "d\\.e", "no", "f.g");
    const value = fc.constantFrom(
      "1",
      "007",
      "1.10",
      "null",
      "true",
      "yes",
      "",
      "{x,2}",
      "a\\,b",
      "é: #",
      "1e3",
      "~",
      " x",
    );
    const assignment = fc.record({
      kind: fc.constantFrom("set", "set-string", "set-literal"),
      text: fc.tuple(path, value).map((pair) => pair.join("=")),
    });
    const file = "# Mine\nc:\n  - k: 0\n    keep: 1\n";
    const rendersAlike = fc.asyncProperty(
      fc.array(assignment, { minLength: 1 }),
      fc.boolean(),
      async (assignments, isInline) => {
        const flags = assignments.map(({ kind, text }) => `--${kind} ${quote(text)}`).join(" ");
        const text = `helm install x ./a ${flags} -f ${isInline ? `- <<EOF\n${file}EOF` : `${REPO}/v.yaml`}`;
        const values = (await layersIn(text, { [`${REPO}/v.yaml`]: file })).layers.map(([, each]) => each);
        expect(values[0]).toMatch(/^# Mine/);
        const { manifest } = await renderer.render({ values: [file], assignments });
        expect([manifest?.length > 0, (await renderer.render({ values })).manifest]).toEqual([true, manifest]);
      },
    );
    await fc.assert(rendersAlike, { seed: 1, numRuns: 150 });
  });

  test("keeps a place for each file, and says what it could not carry over", async () => {
    const { layers, notes } = await layersIn(
      `helm install x ./a -f a.yaml,${REPO}/a.yaml --set pw=$PW,id=12345678901234567,n=2000000 --set-file c=tls.crt`,
    );
    expect(layers).toEqual([
      ["a.yaml", "# Add the file a.yaml, or paste its contents here.\n"],
      ["a-2.yaml", "# Add the file a.yaml, or paste its contents here.\n"],
      ["overrides.yaml", 'pw: $PW\nid: "12345678901234567"\n"n": 2000000\n'],
    ]);
    expect(notes.join("\n")).toMatch(/c=tls.crt.*\n.*\$PW.*\nDrop a.yaml.*\n.*404.*\n.*id, n/);
  });

  test("from a README leaves out the names that stand for the reader's own", () => {
    const [{ release }] = understand("helm install [RELEASE_NAME] acme/demo -n <namespace> --set “a=b c”");
    expect(release).toMatchObject({
      settings: { releaseName: undefined, namespace: undefined },
      assignments: [{ text: "a=b c" }],
    });
  });

  test("may be one of several", () => {
    const wishes = understand(
      `helm repo add acme ${REPO}\nhelm install base acme/base -n sys\nkubectl get pods\nhelm install x acme/demo`,
    );
    expect(wishes.map(({ target, release }) => [target.name, release.settings.namespace])).toEqual([
      ["base", "sys"],
      ["demo", undefined],
    ]);
  });
});

describe("an Application", () => {
  const application = (spec) =>
    `apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: { name: shop, namespace: argocd }\nspec:\n${spec}`;

  test.each([
    [
      "{ repoURL: registry.test/team, chart: demo, targetRevision: 1.0.0 }",
      { kind: "oci", url: "oci://registry.test/team/demo", version: "1.0.0" },
    ],
    [
      "{ repoURL: 'oci://registry.test/demo', path: ., targetRevision: 1.0.0 }",
      { kind: "oci", url: "oci://registry.test/demo", version: "1.0.0" },
    ],
    ["{ repoURL: 'git@github.com:acme/charts.git', path: ./demo/, targetRevision: HEAD }", onGitHub("demo")],
    [
      "{ repoURL: 'https://me:secret@git.test/a.git', path: demo }",
      { kind: "local", place: "demo in https://git.test/a.git" },
    ],
  ])("with the source %s", (source, target) =>
    expect(understand(application(`  source: ${source}`))[0].target).toEqual(target),
  );

  test("takes files from the chart and from other sources, and valuesObject in place of values", async () => {
    const text = application(`  sources:
    - { repoURL: "https://github.com/acme/config", targetRevision: main, ref: config }
    - repoURL: ${REPO}
      chart: demo
      helm:
        ignoreMissingValueFiles: true
        valueFiles: [ci/small.yaml, $config/prod.yaml, $config/absent.yaml]
        values: "ignored: true"
        valuesObject:
          # Why
          script: |
            helm install a b
          mode: 0755
        parameters: [{ name: list, value: "{a,b}" }]`);
    const answers = { "https://raw.githubusercontent.com/acme/config/main/prod.yaml": "b: 2\n" };
    expect((await layersIn(text, answers, { "ci/small.yaml": "a: 1\n" })).layers).toEqual([
      ["small.yaml", "a: 1\n"],
      ["prod.yaml", "b: 2\n"],
      ["values.yaml", "# Why\nscript: |\n  helm install a b\nmode: 0755\nlist:\n  - a\n  - b\n"],
    ]);
  });
});

describe("a HelmRelease", () => {
  const release = (spec, name = "shop") =>
    `kind: HelmRelease\nmetadata: { name: ${name}, namespace: flux }\nspec:\n${spec}\n`;
  const from = (kind) => `  chart: { spec: { chart: demo, version: 1.x, sourceRef: { kind: ${kind}, name: acme } } }`;
  const source = (kind, spec) => `---\nkind: ${kind}\nmetadata: { name: acme }\nspec: ${spec}\n`;
  const inRegistry = (version) => ({ kind: "oci", url: "oci://registry.test/demo", version });

  test.each([
    [release(from("HelmRepository")), { kind: "search", words: "demo", repository: "acme", version: "1.x" }],
    [
      release(from("HelmRepository")) +
        source("HelmRepository", "{ type: oci, url: 'oci://registry.test', insecure: true }"),
      { ...inRegistry("1.x"), plainHttp: true },
    ],
    [
      release(from("GitRepository")) +
        source("GitRepository", "{ url: 'ssh://git@github.com/acme/charts', ref: { branch: a, tag: b } }"),
      onGitHub("demo", "b"),
    ],
    [
      release("  chartRef: { kind: OCIRepository, name: acme }") +
        source("OCIRepository", "{ url: 'oci://registry.test/demo', ref: { tag: a, semver: ^1 } }"),
      inRegistry("^1"),
    ],
  ])("finds its chart in %j", (text, target) => expect(understand(text)[0].target).toEqual(target));

  test("is named as Flux names it", () => {
    const settingsOf = (name) =>
      understand(release(`${from("HelmRepository")}\n  targetNamespace: web`, name))[0].release.settings;
    expect(settingsOf("shop")).toEqual({ releaseName: "web-shop", namespace: "web" });
    expect(settingsOf("x".repeat(50)).releaseName).toMatch(/^web-x{36}-[0-9a-f]{12}$/);
  });

  test("takes values from the objects pasted with it, and resolves anchors from outside its values", async () => {
    const text = `${release(`${from("HelmRepository")}
  releaseName: &name mine
  valuesFrom:
    - { kind: Secret, name: keys, valuesKey: pw, targetPath: auth.password }
    - { kind: ConfigMap, name: base }
    - { kind: Secret, name: absent }
  values: { name: *name }`)}---
kind: List
items:
  - { kind: Secret, metadata: { name: keys }, data: { pw: ${Buffer.from("é").toString("base64")} } }
  - { kind: ConfigMap, metadata: { name: base }, data: { values.yaml: "a: 1" } }`;
    expect((await layersIn(text)).layers).toEqual([
      ["base.yaml", "a: 1"],
      ["absent.yaml", "# Add the file absent.yaml, or paste its contents here.\n"],
      ["values.yaml", "name: mine\nauth:\n  password: é\n"],
    ]);
  });
});
