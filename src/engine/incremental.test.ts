import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bytesOf, chartYaml, demo, FIXED } from "./conformance/demo.ts";

const DEPENDENCIES = `dependencies:
- {name: sub, version: 1.0.0, condition: sub.enabled}
- {name: sub, version: 1.0.0, alias: twin, condition: "twin.enabled,a.enabled"}
`;

const HELPERS = `
{{- define "show" }}{{ toJson . }}{{ end }}
{{- define "name" }}{{ .Values.name | default .Chart.Name }}-{{ .Release.Name }}{{ end }}
{{- define "where" }}{{ .Template.Name }}{{ end }}
{{- define "wrapped" }}{{ .label }}:{{ include "name" .context }}:{{ toJson (.context.Values.a).b }}{{ end }}
{{- define "poke" }}{{ $_ := set . "pokes" (add1 .pokes) }}{{ .pokes }}{{ end }}
{{- define "secret" }}{{ randAlphaNum 6 }}{{ end }}
{{- define "secrets" }}{{ include "secret" . }}{{ range 2 }}{{ include "secret" $ }}{{ end }}{{ .Values.name }}{{ end }}
{{- define "map" }}{{ if kindIs "map" . }}yes{{ end }}{{ end }}`;

/** Each reads or writes shared state in a way of its own. */
const STATEMENTS = [
  `{{ toJson .Values }}`,
  `{{ toJson .Values.a }}`,
  `{{ toJson .Values.global }}`,
  `{{ toJson .Values.list }} {{ toJson .Shared }}`,
  `{{ include "show" .Values.b }}`,
  `{{ include "name" . }} {{ include "where" . }}`,
  `{{ include "wrapped" (dict "label" .Values.name "context" $) }}`,
  `{{ keys .Values | sortAlpha }} {{ len . }} {{ hasKey .Values "b" }}`,
  `{{ if .Values.a }}on{{ end }} {{ (.Values.a).b }}`,
  `{{ tpl (.Values.text | toString) . }}`,
  `{{ include "secret" . }} {{ include "secret" . }} {{ now | date "2006" }}`,
  `{{ range $name, $chart := .Subcharts }}{{ $name }} {{ toJson $chart.Values.a }}{{ end }}`,
  `{{ $d := dict }}{{ include "poke" $d }}{{ include "poke" $d }}{{ include "poke" dict }}`,
  `{{ include "secrets" . }} {{ include "secrets" . }}`,
  `{{ include "poke" .Values }}`,
  `{{ include "poke" . }}`,
  `{{ $_ := set .Values "name" (print .Values.name "+") }}`,
  `{{ $_ := set .Values "b" .Values.a }}`,
  `{{ $_ := set .Values "b" (dict "b" (dict "a" .Values.name)) }}`,
  `{{ $_ := unset .Values "a" }}`,
  `{{ $_ := set . "Values" (toJson .Values | fromJson) }}`,
  `{{ $_ := set . "Values" (mergeOverwrite (dict "a" (dict "name" "kept")) .Values) }}`,
  `{{ $d := dict "a" .Values.name }}{{ $_ := set .Values "b" (dict "a" $d "b" (ternary $d (deepCopy $d) (empty .Values.enabled))) }}`,
  `{{ $d := dict }}{{ $_ := set .Values "b" (dict "a" $d) }}{{ $_ := set .Values "list" (chunk 1 (list $d)) }}`,
  `{{ if include "map" .Values.b }}{{ if include "map" .Values.b.a }}{{ include "poke" .Values.b.a }}{{ end }}{{ end }}`,
  `{{ $v := deepCopy .Values }}{{ $_ := set . "Values" $v }}{{ $_ := set $v "name" "late" }}{{ keys $v | sortAlpha }} {{ toJson $v.a }}`,
  `{{ $v := toJson .Values | fromJson }}{{ $a := $v.a }}{{ $_ := set . "Values" $v }}{{ if include "map" $a }}{{ include "poke" $a }}{{ end }}{{ toJson $v }}`,
  `{{ $v := toJson .Values | fromJson }}{{ $_ := set . "Values" $v }}{{ if $v.enabled }}{{ $_ := set . "Shared" (dict "own" dict "a" $v.a) }}{{ end }}`,
  `{{ $v := toJson .Values | fromJson }}{{ if $v.enabled }}{{ $_ := set $v "b" $v.a }}{{ end }}{{ $_ := set . "Values" $v }}`,
  `{{ $v := toJson .Values | fromJson }}{{ $_ := set . "Values" $v }}{{ $_ := unset .Values "text" }}{{ len $v }} {{ deepEqual $v .Values }} {{ toYaml $v | sha1sum }}`,
  `{{ $d := dict "a" .Values.name }}{{ $_ := set .Values "b" $d }}{{ $_ := set .Values "b" (dict "a" 1 "b" $d) }}{{ include "poke" $d }}{{ include "show" $d }}`,
  `{{ $d := dict "name" .Values.name }}{{ $_ := set $d "self" $d }}{{ $_ := set . "Loop" $d }}{{ .Loop.self.self.name }}{{ $_ := unset . "Loop" }}`,
  `{{ $l := list (dict "a" .Values.name) }}{{ $_ := set .Values "list" $l }}{{ include "poke" (first $l) }}{{ if .Values.enabled }}{{ $_ := set .Values "b" (dict "a" $l) }}{{ end }}`,
  `{{ range $n := until (ternary 1 3 (empty .Values.enabled)) }}{{ $d := dict "a" $n }}{{ $_ := set $.Values "b" (dict "a" $d "b" $.Values.b) }}{{ include "poke" $d }}{{ end }}`,
  `{{ $_ := set .Values "b" (dict "a" (split "," (toString .Values.name))) }}`,
  `{{ $_ := merge .Values (dict "b" (dict "a" (split "," "p,q"))) }}`,
  `{{ $_ := set . "Shared" (dict "a" .Values.a "own" dict) }}`,
  `{{ with .Shared }}{{ $_ := set .own "by" $.Template.Name }}{{ end }}`,
  `{{ if include "map" .Values.a }}{{ $_ := set .Values.a "b" .Values.enabled }}{{ end }}`,
  `{{ if include "map" .Values.b }}{{ $_ := mergeOverwrite .Values (dict "a" (deepCopy .Values.b)) }}{{ end }}`,
  `{{ if include "map" .Values.a }}{{ $_ := merge .Values.a (dict "a" (dict "enabled" true)) }}{{ end }}`,
  `{{ if include "map" ((.Values.global).a).b }}{{ $_ := set .Values.global.a.b "by" .Chart.Name }}{{ end }}`,
  `{{ if kindIs "slice" .Values.list }}{{ range .Values.list }}{{ if include "map" . }}{{ include "poke" . }}{{ end }}{{ end }}{{ end }}`,
  `{{ $_ := set . "Words" (splitList "," "c,a,b") }}`,
  `{{ .Words }}{{ if and .Words .Values.enabled }}{{ sortAlpha .Words }}{{ end }}`,
  `{{ .Chart.Keywords }}{{ if .Values.enabled }}{{ sortAlpha .Chart.Keywords }}{{ end }}`,
  `{{ if eq (toString .Values.name) "x" }}{{ fail "no x" }}{{ end }}`,
];

