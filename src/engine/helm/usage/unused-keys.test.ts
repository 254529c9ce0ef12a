import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { manifest, rendererOf, WITH_SUBCHART } from "./testing.ts";

async function flagged(renderer, ...values) {
  const keys = await renderer.unusedKeys(await renderer.render({ values }));
  expect(structuredClone(keys)).toEqual(keys);
  return keys;
}

const summaries = async (renderer, values) =>
  (await flagged(renderer, values)).map(
    ({ path, fix }) => path.join(".") + (fix ? ` ${fix.reason} ${fix.path.join(".")}` : ""),
  );

const chart = (body, files = {}) => rendererOf({ "templates/a.yaml": manifest(body), ...files });

const HELPERS = {
  "templates/_helpers.tpl": `
{{ define "field" }}{{ .context.Values.a.read }}{{ end }}
{{ define "second" }}{{ (index . 1).read }}{{ end }}
{{ define "encoded" }}{{ toYaml .Values.a }}{{ end }}
{{ define "put" }}{{ $_ := set .into "v" .value }}{{ end }}
{{ define "byPath" }}{{ $at := .context.Values }}{{ range splitList "." .path }}{{ $at = index $at . }}{{ end }}{{ $at }}{{ end }}
{{ define "part.one" }}{{ .Values.a.read }}{{ end }}
{{ define "uncalled" }}{{ .Values.a.other }}{{ end }}`,
  "files/conf.txt": "{{ .Values.a.read }}",
  "files/unused.txt": "{{ .Values.a.other }}",
  "values.yaml": 'text: "{{ .Values.a.read }}"\nwhich: one\n',
};

const READS_ONE_KEY = [
  "{{ .Values.a.read }}",
  "{{ if .Values.off }}{{ .Values.a.read }}{{ end }}",
  "{{ with .Values.a }}{{ .read }}{{ end }}",
  "{{ $v := dict }}{{ if .Values.which }}{{ $v = .Values.a }}{{ end }}{{ $v.read }}",
  '{{ index .Values "a" "read" }}',
  '{{ get .Values.a (printf "re%s" "ad") }}',
  '{{ dig "a" "read" "" .Values.AsMap }}',
  '{{ hasKey .Values.a "read" }}',
  '{{ pluck "read" .Values.a | first }}',
  "{{ (.Values.b | default .Values.a).read }}",
  "{{ (coalesce .Values.b .Values.a).read }} {{ (ternary .Values.a dict true).read }}",
  '{{ include "field" (dict "context" $) }}',
  '{{ template "second" (list 1 .Values.a) }}',
  '{{ (include "encoded" . | fromYaml).read }}',
  "{{ (deepCopy .Values).a.read }}",
  '{{ (merge (dict "x" 1) .Values.a).read }}',
  '{{ pick .Values.a "read" | toJson }}',
  '{{ (omit .Values "b").a.read }}',
  '{{ $d := dict }}{{ include "put" (dict "into" $d "value" .Values.a) }}{{ $d.v.read }}',
  '{{ $_ := set $ "Mine" .Values.a }}{{ .Mine.read }}',
  '{{ include "byPath" (dict "path" "a.read" "context" $) }}',
  '{{ range list "a" }}{{ (index $.Values .).read }}{{ end }}',
  '{{ include (printf "part.%s" .Values.which) . }}',
  "{{ tpl .Values.text . }}",
  '{{ tpl (.Files.Get "files/conf.txt") . }}',
  '{{ range $path, $_ := .Files.Glob "files/c*" }}{{ tpl ($.Files.Get $path) $ }}{{ end }}',
  "{{ $last := dict }}{{ range until 2 }}{{ $last.read }}{{ $last = $.Values.a }}{{ end }}",
];

