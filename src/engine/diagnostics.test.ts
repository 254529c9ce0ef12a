import { describe, expect, test } from "vitest";
import { chartYaml, demo } from "./conformance/demo.ts";

const diagnosticsOf = async (files, options) => (await demo(files).render(options)).diagnostics;

describe("a failing template", () => {
  test("is named with its line, column, excerpt, calls and the value to blame", async () => {
    const diagnostics = await diagnosticsOf({
      "values.yaml": "web: {}",
      "templates/_helpers.tpl": `{{- define "image" -}}\n  é{{ .settings.image.tag }}\n{{- end }}`,
      "templates/a.yaml": `kind: Pod\nimage: {{ include "image" (dict "settings" .Values.web) }}`,
    });
    expect(diagnostics).toMatchObject([
      {
        code: "template",
        message: expect.stringContaining("nil pointer evaluating .tag"),
        location: { file: "templates/_helpers.tpl", line: 2, column: 7 },
        excerpt: { line: 2, lines: expect.arrayContaining(["  é{{ .settings.image.tag }}"]) },
        callChain: [{ name: "image", location: { file: "templates/a.yaml", line: 2, column: 11 } }],
        valuePath: ["web", "image"],
      },
    ]);
  });

  test.each([
    ["a wrong type", `{{ .Values.pin | b64enc }}`, ["pin"], /expected string; got float64.*quote/],
    ["a list item", `{{ range .Values.list }}{{ upper .name }}{{ end }}`, ["list", 1, "name"], /expected string/],
    ["a range over text", `{{ range .Values.text }}{{ end }}`, ["text"], /can't iterate/],
    ["a comparison", `{{ eq .Values.pin 1 }}`, ["pin"], /incompatible types.*floats/],
    ["text for tpl that does not parse", `{{ tpl .Values.text . }}`, ["text"], /given to tpl does not parse/],
    ["text for tpl that fails", `{{ tpl .Values.divide . }}`, ["divide"], /line 1 of the text given to tpl/],
  ])("blames the value behind %s", async (_, template, valuePath, message) => {
    const values = `pin: 1234\nlist: [{name: a}, {name: 2}]\ntext: "{{ oops"\ndivide: "{{ div 1 0 }}"`;
    expect(await diagnosticsOf({ "values.yaml": values, "templates/a.yaml": `a: ${template}` })).toMatchObject([
      { valuePath, message: expect.stringMatching(message), location: { file: "templates/a.yaml", line: 1 } },
    ]);
  });

  test("blames a subchart's value and a global as the user would set them", async () => {
    const diagnostics = await diagnosticsOf({
      "charts/db/Chart.yaml": chartYaml("db"),
      "charts/db/templates/a.yaml": `a: {{ required "user" .Values.user }}\nb: {{ required "zone" .Values.global.zone }}`,
    });
    expect(diagnostics.map(({ valuePath }) => valuePath)).toEqual([
      ["db", "user"],
      ["global", "zone"],
    ]);
  });

  test("leaves the documents that did render", async () => {
    const { documents } = await demo({ "templates/a.yaml": "a: 1", "templates/b.yaml": "{{ div 1 0 }}" }).render();
    expect(documents.map(({ text }) => text)).toEqual(["a: 1"]);
  });

  test("says where an unclosed block began", async () => {
    expect(await diagnosticsOf({ "templates/a.yaml": "a: 1\n{{ if .Values.a }}\nb: 2\n" })).toMatchObject([
      { code: "template-syntax", message: expect.stringContaining("{{if}} on line 2"), location: { line: 4 } },
    ]);
  });
});

describe("a chart's demands", () => {
  test("come all at once, with the schema's, and once each", async () => {
    const diagnostics = await diagnosticsOf(
      {
        "values.yaml": "mode: odd\nport: 80",
        "values.schema.json": `{"properties": {"port": {"type": "integer"}}, "required": ["owner"]}`,
        "templates/_helpers.tpl": `{{ define "bucket" }}{{ required "name a bucket" .Values.bucket }}{{ end }}`,
        "templates/b.yaml": `a: {{ include "bucket" . }}\nb: {{ required "name a region" .Values.region }}\nc: {{ .Values.region.x }}`,
        "templates/a.yaml": `a: {{ include "bucket" . }}\n{{ if eq .Values.mode "odd" }}{{ fail "odd mode" }}{{ end }}`,
      },
      { values: [{ name: "prod.yaml", text: "# ports\nport: web" }] },
    );
    expect(
      diagnostics.filter(({ code }) => code === "demand").map(({ message, valuePath }) => [message, valuePath]),
    ).toEqual([
      ["name a bucket", ["bucket"]],
      ["name a region", ["region"]],
      ["odd mode", ["mode"]],
    ]);
    expect(diagnostics).toHaveLength(5);
    expect(diagnostics).toContainEqual(
      expect.objectContaining({
        code: "schema",
        valuePath: ["port"],
        location: { file: "prod.yaml", layer: 0, line: 2 },
      }),
    );
  });
});

test.each([
  ["a no-break space after a colon", "a:\u00a01\nb: 2\n", /no-break space/, 1],
  ["a Markdown fence", "a: 1\n```\n", /Markdown fence/, 2],
  ["a list that is never closed", "a: 1\nb: [\n", /text ends/, 2],
])("a values file with %s is refused at its line", async (_, text, message, line) => {
  expect(await diagnosticsOf({}, { values: [text] })).toMatchObject([
    { code: "values", message: expect.stringMatching(message), location: { layer: 0, line } },
  ]);
});

test.each([
  ["a trailing comma", '{\n  "required": ["a",]\n}', /no comma/, 20],
  ["a comment", "{\n  // none\n}", /no comments/, 3],
  ["a bare word", '{\n  "maximum": NaN\n}', /invalid character 'N'/, 14],
])("a schema with %s is refused at its line", async (_, text, message, column) => {
  expect(await diagnosticsOf({ "values.schema.json": text })).toMatchObject([
    { message: expect.stringMatching(message), location: { file: "values.schema.json", line: 2, column } },
  ]);
});

test.each([
  ["breaks its YAML", "{{/* a */}}\nkind: Pod\nmetadata:\n\u00a0\u00a0labels:\n    a: b\n  name: c"],
  ["turns a map into text", "{{/* a */}}\nkind: Pod\nmetadata:\n  name:\u00a0c"],
])("a no-break space in a template that %s is named, with its line", async (_, template) => {
  expect(await diagnosticsOf({ "templates/a.yaml": template })).toMatchObject([
    { code: "output", message: expect.stringContaining("no-break space"), location: { line: 4 } },
  ]);
});

test("invalid output shows the rendered lines and the template line that wrote them", async () => {
  const diagnostics = await diagnosticsOf({
    "values.yaml": "note: 'a: b'",
    "templates/_helpers.tpl": `{{ define "notes" }}\nfirst: 1\nsecond: {{ .Values.note }}\n{{- end }}`,
    "templates/a.yaml": `{{- /* one\ntwo */}}\nnotes: {{- include "notes" . | trim | nindent 2 }}`,
  });
  expect(diagnostics).toMatchObject([
    {
      code: "output",
      location: { file: "templates/_helpers.tpl", line: 3 },
      callChain: [{ name: "notes", location: { file: "templates/a.yaml", line: 3 } }],
      output: { line: 4, lines: expect.arrayContaining(["  second: a: b"]) },
      valuePath: ["note"],
    },
  ]);
});
