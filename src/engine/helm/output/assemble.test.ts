import fc from "fast-check";
import { expect, test } from "vitest";
import { Renderer } from "../../index.ts";

const rendererOf = (texts) =>
  new Renderer(
    new Map(
      Object.entries({ "Chart.yaml": "apiVersion: v2\nname: top\nversion: 1.0.0", ...texts }).map(([path, text]) => [
        path,
        Buffer.from(text),
      ]),
    ),
  );

test("an unchanged document of a changed file stays the same object", async () => {
  const renderer = rendererOf({ "templates/a.yaml": "kind: A\n---\nkind: B\nvalue: {{ .Values.a }}" });
  const before = await renderer.render({ values: ["a: 1"] });
  const after = await renderer.render({ values: ["a: 2"] });
  expect(after.documents[0]).toBe(before.documents[0]);
  expect(after.documents[1].text).toBe("kind: B\nvalue: 2");
});

test("invalid output is placed in the whole rendered file, and the other documents stay", async () => {
  const { manifest, documents, diagnostics } = await rendererOf({
    "templates/a.yaml": "\nkind: A\n---\n\nkind: B\nbad: a: b\n",
    "templates/c.yaml": "kind: C",
  }).render();
  expect(manifest).toBeUndefined();
  expect(documents.map(({ kind }) => kind)).toEqual(["A", "C"]);
  expect(diagnostics).toMatchObject([{ code: "output", location: { file: "templates/a.yaml" }, output: { line: 6 } }]);
});

test("documents carry their role and head, in printed order", async () => {
  const hook = (event) => `kind: Job\nmetadata: {name: é, annotations: {helm.sh/hook: ${event}}}`;
  const { documents } = await rendererOf({
    "templates/a.yaml": `${hook("test")}\n---\n${hook("pre-install")}\n---\napiVersion: v1\nkind: Pod`,
    "crds/a.yaml": "kind: CustomResourceDefinition",
  }).render({ includeCrds: true });
  expect(documents).toMatchObject([
    { role: "crd", kind: "CustomResourceDefinition", source: "top/crds/a.yaml", file: "crds/a.yaml" },
    { role: "resource", apiVersion: "v1", kind: "Pod", source: "top/templates/a.yaml", file: "templates/a.yaml" },
    { role: "test", name: "é" },
    { role: "hook", name: "é" },
  ]);
});

test("a subchart's notes are shown only on request", async () => {
  const renderer = rendererOf({
    "templates/NOTES.txt": "mine",
    "charts/db/Chart.yaml": "apiVersion: v2\nname: db\nversion: 1.0.0",
    "charts/db/templates/NOTES.txt": "theirs",
  });
  expect((await renderer.render()).notes).toBe("mine");
  expect((await renderer.render({ renderSubchartNotes: true })).notes).toBe("mine\ntheirs");
});

test("each question about an API version is reported with its answer", async () => {
  const renderer = rendererOf({ "templates/a.yaml": 'a: {{ .Capabilities.APIVersions.Has "x/v1" }}' });
  const asked = { type: "api", apiVersion: "x/v1" };
  expect((await renderer.render()).clusterQueries).toEqual([{ ...asked, found: false }]);
  expect((await renderer.render({ apiVersions: ["x/v1"] })).clusterQueries).toEqual([{ ...asked, found: true }]);
});

test.each([3, 4])("Helm %i: any sequence of edits ends in the output of a first render", async (helmVersion) => {
  const texts = {
    "templates/a": "{{ .Values.a }}",
    "templates/b": "{{ .Values.b }}",
    "templates/NOTES.txt": "{{ .Values.a }}",
  };
  const hook = "kind: Job\nmetadata: {annotations: {helm.sh/hook: test}}";
  const document = fc.constantFrom("kind: Job\nv: 1", "kind: Job\nv: 2", "kind: Job\nv: 3", "kind: Pod", hook, "- bad");
  const stream = fc.array(document, { maxLength: 2 }).map((documents) => documents.join("\n---\n"));
  const renderer = rendererOf(texts);
  const values = { a: "", b: "" };
  await fc.assert(
    fc.asyncProperty(fc.constantFrom("a", "b"), stream, fc.boolean(), async (key, text, skipTests) => {
      values[key] = text;
      const options = { helmVersion, skipTests, values: [JSON.stringify(values)] };
      expect(await renderer.render(options)).toEqual(await rendererOf(texts).render(options));
    }),
    { seed: 1, numRuns: 300 },
  );
});