describe("what a template reads", () => {
  test.each(READS_ONE_KEY)("%s reads one key of a map", async (body) => {
    expect(await summaries(chart(body, HELPERS), "a: {read: 1, other: 2}")).toEqual(["a.other"]);
  });

  test.each([
    "{{ .Values.a.read }} {{ toJson .Values.a }}",
    "{{ .Values.a.read }} {{ range $k, $v := .Values.a }}{{ $k }}{{ end }}",
    "{{ .Values.a.read }} {{ index .Values.a .Values.which }}",
    "{{ .Values.a.read }} {{ len .Values.a }}",
    '{{ .Values.a.read }} {{ dict "x" (list .Values.a) | toJson }}',
    "{{ if .Values.a }}set{{ end }}",
    '{{ .Values.a.read }} {{ $_ := set .Values.b.c "d" .Values.a }}{{ toJson .Values.b }}',
    '{{ .Values.a.read }} {{ $c := fromYaml "x: {}" }}{{ $_ := set $c.x "y" .Values.a }}{{ toJson $c }}',
    '{{ .Values.a.read }} {{ tpl (printf "{{ .Values.a.%s }}" .Values.which) . }}',
    '{{ define "walk" }}{{ range . }}{{ if kindIs "map" . }}{{ include "walk" . }}{{ else }}{{ . }}{{ end }}{{ end }}{{ end }}{{ include "walk" .Values.a }}',
  ])("%s may read any key", async (body) => {
    expect(await summaries(chart(body), "a: {reed: 1, x: {y: {z: {w: 2}}}}")).toEqual([]);
  });

  test("keys inside the items of a list", async () => {
    const renderer = chart("{{ range .Values.hosts }}{{ .name }}{{ end }}");
    expect(await summaries(renderer, "hosts:\n- name: a\n- nmae: b\n")).toEqual(["hosts.1.nmae typo hosts.1.name"]);
  });

  test("a key is read for as long as a string of the user's reads it", async () => {
    const renderer = chart("{{ tpl (toJson .Values.notes) . }} {{ .Values.plain }}");
    expect(await summaries(renderer, "mine: 1\nnotes: {a: '{{ .Values.mine }}'}")).toEqual([]);
    expect(await summaries(renderer, "mine: 1\nnotes: {a: b}")).toEqual(["mine"]);
    expect(await summaries(renderer, "mine: 1\nplain: '{{ .Values.mine }}'")).toEqual(["mine"]);
  });

  test("a change to the chart is seen", async () => {
    const renderer = chart("{{ .Values.first }}");
    expect(await summaries(renderer, "second: 1")).toEqual(["second"]);
    renderer.update(new Map([["templates/b.yaml", new TextEncoder().encode(manifest("{{ .Values.second }}"))]]));
    expect(await summaries(renderer, "second: 1")).toEqual([]);
  });

  test("no key that changes the output is flagged", async () => {
    const seed = new Uint8Array(32);
    const bodies = fc.array(fc.constantFrom(...READS_ONE_KEY), { minLength: 1, maxLength: 4 });
    const wrapped = fc.tuple(bodies, fc.constantFrom("if true", "range until 2", "with $"));
    const property = fc.asyncProperty(wrapped, async ([parts, block]) => {
      const renderer = chart(`{{ ${block} }}{{ with $ }}${parts.join(" ")}{{ end }}{{ end }}`, HELPERS);
      const output = async (values) => (await renderer.render({ seed, values: [values] })).manifest;
      const before = await output("a: {read: 1, other: 2}");
      expect(before).toBeDefined();
      expect(await summaries(renderer, "a: {read: 1, other: 2}")).toEqual(["a.other"]);
      expect(await output("a: {read: 1, other: 3}")).toBe(before);
    });
    await fc.assert(property, { seed: 4, numRuns: 40 });
  });
});

