import { join } from "node:path";
import { expect, test } from "vitest";
import { diff } from "./diff.ts";
import { CHART_YAML, folderWith, recordingHost } from "./testing.ts";

const TEMPLATE = `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
  labels: {app.kubernetes.io/instance: {{ .Release.Name }} }
data:
  level: {{ required "set a level" .Values.level }}
  motto: {{ .Values.password | default "none" | quote }}
`;

async function run(args, overrides = {}) {
  const folder = folderWith({
    "old/Chart.yaml": CHART_YAML,
    "old/values.yaml": "level: info",
    "old/templates/a.yaml": TEMPLATE,
    "new/Chart.yaml": CHART_YAML.replace("0.1.0", "0.2.0"),
    "new/values.yaml": "level: warn",
    "new/templates/a.yaml": TEMPLATE,
    "debug.yaml": "level: debug",
  });
  const host = recordingHost(overrides);
  const code = await diff(
    args.split(" ").map((arg) => arg.replace(/^\.\//, join(folder, "/"))),
    host,
  );
  return { code, text: host.stdout };
}

test("prints the verdict and then the changes, plainly into a pipe", async () => {
  expect(await run("./old ./new")).toEqual({
    code: 0,
    text: `No risk found; nothing restarts.
demo 0.1.0 → demo 0.2.0: 1 changed

 - ConfigMap release-name changes, and restarts nothing.

ConfigMap release-name: changed
@@ data.level @@
    labels: {app.kubernetes.io/instance: release-name }
  data:
-   level: info
+   level: warn
    motto: "none"
`,
  });
});

test.each([
  ["./old ./new", 2],
  ["./old ./old", 0],
  ["./old ./new -f ./debug.yaml", 0],
  ["./old ./old --new-values ./debug.yaml", 2],
  ["./old ./new --old-values ./debug.yaml --new-set level=debug", 0],
  ["./old ./new --summary", 2],
])("%s --exit-code gives %i", async (args, code) => expect((await run(`${args} --exit-code`)).code).toBe(code));

test("a change that Kubernetes would refuse is no safe one, and a fault of both sides is no news", async () => {
  const { text } = await run("./old ./old --new-set level=true --summary");
  expect(text).toMatch(
    /^The upgrade would be refused\.\n[^]*!! data\.level of ConfigMap release-name is not valid\. .*string/,
  );
  expect((await run("./old ./old --set level=true --new-set password=x --summary")).text).not.toContain("refused");
});

test("has colour on a terminal, unless NO_COLOR is set", async () => {
  const isTerminal = () => true;
  expect((await run("./old ./new", { isTerminal })).text).toContain("\x1b[32m+   level: warn\x1b[0m");
  expect((await run("./old ./new", { isTerminal, env: { NO_COLOR: "1" } })).text).not.toContain("\x1b");
});

test("takes the release's name from the manifests that it is given", async () => {
  const manifest = TEMPLATE.replace(/\{\{ .Release.Name }}/g, "prod")
    .replace(/\{\{ req.*/, "info")
    .replace(/\{\{.*/, "none");
  const { text } = await run("- ./new -o json", { readStdin: () => Buffer.from(manifest) });
  expect(JSON.parse(text)).toMatchObject({
    changed: true,
    items: [{ topic: "stale-config", resources: ["ConfigMap//prod"] }],
    resources: [{ status: "changed", name: "prod", fields: [{ field: "data.level", before: "info", after: "warn" }] }],
  });
});

test.each(["text", "markdown", "json"])("%s masks a password wherever it lands", async (format) => {
  const { text } = await run(`./old ./old --new-set password=s3cr3t-Pa55 -o ${format}`);
  expect(text).toContain("••••••");
  expect(text).not.toContain("s3cr3t");
});

test.each([
  ["./old", /name two charts/],
  ["./old ./new -o xml", /text, markdown or json/],
  ["./old ./new --old-set level=null", /set a level.*OLD/],
  ["./debug.yaml ./new", /has no kind/],
  ["./debug.yaml ./new --old-set a=1", /already rendered/],
])("refuses %s", (args, message) => expect(run(args)).rejects.toThrow(message));
