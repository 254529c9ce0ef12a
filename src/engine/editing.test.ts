import { expect, test } from "vitest";
import { Renderer } from "./renderer.ts";

const OPTIONS = { seed: new Uint8Array(32), now: new Date(0) };

const rendererOf = (texts) =>
  new Renderer(
    new Map(
      Object.entries({ "Chart.yaml": "apiVersion: v2\nname: a\nversion: 1.0.0", ...texts }).map(([path, text]) => [
        path,
        Buffer.from(text as string),
      ]),
    ),
  );

async function untaken(texts, file) {
  const stretches = await rendererOf(texts).withEditing((editing) => editing.untaken(OPTIONS, file));
  return stretches!.map(({ start, end }) => texts[file].slice(start.column - 1, end.column - 1));
}

test.each([
  ["{{ if false }}a{{ else if true }}b{{ else }}c{{ end }}", ["a", "c"]],
  ["{{- if true -}} a {{- else -}} }b {{- end -}} ", [" }b "]],
  ["{{ with $x := 0 }}a{{ if true }}b{{ end }}{{ else }}c{{ end }}", ["a{{ if true }}b{{ end }}"]],
  ["{{ range list }}a{{ else }}b{{ end }}{{ range list 1 }}c{{ else }}d{{ end }}", ["a", "d"]],
  ["{{ range $i := list 0 1 }}{{ if $i }}a{{ else }}b{{ end }}{{ end }}", []],
  ['{{/* {{ end }} */}}{{ if eq "}}" "{{" }}a{{ end }}', ["a"]],
  ["{{ if true }}{{ else }}a{{ end }}{{ if false }}{{ else }}b{{ end }}", ["a", ""]],
])("the branches not taken in %s", async (text, expected) => {
  expect(await untaken({ "templates/a.yaml": text }, "templates/a.yaml")).toEqual(expected);
});

test("a branch of a helper is taken if any caller takes it", async () => {
  const texts = {
    "templates/_a.tpl": '{{ define "a" }}{{ if eq . 1 }}one{{ else if eq . 2 }}two{{ else }}more{{ end }}{{ end }}',
    "templates/a.yaml": '# {{ include "a" 1 }}',
    "templates/b.yaml": '# {{ include "a" 2 }}',
  };
  expect(await untaken(texts, "templates/_a.tpl")).toEqual(["more"]);
});

test("names are found while a template does not parse, but not in comments", async () => {
  const renderer = rendererOf({
    "templates/_a.tpl": '{{/* define "old" */}}\n{{ define "a" }}{{ .Values.image.tag }}{{ .Values.images }}{{ end }}',
    "templates/a.yaml": '{{ $.Values.image }}\n{{ include "a" ',
  });
  const placesOf = (mentions) => mentions.map(({ location }) => `${location.file}:${location.line}`).sort();
  expect(
    await renderer.withEditing((editing) => [
      placesOf(editing.outline().definitions),
      placesOf(editing.uses({ kind: "template", name: "a" })),
      placesOf(editing.uses({ kind: "value", name: "image" })),
    ]),
  ).toEqual([["templates/_a.tpl:2"], ["templates/a.yaml:2"], ["templates/_a.tpl:2", "templates/a.yaml:1"]]);
});

test("a value's uses are found through with, variables, loops and named templates, and not in another chart", async () => {
  const lines = [
    "{{ with .Values.image }}",
    "é{{ .tag }}{{ .tag }}",
    "{{ .name }}{{ end }}{{ $all := .Values }}",
    '{{ index $all "image" "tag" }}',
    '{{ include "a" (dict "root" $all.image) }}{{ index $all $all.key }}',
  ];
  const renderer = rendererOf({
    "templates/_a.tpl": '{{ define "a" }}{{ .root.tag }}{{ end }}\n{{ define "idle" }}{{ .Values.image.tag }}{{ end }}',
    "templates/a.yaml": lines.join("\n"),
    "charts/b/Chart.yaml": "apiVersion: v2\nname: b\nversion: 1.0.0",
    "charts/b/templates/b.yaml": "{{ .Values.image.tag }}",
  });
  const uses = await renderer.withEditing((editing) => editing.uses({ kind: "value", name: "image.tag" }));
  expect(uses.map(({ location }) => Object.values(location).join(":"))).toEqual([
    "templates/_a.tpl:1:20",
    "templates/_a.tpl:2:23",
    "templates/a.yaml:2:5",
    "templates/a.yaml:4:4",
  ]);
});

test("an expression sees the values of its file's chart, and changes nothing", async () => {
  const renderer = rendererOf({
    "values.yaml": "who: top",
    "templates/a.yaml": "who: {{ .Values.who }}",
    "charts/b/Chart.yaml": "apiVersion: v2\nname: b\nversion: 1.0.0",
    "charts/b/values.yaml": "who: below",
    "charts/b/templates/b.yaml": "",
  });
  const evaluate = (file, expression) => renderer.withEditing((editing) => editing.evaluate(OPTIONS, file, expression));
  expect(await evaluate("charts/b/templates/_b.tpl", ".Values.who")).toEqual({ text: "below" });
  expect(await evaluate("values.yaml", '{{ $_ := set .Values "who" "é" }}{{ .Values.who }}')).toEqual({ text: "é" });
  expect(await evaluate("values.yaml", "list .Values.who 2")).toEqual({ text: "- top\n- 2" });
  expect(await evaluate("values.yaml", ".Values.no.such")).toMatchObject({
    diagnostic: { message: expect.stringMatching(/nil pointer/) },
  });
  expect((await renderer.render(OPTIONS)).manifest).toContain("who: top");
});
