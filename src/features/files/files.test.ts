import { expect, test } from "vitest";
import { editsOver, withChanges } from "../../workspace/chart.ts";
import { Dice } from "../../../scripts/fuzz/dice.ts";
import { languageOf, wordAt } from "./syntax.ts";
import { deletion, entriesOf, faultInPath, renaming, reverting } from "./tree.ts";

test.each([
  ["a: {{ $.Values.image.t^ag }}", "go-template", { kind: "value", above: ["image"], name: "tag" }],
  ["{{ .Values.^", "go-template", { kind: "value", above: [], name: "" }],
  ["{{ .Release.N^", "go-template", { kind: "object", above: ["Release"], name: "N" }],
  ['{{ include "a.^b" . }}', "go-template", { kind: "template", name: "a.b" }],
  ['{{ "a" | qu^ote }}', "go-template", { kind: "function", name: "quote" }],
  ['{{ printf "a^', "go-template", undefined],
  ["{{ 1 }} .Values.^", "go-template", undefined],
  ["{{- with .Values.image -}}{{ .t^ }}", "go-template", { kind: "value", above: ["image"] }],
  ["{{ with .Values.a }}{{ if .b }}{{ end }}{{ else }}{{ .^", "go-template", { kind: "object", above: [] }],
  ["{{ with .Values.a }}{{ with .b }}{{ end }}{{ .^", "go-template", { kind: "value", above: ["a"] }],
  ["{{ $i := .Values.a | default dict }}{{ $i.b.^", "go-template", { kind: "value", above: ["a", "b"] }],
  ['{{ range $k, $v := index $.Values "a-b" }}{{ $v.^', "go-template", { kind: "value", above: ["a-b", null] }],
  ["{{ range .Values.a }}{{ $.Release.^", "go-template", { kind: "object", above: ["Release"] }],
  ['{{ with include "a" . | fromYaml }}{{ .^', "go-template", undefined],
  ['{{ define "a" }}{{ .context.Values.a.^', "go-template", { kind: "value", above: ["a"] }],
  ["{% for r in app.routes %}{% set h = r.host %}{{ h.^", "jinja", { above: ["app", "routes", null, "host"] }],
  ["{% for r in routes %}{% endfor %}{{ r.^", "jinja", { above: ["r"] }],
  ["{% if app.po^rt %}", "jinja", { kind: "value", above: ["app"], name: "port" }],
  ["{{ a | to_^ }}", "jinja", { kind: "function", name: "to_" }],
] as const)("the word in %s", (marked, language, expected) => {
  const word = wordAt(marked.replace("^", ""), marked.indexOf("^"), language);
  expect(word).toEqual(expected && expect.objectContaining(expected));
});

test("a role's YAML is Jinja, and a chart's is not", () => {
  const chart = new Map([["Chart.yaml", new Uint8Array()]]);
  expect(["values.yaml", "templates/NOTES.txt"].map((file) => languageOf(file, chart))).toEqual([
    "yaml",
    "go-template",
  ]);
  expect(languageOf("defaults/main.yml", new Map())).toBe("jinja");
});

test("folders come first, and an archive with files is one", () => {
  const entries = entriesOf(["a.yaml", "t/b10", "t/b2", "c/d.tgz", "c/d.tgz/d/x"], (folder) => folder !== "c/d.tgz/d");
  expect(entries.map(({ path }) => path)).toEqual(["c", "c/d.tgz", "c/d.tgz/d", "t", "t/b2", "t/b10", "a.yaml"]);
});

test.each(["/a", "a//b", "../a", "a\\b", "a/", "t", "T/A.yaml", "t/a.yaml/b"])(
  "%s is no path for a new file",
  (path) => {
    expect(faultInPath(path, ["t/a.yaml"])).toBeDefined();
    expect(faultInPath("t/a.yaml.bak", ["t/a.yaml"])).toBeUndefined();
  },
);

test("after any changes, the edits lead from the original to the files, and reverting leaves none", () => {
  const dice = new Dice(9);
  const paths = ["t/a", "t/b", "t/c/d", "t/e"];
  const pick = () => paths[dice.between(0, 3)]!;
  const original = new Map(paths.slice(1).map((path) => [path, Uint8Array.of(0)]));
  let [files, edits] = [withChanges(original, []), editsOver(original, new Map(), new Map())];
  for (let step = 0; step < 300; step++) {
    const [from, to] = [pick(), pick()];
    const write = new Map([[from, Uint8Array.of(dice.between(0, 1))]]);
    const changes = [write, write, deletion(files, from), renaming(files, from, to)][dice.between(0, 3)]!;
    [files, edits] = [withChanges(files, changes), editsOver(original, edits, changes)];
    expect(withChanges(original, edits)).toEqual(files);
    expect(editsOver(original, edits, reverting(original, edits, "t")).size).toBe(0);
  }
});
