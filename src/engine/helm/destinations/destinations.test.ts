import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { rendererOf, WITH_SUBCHART } from "../usage/testing.ts";

const head = (kind, apiVersion = "v1") => `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: a\n`;
const dotted = (pattern) => pattern.map((key) => key ?? "*").join(".");

function flatten(use, path = []) {
  const own = use.destinations.map(
    ({ resource, field, as }) => `${dotted(path)} ${as} ${resource.kind}.${dotted(field)}`,
  );
  return [...own, ...[...use.children].flatMap(([key, child]) => flatten(child, [...path, key]))];
}

const landings = async (files) => flatten((await rendererOf(files).destinations()).values).sort();

test.each([
  ["a: {{ .Values.x }}", "x value Pod.spec.a"],
  ["a: {{ .Values.x | default 3 }} # why", "x value Pod.spec.a"],
  ["a: {{ .Values.x | quote }}", "x converted Pod.spec.a"],
  ['a: "{{ .Values.x }}"', "x converted Pod.spec.a"],
  ["a: {{ .Values.x | int }}", "x converted Pod.spec.a"],
  ["a: {{ if .Values.on }}{{ .Values.x }}{{ else }}b{{ end }}:1", "x part Pod.spec.a"],
  ['a: {{ printf "%s:%s" .Values.x "1" }}', "x part Pod.spec.a"],
  ['{{ printf "a: %s" .Values.x }}', "x value Pod.spec.a"],
  ["a: {{- toYaml .Values.x | nindent 4 }}", "x tree Pod.spec.a"],
  ["a:\n{{ toYaml .Values.x | indent 4 }}", "x tree Pod.spec.a"],
  ["a:\n  - b: 1\n  {{- with .Values.x }}{{ toYaml . | nindent 2 }}{{ end }}", "x tree Pod.spec.a"],
  ["a:\n    b: 1\n  {{- toYaml .Values.x | nindent 2 }}", "x tree Pod.spec"],
  ['a: {{ dict "b" (list .Values.x) | toJson }}', "x tree Pod.spec.a.b.*"],
  ['a: {{- omit .Values.x "enabled" | toYaml | nindent 4 }}', "x tree Pod.spec.a"],
  ["a:\n    {{- tpl .Values.x . | nindent 4 }}", "x source Pod.spec.a"],
  ["a: |\n    b: {{ .Values.x }}", "x part Pod.spec.a"],
  ["a:\n  {{- range .Values.x }}\n  - b: {{ .y }}\n  {{- end }}", "x.*.y value Pod.spec.a.*.b"],
  ["a:\n  {{- range $k, $v := .Values.x }}\n    {{ $k }}: {{ $v }}\n  {{- end }}", "x.* value Pod.spec.a.*"],
  ["a:\n  {{- if .Values.on }}\n  b: 1\n  {{- else }}\n    c: {{ .Values.x }}\n  {{- end }}", "x value Pod.spec.a.c"],
  ['a:\n    {{- include "inner" .Values.x | nindent 4 }}', "x.y value Pod.spec.a.b.c"],
  ['a:\n    {{ include "inner" .Values.x | indent 4 | trim }}', "x.y value Pod.spec.a.b.c"],
  [
    'a:\n    {{- include "inner" .Values.x | fromYaml | toYaml | nindent 4 }}',
    "x.y part Pod.spec.a",
    "x.y value Pod.spec.a.b.c",
  ],
])("%j", async (body, ...expected) => {
  const files = {
    "templates/_helpers.tpl": '{{- define "inner" -}}\nb:\n  c: {{ .y }}\n{{- end }}',
    "templates/a.yaml": `${head("Pod")}spec:\n  ${body}\n`,
  };
  expect(await landings(files)).toEqual(expected);
});

test("a checksum and a comment are no destinations", async () => {
  const template = `${head("Pod")}# {{ .Values.x }}\nsum: {{ toYaml .Values.x | sha256sum }}\n`;
  expect(await landings({ "templates/a.yaml": template })).toEqual([]);
});

test("each document and each choice of kind is a resource", async () => {
  const template = `{{- if .Values.web.enabled }}
apiVersion: apps/v1
{{- if .Values.sticky }}
kind: StatefulSet
{{- else }}
kind: {{ .Values.kind }}
{{- end }}
{{- if .Values.x }}
a: {{ .Values.x }}
{{- end }}
{{- end }}
---
${head("Service")}b: {{ .Values.x }}
`;
  const files = {
    "values.yaml": "kind: Deployment\nweb: {enabled: false}\n",
    "templates/a.yaml": template,
  };
  const { resources } = await rendererOf(files).destinations();
  const sorted = resources.toSorted((a, b) => a.kind.localeCompare(b.kind));
  expect(sorted.map((each) => [each.kind, each.apiVersions, each.gates.map(dotted), each.isOnByDefault])).toEqual([
    ["Deployment", ["apps/v1"], ["web.enabled", "sticky"], false],
    ["Service", ["v1"], [], true],
    ["StatefulSet", ["apps/v1"], ["web.enabled", "sticky"], false],
  ]);
  expect(await landings(files)).toEqual(["x value Deployment.a", "x value Service.b", "x value StatefulSet.a"]);
});