describe("fixes", () => {
  const files = { "values.yaml": "image:\n  tag: a\n  pullPolicy: b\nweb: {port: 1}\napi: {port: 2}\nleftover: 1\n" };
  const body = "{{ .Values.image.tag }} {{ .Values.image.pullPolicy }} {{ .Values.web.port }} {{ .Values.api.port }}";

  test.each([
    ["imgae: {tag: b}", "imgae typo image"],
    ["image: {pull_policy: b}", "image.pull_policy typo image.pullPolicy"],
    ["tag: b", "tag level image.tag"],
    ["web: {image: {tag: b}}", "web.image level image"],
    ["image.tag: b", "image.tag level image.tag"],
    ["demo: {image: {tag: b}}", "demo subchart "],
    ["banana: 1", "banana"],
  ])("%s", async (values, expected) => {
    expect(await summaries(chart(body, files), values)).toEqual([expected]);
  });

  test("equally likely places are all offered", async () => {
    const [{ fix }] = await flagged(chart(body, files), "port: 3");
    expect(fix).toEqual({ reason: "level", path: ["web", "port"], rivals: [["api", "port"]] });
  });

  test("each file's keys come with their lines, and declared ones with their own reason", async () => {
    const second = { name: "prod.yaml", text: "\ufeff# größe\r\nimage:\r\n  größe: 1\r\n" };
    expect(await flagged(chart(body, files), "web: {port: 2}\nleftover: 2\n", second)).toEqual([
      { path: ["leftover"], reason: "declared", location: { file: "values-1.yaml", layer: 0, line: 2 } },
      { path: ["image", "größe"], reason: "unknown", location: { file: "prod.yaml", layer: 1, line: 3 } },
    ]);
  });

  test("keys that lend anchors, or that an alias brings, are left alone", async () => {
    const values = "shared: &both\n  port: 3\n  tag: c\nweb:\n  <<: *both\nimage: *both\nlonely: &none 1\n";
    expect(await summaries(chart(body, files), values)).toEqual(["lonely"]);
  });

  test("where all the values are hashed, only near misses are flagged", async () => {
    const schema = '{"properties": {"images": {}}}';
    const renderer = chart(`${body} {{ toYaml .Values | sha256sum }}`, { ...files, "values.schema.json": schema });
    const values = "image: {tga: b}\nbanana: 1\nweb2: {port: 1}\nimages: 1";
    expect(await summaries(renderer, values)).toEqual(["image.tga typo image.tag"]);
  });
});

describe("subcharts", () => {
  test.each([
    ["db: {enabled: false, auth: {user: b}}\nglobal: {zone: a}\ntags: {storage: true}", []],
    ["auth: {user: b}", ["auth subchart db.auth"]],
    ["db: {replicas: 2}", ["db.replicas subchart replicas"]],
    ["global: {zoen: a}", ["global.zoen typo global.zone"]],
  ])("%s", async (values, expected) => {
    expect(await summaries(rendererOf(WITH_SUBCHART), values)).toEqual(expected);
  });

  test("a parent reads through .Subcharts", async () => {
    const template = manifest("{{ with .Subcharts.db }}{{ .Values.extra }}{{ end }}");
    expect(await summaries(rendererOf({ ...WITH_SUBCHART, "templates/b.yaml": template }), "db: {extra: 1}")).toEqual(
      [],
    );
  });
});

describe("bad input", () => {
  test("nothing is flagged where a template or the file does not parse", async () => {
    expect(await flagged(chart("{{ if }}"), "a: 1")).toEqual([]);
    expect(await flagged(chart("{{ .Values.b }}"), "a: [")).toEqual([]);
  });

  test("calls that multiply are given up on, and flag nothing that they read", async () => {
    const level = (i) =>
      `{{ define "t${i}" }}{{ include "t${i + 1}" (dict "v" .v "p" (list . 1)) }}{{ include "t${i + 1}" (dict "v" .v "p" (list . 2)) }}{{ end }}`;
    const helpers =
      Array.from({ length: 40 }, (_, i) => level(i)).join("") + '{{ define "t40" }}{{ .v.deep }}{{ end }}';
    const renderer = chart('{{ if .Values.on }}{{ include "t0" (dict "v" .Values.a) }}{{ end }}', {
      "templates/_h.tpl": helpers,
    });
    expect(await summaries(renderer, "a: {deep: 1}\nbanana: 1")).toEqual(["banana"]);
  });

  test("a long chain of calls does not overflow the stack", async () => {
    const helpers = Array.from(
      { length: 5000 },
      (_, i) => `{{ define "t${i}" }}{{ include "t${i + 1}" . }}{{ end }}`,
    ).join("");
    const renderer = chart('{{ if .Values.on }}{{ include "t0" . }}{{ end }}', { "templates/_h.tpl": helpers });
    expect(await summaries(renderer, "a: 1")).toEqual([]);
  });
});
