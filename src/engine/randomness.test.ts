import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { bytesOf, demo, FIXED } from "./conformance/demo.ts";

const SECRET = `{{- if .Values.extra }}
extra: {{ include "password" . }}
{{- end }}
root: {{ include "password" (dict "key" "root") }}
replica: {{ include "password" (dict "key" "replica") }}
oneLine: {{ include "wrapped" . }}-{{ include "wrapped" . }}
{{- range $user, $_ := .Values.users }}
{{ $user }}: {{ include "password" $user }}
{{- end }}
replicas: {{ .Values.replicas }}
`;

const chart = () =>
  demo({
    "values.yaml": "replicas: 1\nusers: {kim: {}, lee: {}}",
    "templates/_helpers.tpl": `{{ define "password" }}{{ randAlpha 12 }}{{ end }}{{ define "wrapped" }}{{ include "password" . }}{{ end }}`,
    "templates/a.yaml": SECRET,
    "templates/b.yaml": SECRET,
  });

const secretsOf = async (renderer, options) =>
  (await renderer.render(options)).documents.map(({ text }) => parse(text));

const passwordsIn = (secrets) =>
  secrets.flatMap(({ root, replica, oneLine, kim, lee }) => [root, replica, ...oneLine.split("-"), kim, lee]);

describe("generated passwords", () => {
  test("differ from each other within one render", async () => {
    const passwords = passwordsIn(await secretsOf(chart(), FIXED));
    expect(passwords.every((password) => /^[A-Za-z]{12}$/.test(password))).toBe(true);
    expect(new Set(passwords).size).toBe(12);
  });

  test.each(["replicas: 2", "extra: true", "users: {abe: {}}"])("hold still over the edit %s", async (edit) => {
    const renderer = chart();
    const before = await secretsOf(renderer, FIXED);
    const after = await secretsOf(renderer, { ...FIXED, values: [edit] });
    expect(after).not.toEqual(before);
    expect(passwordsIn(after)).toEqual(passwordsIn(before));
  });

  test("hold still when lines are added to their template", async () => {
    const renderer = chart();
    const before = passwordsIn(await secretsOf(renderer, FIXED));
    renderer.update(bytesOf({ "templates/a.yaml": `id: {{ uuidv4 }}\n${SECRET}` }));
    expect(passwordsIn(await secretsOf(renderer, FIXED))).toEqual(before);
  });

  test("are all new with another seed, and with none", async () => {
    const renderer = chart();
    const passwords = [];
    for (const options of [FIXED, { seed: new Uint8Array(32) }, {}, {}])
      passwords.push(...passwordsIn(await secretsOf(renderer, options)));
    expect(new Set(passwords).size).toBe(48);
  });

  test("refuse a seed that is too short", async () => {
    const { diagnostics } = await chart().render({ seed: new Uint8Array(4) });
    expect(diagnostics).toMatchObject([{ code: "option", message: "seed must be 32 bytes" }]);
  });
});
