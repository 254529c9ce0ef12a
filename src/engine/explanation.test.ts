import { describe, expect, test } from "vitest";
import { bytesOf, chartYaml, demo } from "./conformance/demo.ts";

const dotted = (sources) => sources.map(({ path }) => path.join("."));

async function explained(files, options) {
  const renderer = demo(files);
  const result = await renderer.render(options);
  expect(result.diagnostics).toEqual([]);
  const explanation = await renderer.explain(result);
  const lineWith = (text) => {
    const document = result.documents.find((each) => each.text.includes(text));
    return explanation.line(document, document.text.split("\n").findIndex((line) => line.includes(text)) + 1);
  };
  return { renderer, result, explanation, lineWith };
}

const WEB = {
  "Chart.yaml": chartYaml("demo", "dependencies:\n- name: db\n  version: 1.0.0\n  condition: db.enabled\n"),
  "values.yaml": `replicas: 1
autoscaling:
  enabled: false
ingress: {enabled: false}
labels:
  team: shop
global:
  zone: north
db:
  size: 2Gi
`,
  "templates/_helpers.tpl": `{{- define "name" -}}
{{- if .Values.nameOverride }}{{ .Values.nameOverride }}{{ else }}{{ .Chart.Name }}{{ end -}}
{{- end }}
{{- define "labels" -}}
app: {{ include "name" . }}
{{ toYaml .Values.labels }}
{{- end }}`,
  "templates/deployment.yaml": `kind: Deployment
metadata:
  labels:
    {{- include "labels" . | nindent 4 }}
spec:
  {{- if not .Values.autoscaling.enabled }}
  replicas: {{ .Values.replicas }}
  {{- end }}
`,
  "templates/ingress.yaml": "{{- if .Values.ingress.enabled }}\nkind: Ingress\n{{- end }}",
  "charts/db/Chart.yaml": chartYaml("db"),
  "charts/db/values.yaml": "enabled: true\nsize: 1Gi\nuser: app\n",
  "charts/db/templates/a.yaml":
    "kind: Db\nsize: {{ .Values.size }}\nuser: {{ .Values.user }}\nzone: {{ .Values.global.zone }}",
};

describe("a line", () => {
  test("names its template line, its conditions and its values with their layers", async () => {
    const { lineWith } = await explained(WEB, { values: [{ name: "prod.yaml", text: "# scale\nreplicas: 3" }] });
    expect(lineWith("replicas: 3")).toMatchObject({
      location: { file: "templates/deployment.yaml", line: 7, column: 3 },
      callChain: [],
      values: [{ path: ["replicas"], layer: "user", preview: "3", location: { file: "prod.yaml", layer: 0, line: 2 } }],
      conditions: [
        {
          text: "if not .Values.autoscaling.enabled",
          holds: true,
          location: { line: 6 },
          values: [{ path: ["autoscaling", "enabled"], layer: "chart", location: { file: "values.yaml", line: 3 } }],
        },
      ],
    });
  });

  test("from a named template names the calls, the helpers and the choices", async () => {
    const { lineWith } = await explained(WEB);
    expect(lineWith("app: demo")).toMatchObject({
      location: { file: "templates/_helpers.tpl", line: 5 },
      callChain: [{ name: "labels", location: { file: "templates/deployment.yaml", line: 4 } }],
      helpers: [{ name: "name" }],
      choices: [
        { text: "if .Values.nameOverride", holds: false, values: [{ path: ["nameOverride"], layer: "unset" }] },
      ],
    });
    expect(lineWith("team: shop")).toMatchObject({
      location: { line: 6 },
      values: [{ path: ["labels", "team"] }],
      choices: [],
    });
    expect(lineWith("labels:")).toMatchObject({ values: [], conditions: [], choices: [] });
  });

  test("of a subchart tells its own defaults from its parent's and from globals", async () => {
    const { lineWith } = await explained(WEB);
    expect(["size:", "user:", "zone:"].map((text) => lineWith(text).values[0])).toMatchObject([
      { path: ["db", "size"], layer: "parent", location: { file: "values.yaml", line: 10 } },
      { path: ["db", "user"], layer: "chart", location: { file: "charts/db/values.yaml", line: 3 } },
      { path: ["global", "zone"], layer: "global", location: { file: "values.yaml", line: 8 } },
    ]);
    expect(lineWith("kind: Db").conditions).toMatchObject([
      { text: "condition: db.enabled", location: { file: "Chart.yaml", line: 7 } },
    ]);
  });

  test("of a Secret's encoded file is traced too", async () => {
    const { lineWith } = await explained({
      "values.yaml": "host: db\nport: 5",
      "templates/_config.tpl": `{{ define "config" }}host={{ .Values.host }}\nport={{ .Values.port }}{{ end }}`,
      "templates/a.yaml": `app.ini: {{ include "config" . | b64enc | quote }}`,
    });
    const { values, decoded } = lineWith("app.ini");
    expect(dotted(values)).toEqual(["host", "port"]);
    expect(
      decoded.map(({ text, explanation }) => [text, explanation.location.line, dotted(explanation.values)]),
    ).toEqual([
      ["host=db", 1, ["host"]],
      ["port=5", 2, ["port"]],
    ]);
  });

  test("that encodes a single line names its value, and has no decoded lines", async () => {
    const { lineWith } = await explained({
      "values.yaml": "user: admin\nhost: db",
      "templates/a.yaml": `url: {{ printf "pg://%s@%s" .Values.user .Values.host | b64enc | quote }}`,
    });
    const { values, decoded } = lineWith("url");
    expect([dotted(values), decoded]).toEqual([["user", "host"], undefined]);
  });

  const VALUES = `a: one\nb: two\nempty: ""\nflag: true\nm: {k: mk, j: mj}\no: {k: ok, p: op}\nl: [x, z]\nt: "{{ .Values.b }}"`;

  test.each([
    [`out: {{ printf "%s-%s" .Values.a .Values.b | quote }}`, ["a", "b"]],
    [`out: {{ .Values.a | toString }}`, ["a"]],
    [`out: {{ .Values.a | default .Values.b }}`, ["a"]],
    [`out: {{ .Values.empty | default .Values.b }}`, ["b", "empty"]],
    [`out: {{ ternary .Values.a .Values.b .Values.flag }}`, ["a", "flag"]],
    [`out: {{ or .Values.empty .Values.a .Values.b }}`, ["a", "empty"]],
    [`out: {{ index .Values "m" "k" }} {{ dig "p" "none" .Values.o }}`, ["m.k", "o.p"]],
    [`out: {{ (dict "x" .Values.a "y" .Values.b).y }}`, ["b"]],
    [`out: {{ last (concat (list .Values.a) .Values.l) }}`, ["l.1", "l"]],
    [`out: {{ (merge (deepCopy .Values.m) .Values.o).k }}`, ["m.k"]],
    [`out: {{ (mergeOverwrite (deepCopy .Values.m) .Values.o).k }}`, ["o.k"]],
    [`out: {{ (omit .Values.m "k").j }}`, ["m.j"]],
    [`out: {{ tpl .Values.t . }}`, ["t", "b"]],
    [`out: {{ (toYaml .Values.m | fromYaml).j }} {{ (toJson .Values.o | fromJson).p }}`, ["m.j", "o.p"]],
    [`out: {{ toJson .Values.m | sha256sum }}`, ["m.j", "m.k"]],
    [`{{ toYaml (dict "in" .Values.a "out" .Values.b) }}`, ["b"]],
    [`{{ range $i, $e := .Values.l }}{{ if $i }}out: {{ $e }}{{ end }}{{ end }}`, ["l.1"]],
    [`{{ $d := dict }}{{ $_ := set $d "k" .Values.a }}{{ with $d }}out: {{ .k }}{{ end }}`, ["a"]],
  ])("%s holds %j", async (template, paths) => {
    const { lineWith } = await explained({ "values.yaml": VALUES, "templates/a.yaml": template });
    expect(dotted(lineWith("out:").values)).toEqual(paths);
  });

  test.each([
    [`out: a{{ if not .Values.flag }}b{{ end }}`],
    [`{{ $v := 1 }}{{ if not .Values.flag }}{{ $v = 2 }}{{ end }}out: {{ $v }}`],
    [`{{ $d := dict }}{{ if not .Values.flag }}{{ $_ := set $d "k" 1 }}{{ end }}out: {{ $d.k }}`],
    [`{{ range 1 }}{{ if not $.Values.flag }}{{ continue }}{{ end }}out: 1{{ end }}`],
  ])("%s depends on a branch that did not run", async (template) => {
    const { conditions, choices } = (await explained({ "values.yaml": VALUES, "templates/a.yaml": template })).lineWith(
      "out:",
    );
    expect([...conditions, ...choices].flatMap(({ values }) => dotted(values))).toEqual(["flag"]);
  });

  test("follows a value that an earlier file wrote to the context", async () => {
    const { lineWith } = await explained({
      "values.yaml": VALUES,
      "templates/z.yaml": `{{ $_ := set . "mode" .Values.b }}`,
      "templates/a.yaml": "out: {{ .mode }}",
    });
    expect(dotted(lineWith("out:").values)).toEqual(["b"]);
  });
});

