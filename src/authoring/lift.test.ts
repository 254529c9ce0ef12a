import { describe, expect, test } from "vitest";
import { Dice } from "../../scripts/fuzz/dice.ts";
import { Renderer } from "../engine/index.ts";
import { Lifter } from "./lift.ts";

const HEAD = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n";
const OPTIONS = { seed: new Uint8Array(32), now: new Date(0) };

const filesOf = (texts) =>
  new Map(
    Object.entries({ "Chart.yaml": "apiVersion: v2\nname: demo\nversion: 1.0.0\n", ...texts }).map(([path, text]) => [
      path,
      new TextEncoder().encode(text),
    ]),
  );

/** Lifts the first line of the output that holds `marker`, and gives the changed files. */
async function lift(texts, marker, path?) {
  const renderer = new Renderer(filesOf(texts));
  const result = await renderer.render(OPTIONS);
  const lifter = new Lifter({ files: filesOf(texts), packaged: false }, { renderer, options: OPTIONS, result });
  const document = result.documents.find(({ text }) => text.includes(marker));
  const line = document.text.split("\n").findIndex((each) => each.includes(marker)) + 1;
  const { changes, path: chosen } = await lifter.lift(document, line, path);
  return {
    chosen,
    ...Object.fromEntries(Array.from(changes, ([file, bytes]) => [file, Buffer.from(bytes).toString()])),
  };
}

const inData = (body, more = {}) => ({ "templates/a.yaml": `${HEAD}${body}\n`, ...more });

describe("quoting and numbers", () => {
  test.each([
    ["80", "{{ .Values.x }}", "80"],
    ["1048576", "{{ .Values.x | int64 }}", "1048576"],
    ["9007199254740993", "{{ .Values.x }}", '"9007199254740993"'],
    ["0755", "{{ .Values.x }}", '"0755"'],
    ["1.10", "{{ .Values.x }}", '"1.10"'],
    ["yes", "{{ .Values.x }}", '"yes"'],
    ["false", "{{ .Values.x }}", "false"],
    ['"8080"', "{{ .Values.x | quote }}", '"8080"'],
    ["'it''s'", `{{ .Values.x | replace "'" "''" | squote }}`, "it's"],
    ["{}", "{{ .Values.x | toJson }}", "{}"],
    ["grüß dich", "{{ .Values.x }}", "grüß dich"],
  ])("%s", async (literal, action, value) => {
    expect(await lift(inData(`  # é\n  key: ${literal} # why`), "key:", "x")).toEqual({
      chosen: "x",
      "templates/a.yaml": `${HEAD}  # é\n  key: ${action} # why\n`,
      "values.yaml": `x: ${value}\n`,
    });
  });

  test("a list on one line becomes a list", async () => {
    const changed = await lift(inData('  verbs: [ "get", "a, b" ]'), "verbs:", "x");
    expect(changed["values.yaml"]).toBe("x:\n  - get\n  - a, b\n");
  });

  test("any scalar keeps its output, and then follows its value", async () => {
    const dice = new Dice(7);
    for (let round = 0; round < 60; round++) {
      const word = dice.several(1, 8, () => dice.pick("0011279.eExo_ü".split(""))).join("");
      const quote = dice.pick(["", "'", '"']);
      const texts = inData(`  key: ${quote}${word}${quote}`);
      const { chosen: _, ...changed } = await lift(texts, "key:", "x");
      const renderer = new Renderer(filesOf(changed));
      expect((await renderer.render()).manifest).toBe((await new Renderer(filesOf(texts)).render()).manifest);
      expect((await renderer.render({ values: ["x: 5"] })).manifest).toContain(`key: ${quote}5${quote}\n`);
    }
  });
});

describe("scopes", () => {
  test.each([
    ["{{- range list 1 }}\n  key: a\n{{- end }}", "$.Values.x"],
    ["{{- with .Release }}\n  key: a\n{{- end }}", "$.Values.x"],
    ["{{- with .Values.no }}{{ else }}\n  key: a\n{{- end }}", " .Values.x"],
  ])("%s", async (body, reference) => {
    expect((await lift(inData(body), "key:", "x"))["templates/a.yaml"]).toContain(reference);
  });

  const helper = { "templates/_h.tpl": '{{- define "h" -}}\nkey: a\n{{- end }}' };

  test("a named template reaches the values through its argument", async () => {
    const changed = await lift(inData('  {{ include "h" (dict "n" 1 "top" $) }}', helper), "key:", "x");
    expect(changed["templates/_h.tpl"]).toContain("key: {{ .top.Values.x }}");
  });

  test("refuses where a call that does not run now passes something else", async () => {
    const body = '  {{ include "h" . }}{{ if .Values.no }}{{ include "h" .Values.no }}{{ end }}';
    await expect(lift(inData(body, helper), "key:")).rejects.toThrow("not every call gives it");
  });

  test("a subchart gets the value in its own defaults", async () => {
    const changed = await lift(
      {
        "charts/db/Chart.yaml": "apiVersion: v2\nname: db\nversion: 1.0.0\n",
        "charts/db/values.yaml": "# Mine\nsize: 1\n",
        "charts/db/templates/a.yaml": `${HEAD}  LOG_LEVEL: info\n`,
      },
      "LOG_LEVEL",
    );
    expect(changed.chosen).toBe("db.configMap.logLevel");
    expect(changed["charts/db/values.yaml"]).toBe("# Mine\nsize: 1\nconfigMap:\n  logLevel: info\n");
  });
});

test("a schema that forbids new keys gets this one", async () => {
  const schema = '{\n  "additionalProperties": false,\n  "properties": {\n    "a": {}\n  }\n}\n';
  const changed = await lift(inData("  key: a", { "values.schema.json": schema }), "key:", "x");
  expect(changed["values.schema.json"]).toBe(schema.replace('"a"', '"x": {},\n    "a"'));
});

test("proposes a path beside the template's other values", async () => {
  const texts = inData("  a: {{ .Values.api.configMap.a }}\n  level: b", {
    "values.yaml": "api:\n  configMap:\n    a: 1\n",
  });
  expect((await lift(texts, "level:")).chosen).toBe("api.configMap.level");
});

test("files keep their Windows line ends and byte order marks", async () => {
  const windows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const texts = { "templates/a.yaml": windows(`${HEAD}  key: b\n  last: c\n`), "values.yaml": windows("a: 1\n") };
  expect(await lift(texts, "key:", "x")).toMatchObject({
    "templates/a.yaml": windows(`${HEAD}  key: {{ .Values.x }}\n  last: c\n`),
    "values.yaml": windows("a: 1\nx: b\n"),
  });
});

test("proposes no path inside a map that a switched-off branch prints whole", async () => {
  const body = "  level: a\n{{- if .Values.no }}{{ toYaml .Values.configMap }}{{ end }}";
  expect((await lift(inData(body), "level:")).chosen).toBe("configMapLevel");
});

test.each([
  ["  key: {{ .Values.a }}", undefined, "already comes from the value a"],
  ["  key: {{ .Release.Name }}", undefined, "is not fixed text"],
  ["  key: |\n    text", undefined, "holds no value of its own"],
  ["  key: b", "a.b", "already uses a.b"],
  ["  key: b", "a b", "keys with dots"],
  ["  key: b\n  sum: {{ toYaml .Values | sha256sum }}", undefined, "would change, in ConfigMap a"],
])("refuses %j", async (body, path, reason) => {
  await expect(lift(inData(body, { "values.yaml": "a: 1\n" }), "key:", path)).rejects.toThrow(reason);
});
