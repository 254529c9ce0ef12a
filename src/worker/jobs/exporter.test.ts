import { expect, test } from "vitest";
import { Renderer } from "../../engine/renderer.ts";
import { SETTINGS } from "../../workspace/testing.ts";
import { Sender } from "./sender.ts";

const TEXTS = {
  "Chart.yaml": "apiVersion: v2\nname: demo\nversion: 1.0.0\n",
  "values.yaml": "magic: ''\n",
  "templates/secret.yaml":
    "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n  word: {{ .Values.magic }}\n",
};
const files = new Map(Object.entries(TEXTS).map(([path, text]) => [path, new TextEncoder().encode(text)]));
const OVERRIDES = { format: "overrides", separatesCredentials: true, gitUrl: "", gitPath: "", secretsUrl: "" };

const exporterOf = async (text) =>
  new Sender().exporter({
    description: await new Renderer(files).describe(),
    source: { files, packaged: false },
    original: files,
    documents: "The renderer was stopped.",
    values: [{ name: "prod.yaml", text }],
    settings: SETTINGS,
  });

test("keeps a credential apart for where it lands, before the page has learnt that", async () => {
  const exporter = await exporterOf("magic: sesame\nplain: 1\n");
  expect(exporter.text(OVERRIDES, "values.yaml")).toBe("plain: 1\n");
  expect(exporter.text(OVERRIDES, "secrets.yaml")).toBe("magic: sesame\n");
  expect(exporter.outline(OVERRIDES, "secrets.yaml", false).preview.lines).toEqual(["magic: ••••••"]);
});

test("says why there are no manifests, and that withheld values are missing", async () => {
  const exporter = await exporterOf("password: __WITHHELD_1__\n");
  expect(exporter.outline({ ...OVERRIDES, format: "kustomize" })).toBe("The renderer was stopped.");
  expect(exporter.outline(OVERRIDES).notes).toEqual([expect.stringContaining("withheld")]);
});