describe("a render", () => {
  test("says which lines a value reaches", async () => {
    const { explanation } = await explained(WEB);
    expect(explanation.reach(["replicas"])).toMatchObject([
      { document: { kind: "Deployment" }, ranges: [{ first: 7, last: 7, field: ["spec", "replicas"], as: "value" }] },
    ]);
    expect(explanation.reach(["autoscaling"])[0].ranges).toMatchObject([{ first: 7, as: "condition" }]);
    expect(explanation.reach(["global", "zone"])[0].ranges).toMatchObject([{ field: ["zone"] }]);
    expect(explanation.reach(["db", "enabled"])[0].ranges).toMatchObject([{ first: 1, last: 4, as: "condition" }]);
    expect(explanation.reach(["ingress", "enabled"])).toEqual([]);
  });

  test("says which condition stopped a template that printed nothing", async () => {
    expect((await explained(WEB)).explanation.silentTemplates()).toMatchObject([
      {
        file: "templates/ingress.yaml",
        stoppedBy: [{ text: "if .Values.ingress.enabled", holds: false, values: [{ preview: "false" }] }],
      },
    ]);
  });

  test("says which switch stopped the templates of a subchart", async () => {
    const { explanation } = await explained(WEB, { values: ["db: {enabled: false}"] });
    expect(explanation.silentTemplates()[0]).toMatchObject({
      file: "charts/db/templates/a.yaml",
      stoppedBy: [
        { text: "condition: db.enabled", holds: false, values: [{ path: ["db", "enabled"], layer: "user" }] },
      ],
    });
  });

  test("lists what each file read", async () => {
    const reads = (await explained(WEB)).explanation.reads();
    expect(reads.find(({ file }) => file === "templates/ingress.yaml").values).toEqual([
      ["ingress"],
      ["ingress", "enabled"],
    ]);
  });

  test("can be explained after later renders, but not after the chart has changed", async () => {
    const { renderer, result } = await explained(WEB);
    await renderer.render({ values: ["autoscaling: {enabled: true}"] });
    expect((await renderer.explain(result)).reach(["replicas"])).toHaveLength(1);
    renderer.update(bytesOf({ "templates/new.yaml": "" }));
    await expect(renderer.explain(result)).rejects.toThrow("current files");
  });
});
