import { expect, test } from "vitest";
import { manifest, rendererOf, WITH_SUBCHART } from "./testing.ts";

const VALUES = `
ingress: {enabled: false, tls: false, host: a}
mode: single
skip: true
replicas: 1
secret: mine
hosts: []
ports: [{name: web, open: false}]
labels: {}
value: text
`;

async function effect(renderer, path, values = []) {
  const found = await renderer.effect(await renderer.render({ values }), path);
  expect(structuredClone(found)).toEqual(found);
  return found;
}

const chart = (body, files = {}) => rendererOf({ "values.yaml": VALUES, "templates/a.yaml": manifest(body), ...files });

const changesOf = ({ changes }) => Object.fromEntries(changes.map(({ path, value }) => [path.join("."), value]));

test("a condition comes with its text, place and values", async () => {
  expect(await effect(chart("{{ if .Values.ingress.enabled }}{{ .Values.value }}{{ end }}"), ["value"])).toMatchObject({
    type: "held-back",
    changes: [{ path: ["ingress", "enabled"], value: true, isExample: false }],
    conditions: [
      {
        text: "if .Values.ingress.enabled",
        holds: false,
        location: { file: "templates/a.yaml", line: 7 },
        values: [{ path: ["ingress", "enabled"], layer: "chart", preview: "false" }],
      },
    ],
  });
});

test.each([
  ["and .Values.ingress.enabled .Values.ingress.tls", { "ingress.enabled": true, "ingress.tls": true }],
  ["or (and .Values.ingress.enabled .Values.ingress.tls) (not .Values.skip)", { skip: false }],
  ['eq .Values.mode "cluster"', { mode: "cluster" }],
  ['has .Values.mode (list "a" "b")', { mode: "a" }],
  ["gt (int .Values.replicas) 1", { replicas: 2 }],
  ['eq (include "isOn" .) "true"', { "ingress.tls": true }],
  ['include "mode" .', { mode: "cluster" }],
  [".Values.undeclared", { undeclared: true }],
])("if %s", async (condition, changes) => {
  const helpers = `{{ define "isOn" }}{{ and .Values.skip .Values.ingress.tls }}{{ end }}
{{ define "mode" }}{{ $on := "" }}{{ if eq .Values.mode "cluster" }}{{ $on = "yes" }}{{ end }}{{ $on }}{{ end }}`;
  const renderer = chart(`{{ if ${condition} }}{{ .Values.value }}{{ end }}`, { "templates/_h.tpl": helpers });
  expect(changesOf(await effect(renderer, ["value"]))).toEqual(changes);
});

test("a switch may be held back by another", async () => {
  const renderer = chart("{{ if and .Values.ingress.tls .Values.ingress.enabled }}on{{ end }}");
  expect(changesOf(await effect(renderer, ["ingress", "tls"]))).toEqual({ "ingress.enabled": true });
  expect(await effect(renderer, ["ingress", "tls"], ["ingress: {enabled: true}"])).toEqual({ type: "effective" });
});

test("an item of a list is held back by its own switch", async () => {
  const renderer = chart("{{ range .Values.ports }}{{ if .open }}{{ .name }}{{ end }}{{ end }}");
  expect(changesOf(await effect(renderer, ["ports", 0, "name"]))).toEqual({ "ports.0.open": true });
});

test("a made-up value is marked", async () => {
  const found = await effect(chart("{{ range .Values.hosts }}{{ . }}{{ $.Values.value }}{{ end }}"), ["value"]);
  expect(found.changes).toEqual([{ path: ["hosts"], value: ["example"], isExample: true }]);
});

test("a missing API version", async () => {
  const renderer = chart('{{ if .Capabilities.APIVersions.Has "a.io/v1" }}{{ .Values.value }}{{ end }}');
  expect(await effect(renderer, ["value"])).toMatchObject({ type: "held-back", changes: [], apiVersions: ["a.io/v1"] });
});

test("a subchart's condition comes before its own", async () => {
  const found = await effect(rendererOf(WITH_SUBCHART), ["db", "backup", "hour"]);
  expect(changesOf(found)).toEqual({ "db.enabled": true, "db.backup.enabled": true });
  expect(found.conditions.map(({ text }) => text)).toEqual(["condition: db.enabled", "if .Values.backup.enabled"]);
});

test.each(["{{ .Values.secret | default .Values.value }}", "{{ if not .Values.secret }}{{ .Values.value }}{{ end }}"])(
  "%s overrides",
  async (body) => {
    expect(await effect(chart(body), ["value"])).toMatchObject({
      type: "overridden",
      by: [{ path: ["secret"], preview: '"mine"' }],
      changes: [{ path: ["secret"], value: "" }],
    });
  },
);

test.each([
  ["{{ .Values.value }}", "value", "effective"],
  ["{{ with .Values.labels }}{{ toJson . }}{{ end }}", "labels", "once-set"],
  ['{{ if eq .Values.mode "cluster" }}on{{ end }}', "mode", "effective"],
  ["", "value", "unread"],
  ["", "secret", "notes-only"],
  ["{{ if and .Values.ingress.enabled .Release.IsUpgrade }}{{ .Values.value }}{{ end }}", "value", "undetermined"],
])("%s makes %s %s", async (body, key, type) => {
  expect(await effect(chart(body, { "templates/NOTES.txt": "{{ .Values.secret }}" }), [key])).toEqual({ type });
});

test("trials leave the documents of the next render as they were", async () => {
  const renderer = chart("{{ if .Values.ingress.enabled }}{{ .Values.value }}{{ end }}");
  const options = { seed: new Uint8Array(32), now: new Date(0) };
  const result = await renderer.render(options);
  await renderer.effect(result, ["value"]);
  expect((await renderer.render(options)).documents[0]).toBe(result.documents[0]);
});

test("it stops when it is aborted", async () => {
  const renderer = chart("{{ .Values.value }}");
  const controller = new AbortController();
  const pending = renderer.effect(await renderer.render(), ["value"], controller.signal);
  controller.abort();
  await expect(pending).rejects.toMatchObject({ name: "AbortError" });
});
