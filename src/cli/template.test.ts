import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeOutputDir } from "./output-dir.ts";
import { run } from "./run.ts";
import { CHART_YAML, folderWith, recordingHost } from "./testing.ts";

const chartWith = (files) =>
  folderWith({ "Chart.yaml": CHART_YAML, "templates/a.yaml": "v: {{ toJson .Values }}\n", ...files });

async function template(args, overrides) {
  const host = recordingHost(overrides);
  return { code: await run(["template", ...args], host), stdout: host.stdout, stderr: host.stderr };
}

const printed = (line) => ({ code: 0, stdout: `---\n# Source: demo/templates/a.yaml\n${line}\n`, stderr: "" });

test("layers files, standard input and settings", async () => {
  const chart = chartWith({ "f.yaml": "a: file\nb: file\nc: file\n", "d.txt": "text" });
  const args = [chart, "--set", "c=set", "-f", `${chart}/f.yaml,-`, "--set-file", `d=${chart}/d.txt`];
  expect(await template(args, { readStdin: () => Buffer.from("b: stdin") })).toEqual(
    printed('v: {"a":"file","b":"stdin","c":"set","d":"text"}'),
  );
});

test.each([
  ["UTF-8 with a mark", Buffer.from("\ufeffa: é\r\n")],
  ["UTF-16LE", Buffer.from("\ufeffa: é\r\n", "utf16le")],
  ["UTF-16BE", Buffer.from("\ufeffa: é\r\n", "utf16le").swap16()],
])("reads a values file in %s", async (_, bytes) => {
  const chart = chartWith({ "f.yaml": bytes });
  expect(await template([chart, "-f", `${chart}/f.yaml`, "--helm-version", "3"])).toEqual(printed('v: {"a":"é"}'));
});

test("does not guess at another encoding", async () => {
  const chart = chartWith({ "f.yaml": Buffer.from("a: 1\nb: é\n", "latin1") });
  expect((await template([chart, "-f", `${chart}/f.yaml`])).stderr).toMatch(
    /^Error: line 2 of .*f.yaml is not valid UTF-8/,
  );
});

test("takes the namespace from the flag, then from HELM_NAMESPACE", async () => {
  const chart = chartWith({ "templates/a.yaml": "ns: {{ .Release.Namespace }}" });
  const env = { HELM_NAMESPACE: "env" };
  expect(await template([chart], { env })).toEqual(printed("ns: env"));
  expect(await template([chart, "-n", "flag"], { env })).toEqual(printed("ns: flag"));
});

test("a failure prints no manifest, and names every template on the way", async () => {
  const chart = chartWith({
    "templates/_h.tpl": '{{ define "h" }}\n{{ .Values.a.b }}{{ end }}',
    "templates/a.yaml": '\n\nv: {{ include "h" . }}',
  });
  const { code, stdout, stderr } = await template([chart]);
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toMatch(/^Error: templates\/_h.tpl:2:\d+: .*\^.*templates\/a.yaml:3/s);
});

const HOOK = "kind: Pod\nmetadata:\n  annotations:\n    helm.sh/hook: test\n";

test.each([
  ["3", "kind: Zed\n", HOOK],
  ["4", "kind: Zed\n\n\n", HOOK],
])("--output-dir writes Helm %s's files and messages", async (version, zed, hook) => {
  const chart = chartWith({
    "crds/x.yaml": "kind: X\n",
    "templates/b.yaml": `${HOOK}\n\n---\nkind: Secret\n\n\n---\nkind: Zed\n\n`,
  });
  const out = join(folderWith({}), "out");
  const { stdout } = await template([chart, "--include-crds", "--output-dir", out, "--helm-version", version]);
  const written = ["crds/x", "templates/b", "templates/a", "templates/b", "templates/b"];
  expect(stdout).toBe(`${written.map((name) => `wrote ${out}/demo/${name}.yaml\n`).join("")}\n`);
  expect(readFileSync(`${out}/demo/crds/x.yaml`, "utf8")).toBe("---\n# Source: demo/crds/x.yaml\nkind: X\n\n");
  expect(readFileSync(`${out}/demo/templates/b.yaml`, "utf8")).toBe(
    ["kind: Secret\n", zed, hook].map((text) => `---\n# Source: demo/templates/b.yaml\n${text}`).join(""),
  );
});

test("--output-dir writes nothing if a path or a link leads out of it", () => {
  const folder = folderWith({});
  const out = join(folder, "out");
  const write = (source) => () =>
    writeOutputDir(out, [
      { source: "fine/a.yaml", text: "" },
      { source, text: "" },
    ]);
  expect(write("../a.yaml")).toThrow("would be written outside");
  expect(existsSync(out)).toBe(false);

  mkdirSync(out);
  symlinkSync(folder, join(out, "demo"));
  expect(write("demo/a.yaml")).toThrow("through the link");
  expect(readdirSync(folder)).toEqual(["out"]);
});