test("a subchart that is off counts, and its globals are set at the top", async () => {
  const { values, resources } = await rendererOf(WITH_SUBCHART).destinations();
  expect(flatten(values)).toEqual(
    expect.arrayContaining(["db.backup.hour part ConfigMap.data.text", "global.zone part ConfigMap.data.text"]),
  );
  expect(values.children.get("global").children.get("zone").isDeclared).toBe(false);
  expect(values.children.get("replicas").isDeclared).toBe(true);
  expect(resources.find(({ prefix }) => prefix[0] === "db")).toMatchObject({
    gates: [
      ["db", "enabled"],
      ["tags", "storage"],
    ],
    isOnByDefault: false,
  });
});

test("it is worked out once for each set of files", async () => {
  const renderer = rendererOf({
    "templates/a.yaml": `${head("Pod")}a: {{ .Values.x }}\n`,
  });
  expect(await renderer.destinations()).toBe(await renderer.destinations());
  renderer.update(new Map([["templates/a.yaml", new TextEncoder().encode(`${head("Pod")}b: {{ .Values.x }}\n`)]]));
  expect(flatten((await renderer.destinations()).values)).toEqual(["x value Pod.b"]);
});

test("a chart that does not parse, or that doubles its output without end, has none", async () => {
  expect(await rendererOf({ "templates/a.yaml": "{{ if }}" }).destinations()).toBeUndefined();
  const doubling = `{{ $a := "a: ${"1".repeat(4000)}\\n" }}` + '{{ $a = printf "%s%s" $a $a }}'.repeat(60);
  const template = `{{ if .Values.on }}${doubling}${head("Pod")}{{ $a }}{{ end }}`;
  expect(await rendererOf({ "templates/a.yaml": template }).destinations()).toBeUndefined();
});

test("a value's field is where a render puts it", async () => {
  const step = fc.record({
    nesting: fc.constantFrom("key", "item", "flush item"),
    wrapping: fc.constantFrom("none", "if", "else", "include"),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 5 }), async (steps) => {
      let helpers = "";
      const indent = (text, width) => text.replaceAll(/^/gm, " ".repeat(width));
      const body = (i, width) => {
        if (i === steps.length) return indent("leaf: {{ .Values.x }}", width);
        const { nesting, wrapping } = steps[i];
        const lines = (at) => {
          const opening = {
            key: "",
            item: "\n  - first: 1",
            "flush item": "\n- first: 1",
          }[nesting];
          return `${indent(`k${i}:${opening}`, at)}\n${body(i + 1, at + (nesting === "item" ? 4 : 2))}`;
        };
        if (wrapping === "none") return lines(width);
        if (wrapping === "if") return `{{- if .Values.x }}\n${lines(width)}\n{{- end }}`;
        if (wrapping === "else") return `{{- if .Values.off }}\nother: 1\n{{- else }}\n${lines(width)}\n{{- end }}`;
        const inner = lines(0);
        helpers += `{{- define "h${i}" -}}\n${inner}\n{{- end }}\n`;
        return `{{- include "h${i}" . | nindent ${width} }}`;
      };
      const template = `${head("Pod")}${body(0, 0)}\n`;
      const renderer = rendererOf({
        "values.yaml": "x: here",
        "templates/a.yaml": template,
        "templates/_h.tpl": helpers,
      });
      const [{ field }] = (await renderer.destinations()).values.children.get("x").destinations;
      const printed = parse((await renderer.render()).documents[0].text);
      expect(field.reduce((parent, key) => parent[key ?? 0], printed)).toBe("here");
    }),
    { seed: 1, numRuns: 100 },
  );
});

test.each(["$", '(merge (dict "extra" 1) $)'])(
  "values merged under the context %s are no second context",
  async (context) => {
    const renderer = rendererOf({
      "templates/_h.tpl": '{{ define "h" }}{{ .own }}{{ .ctx.Values.x }}{{ end }}',
      "templates/a.yaml": `${head("Pod")}spec: {{ include "h" (merge (dict "ctx" ${context}) .Values.part) }}`,
    });
    const { children } = (await renderer.destinations()).values;
    expect(new Set(children.keys())).toEqual(new Set(["part", "x"]));
    expect([...children.get("part").children.keys()]).toEqual(["own"]);
  },
);
