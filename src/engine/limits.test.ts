import { describe, expect, test } from "vitest";
import { lowerStepLimit } from "../core/testing.ts";
import { demo } from "./conformance/demo.ts";

const DOUBLED_TEXT = `{{ $s := repeat 1000000 "x" }}`;
const SHARED_TREE = `{{ $v := list 1 }}{{ range 60 }}{{ $v = dict "a" $v "b" $v }}{{ end }}`;
const CYCLE = `{{ $v := dict }}{{ $_ := set $v "self" $v }}`;

const RUNAWAYS = [
  [
    "endless include",
    `{{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}`,
    /includes of "a".*1,001 levels/,
  ],
  [
    "endless template",
    `{{ define "a" }}{{ template "a" . }}{{ end }}{{ template "a" . }}`,
    /template calls.*100,000 levels/,
  ],
  ["endless tpl", `{{ $t := "{{ tpl . . }}" }}{{ tpl $t $t }}`, /template calls.*100,000 levels/],
  [
    "branching recursion",
    `{{ define "a" }}{{ if lt . 60 }}{{ template "a" (add1 .) }}{{ template "a" (add1 .) }}{{ end }}{{ end }}{{ template "a" 0 }}`,
    /steps/,
  ],
  ["nested loops with no output", `{{ range 99999 }}{{ range 99999 }}{{ end }}{{ end }}`, /steps/],
  ["a string that doubles", `{{ $s := "x" }}{{ range 60 }}{{ $s = print $s $s }}{{ end }}`, /a string.*64 MiB/],
  ["endless output", `${DOUBLED_TEXT}{{ range 99999 }}{{ $s }}{{ end }}`, /a string.*64 MiB/],
  [
    "a list that doubles",
    `{{ $l := list 1 }}{{ range 60 }}{{ $l = concat $l $l }}{{ end }}`,
    /a list.*2,000,000 items/,
  ],
  ["a value that contains itself, printed", `${CYCLE}{{ $v }}`, /nesting of a value.*500 levels/],
  ["a value that contains itself, as YAML", `${CYCLE}{{ toYaml $v }}`, /nesting of a value.*500 levels/],
  ["an exponentially shared value, copied", `${SHARED_TREE}{{ $_ := deepCopy $v }}`, /1,000,000 nodes/],
  ["an exponentially shared value, as JSON", `${SHARED_TREE}{{ toJson $v }}`, /1,000,000 nodes/],
  ["a chain of dicts", `{{ $d := dict }}{{ range 99999999 }}{{ $d = dict "a" $d }}{{ end }}`, /steps/],
  ["too long a text to read", `{{ repeat 9000000 "- a\\n" | fromYamlArray }}`, /YAML or JSON document.*16 MiB/],
];

describe("a runaway template", () => {
  test.each(RUNAWAYS)("is refused by name and place: %s", async (_, template, limit) => {
    if (limit.source === "steps") lowerStepLimit();
    const { manifest, diagnostics } = await demo({ "templates/a.yaml": `a: 1\n${template}` }).render();
    expect(manifest).toBeUndefined();
    expect(diagnostics).toMatchObject([
      { code: "limit", message: expect.stringMatching(limit), location: { file: "templates/a.yaml", line: 2 } },
    ]);
  });

  test("is refused when its files add up to too much output", async () => {
    const big = `# {{ repeat 50000000 "x" }}`;
    const { diagnostics } = await demo({
      "templates/a.yaml": big,
      "templates/b.yaml": big,
      "templates/c.yaml": big,
    }).render();
    expect(diagnostics).toMatchObject([
      { code: "limit", message: expect.stringMatching(/output.*128 MiB/), location: { file: "templates/a.yaml" } },
    ]);
  });

  test.each([
    ["parentheses", `{{ ${"(".repeat(5000)}1${")".repeat(5000)} }}`],
    ["blocks", "{{ if 1 }}".repeat(5000) + "{{ end }}".repeat(5000)],
  ])("is refused when its %s nest too deep", async (_, template) => {
    const { diagnostics } = await demo({ "templates/a.yaml": template }).render();
    expect(diagnostics).toMatchObject([
      { message: expect.stringMatching(/nesting.*500 levels/), location: { line: 1 } },
    ]);
  });

  test("is refused when it prints endless documents", async () => {
    const { diagnostics } = await demo({ "templates/a.yaml": `{{ repeat 5000000 "---\\na: 1\\n" }}` }).render();
    expect(diagnostics).toMatchObject([{ code: "limit", location: { file: "templates/a.yaml" } }]);
  });

  test("leaves the renderer fit for the next edit", async () => {
    const renderer = demo({
      "templates/a.yaml": `{{ define "a" }}{{ if .Values.loop }}{{ include "a" . }}{{ end }}{{ end }}a: 1{{ include "a" . }}`,
    });
    expect((await renderer.render({ values: ["loop: true"] })).manifest).toBeUndefined();
    expect((await renderer.render()).documents[0].text).toBe("a: 1");
  });
});

describe("recursion within the limits", () => {
  test.each([
    ["include", 1000, `{{ include "down" (sub . 1) }}`],
    ["template", 30_000, `{{ template "down" (sub . 1) }}`],
  ])("runs %s %i deep", async (_, depth, call) => {
    const template = `{{ define "down" }}{{ if gt . 0 }}.${call}{{ end }}{{ end }}depth: {{ include "down" ${depth} | len }}`;
    expect((await demo({ "templates/a.yaml": template }).render()).documents[0].text).toBe(`depth: ${depth}`);
  });

  test("runs a chain of 5,000 `else if`", async () => {
    const template = `a: {{ if 0 }}${"{{ else if 0 }}".repeat(5000)}{{ else }}last{{ end }}`;
    expect((await demo({ "templates/a.yaml": template }).render()).documents[0].text).toBe("a: last");
  });
});