const FILES = [
  "templates/a.yaml",
  "templates/b.yaml",
  "templates/c.yaml",
  "charts/sub/templates/a.yaml",
  "charts/sub/templates/b.yaml",
];

const template = fc
  .array(fc.constantFrom(...STATEMENTS), { minLength: 1, maxLength: 4 })
  .map((statements) => `out: |\n  .\n${statements.map((each) => `  ${each}\n`).join("")}`);

const key = fc.constantFrom("a", "b", "name", "enabled", "list", "text");
const path = fc.tuple(
  fc.constantFrom([], [], ["sub"], ["twin"], ["global"], ["global", "a"]),
  fc.array(key, { minLength: 1, maxLength: 2 }),
);
const value = fc.constantFrom(
  undefined,
  null,
  true,
  false,
  0,
  1,
  "x",
  "",
  "{{ .Values.name }}",
  {},
  { b: { a: 1 } },
  [],
  [{ a: 1 }, 2],
);

const edit = fc.oneof(
  { weight: 8, arbitrary: fc.record({ path: path.map((parts) => parts.flat()), value }) },
  { weight: 1, arbitrary: fc.record({ file: fc.constantFrom(...FILES), template }) },
  {
    weight: 1,
    arbitrary: fc.record({ helpers: fc.constantFrom(HELPERS, HELPERS.replace(".Release.Name", ".Release.Namespace")) }),
  },
  {
    weight: 1,
    arbitrary: fc.record({
      option: fc.constantFrom(
        { releaseName: "other" },
        { helmVersion: 3 },
        { now: new Date(0) },
        { seed: new Uint8Array(32) },
      ),
    }),
  },
  { weight: 1, arbitrary: fc.constant({ explains: true }) },
);

function withValue(values, [first, ...rest], newValue) {
  const map = values && typeof values === "object" && !Array.isArray(values) ? values : {};
  return { ...map, [first]: rest.length > 0 ? withValue(map[first], rest, newValue) : newValue };
}

describe("a renderer that keeps its results", () => {
  test("ends any sequence of edits in the bytes of a first render", async () => {
    let rendered = 0;
    const property = fc.asyncProperty(
      fc.tuple(...FILES.map(() => template)),
      fc.array(edit, { minLength: 3, maxLength: 10 }),
      async (templates, edits) => {
        const files = {
          "Chart.yaml": chartYaml("demo", `keywords: [z, k]\n${DEPENDENCIES}`),
          "values.yaml": "a: {b: {a: 1}}\nlist: [{a: 1}]\ntext: plain\nglobal: {a: {b: {a: 1}}}\n",
          "templates/_helpers.tpl": HELPERS,
          "charts/sub/Chart.yaml": chartYaml("sub"),
          "charts/sub/values.yaml": "enabled: true\na: {b: 2}\nglobal: {a: {b: {name: sub}}}\n",
          ...Object.fromEntries(FILES.map((file, i) => [file, templates[i]])),
        };
        const renderer = demo(files);
        let [values, options] = [{}, FIXED];
        let result = await renderer.render(options);
        for (const each of edits) {
          const changed = each.file
            ? { [each.file]: each.template }
            : each.helpers && { "templates/_helpers.tpl": each.helpers };
          if (changed) renderer.update(bytesOf(Object.assign(files, changed) && changed));
          if (each.path) values = withValue(values, each.path, each.value);
          if (each.explains && result.manifest) await renderer.explain(result);
          options = { ...options, ...each.option, values: [JSON.stringify(values)] };
          result = await renderer.render(options);
          expect(result).toEqual(await demo(files).render(options));
          if (result.manifest) rendered++;
        }
      },
    );
    await fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 100) });
    expect(rendered).toBeGreaterThan(500);
  });

  test.each([
    ["a value", `{{ .Values.a }}`, "", [{ values: ["a: 1"] }, { values: ["a: 2"] }]],
    ["a new key", `{{ len .Values }}`, "", [{ values: ["a: 1"] }, { values: [] }]],
    ["the clock", `{{ now | unixEpoch }}`, "", [{ now: new Date(0) }, { now: new Date(5000) }]],
    [
      "a write that comes and goes",
      `{{ .Values.b }}`,
      `{{ if .Values.a }}{{ $_ := set .Values "b" 1 }}{{ end }}`,
      [{ values: ["a: 1"] }, { values: [] }],
    ],
    [
      "a subchart's last template",
      `{{ .Subcharts.sub.Template.Name }} {{ .Values.a }}`,
      "",
      [{ values: ["a: 1"] }, { values: ["a: 2"] }],
    ],
    [
      "a change beside a failure at a limit",
      `{{ .Values.b }}`,
      `{{ if .Values.a }}{{ until 9999999 }}{{ end }}`,
      [{ values: ["{a: 1, b: 1}"] }, { values: ["b: 1"] }],
    ],
  ])("passes over no file that %s reaches", async (_, reader, earlier, edits) => {
    // Helm runs the subchart first, and then z, m and a.
    const files = {
      "charts/sub/Chart.yaml": chartYaml("sub"),
      "charts/sub/templates/a.yaml": "a: 1",
      "charts/sub/templates/b.yaml": "b: 1",
      "templates/z.yaml": `z: 1${earlier}`,
      "templates/m.yaml": `m: "${reader}"`,
      "templates/a.yaml": "a: 1",
    };
    const renderer = demo(files);
    for (const each of [{}, ...edits]) {
      const options = { ...FIXED, ...each };
      expect(await renderer.render(options)).toEqual(await demo(files).render(options));
    }
  });

  test("keeps the identity of the documents that an edit leaves alone", async () => {
    const renderer = demo({
      "templates/two.yaml": "a: {{ .Values.a }}\n---\nb: {{ .Values.b }}\n",
      "templates/one.yaml": "c: {{ .Values.c }}\n",
    });
    const before = await renderer.render({ values: ["a: 1"] });
    const after = await renderer.render({ values: ["a: 2"] });
    expect(after.documents.map((document, i) => document === before.documents[i])).toEqual([true, false, true]);
  });

  test("keeps the results of later files when the first one rebuilds all values", async () => {
    const renderer = demo({
      "values.yaml": "a: {b: 1}\nc: {d: 1}",
      "templates/z.yaml": `{{ $_ := set . "Values" (toJson .Values | fromJson) }}`,
      "templates/a.yaml": `a: {{ .Values.a.b }}{{ .Capabilities.APIVersions.Has "v1" }}`,
    });
    const [before] = (await renderer.render()).clusterQueries;
    expect((await renderer.render({ values: ["c: {d: 2}"] })).clusterQueries[0]).toBe(before);
    expect((await renderer.render({ values: ["a: {b: 2}"] })).clusterQueries[0]).not.toBe(before);
  });

  test("keeps the results of a file's own calls when it rebuilds all values before them", async () => {
    const renderer = demo({
      "values.yaml": "a: {b: 1}\nc: {d: 1}",
      "templates/_helpers.tpl": `{{ define "a" }}{{ .Values.a.b }}{{ .Capabilities.APIVersions.Has "v1" }}{{ end }}`,
      "templates/a.yaml": `{{ $_ := set . "Values" (toJson .Values | fromJson) }}a: {{ include "a" . }}{{ .Values.c.d }}`,
    });
    await renderer.render();
    const [before] = (await renderer.render({ values: ["c: {d: 2}"] })).clusterQueries;
    expect((await renderer.render({ values: ["c: {d: 3}"] })).clusterQueries[0]).toBe(before);
    expect((await renderer.render({ values: ["a: {b: 2}"] })).clusterQueries[0]).not.toBe(before);
  });

  test.each([
    [
      "a part of what was parsed is stored by itself, and then no longer",
      `{{ $v := fromJson "{\\"a\\": {\\"n\\": 1}}" }}{{ $_ := set . "Whole" $v }}{{ $_ := set . "Part" (ternary $v.a (dict "n" 2) .Values.is) }}`,
      "{{ list .Whole .Part | toJson }}",
      ["is: true", "is: false"],
    ],
    [
      "a list loses its last item",
      `{{ $_ := set .Values "x" 1 }}`,
      "{{ toJson .Values }}",
      ["list: [1, 2]", "list: [1]"],
    ],
  ])("gives the bytes of a first render when %s", async (_, first, second, [before, after]) => {
    const files = { "templates/z.yaml": first, "templates/a.yaml": `a: ${second}` };
    const renderer = demo(files);
    await renderer.render({ values: [before] });
    const { manifest } = await renderer.render({ values: [after] });
    expect(manifest).toBeDefined();
    expect(manifest).toBe((await demo(files).render({ values: [after] })).manifest);
  });

  test("sees a file that was changed in place, added or deleted", async () => {
    const files = bytesOf({ "templates/a.yaml": "a: 1" });
    const renderer = demo({ "templates/b.yaml": "b: 1" });
    renderer.update(files);
    expect((await renderer.render()).documents.map(({ text }) => text)).toEqual(["a: 1", "b: 1"]);
    files.get("templates/a.yaml")[3]++;
    renderer.update(new Map([...files, ["templates/b.yaml", undefined]]));
    expect((await renderer.render()).documents.map(({ text }) => text)).toEqual(["a: 2"]);
  });
});
