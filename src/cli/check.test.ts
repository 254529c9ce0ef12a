import { join } from "node:path";
import { expect, test } from "vitest";
import { CRD, deployment, object, printing, WIDGET } from "../problems/testing.ts";
import { run } from "./run.ts";
import { CHART_YAML, folderWith, recordingHost } from "./testing.ts";

const FILES = {
  "Chart.yaml": CHART_YAML,
  "values.yaml": "replicas: 1\nname: big\n",
  "templates/web.yaml": printing(deployment({ replicas: "{{ .Values.replicas }}" })),
  "templates/widget.yaml": printing({ ...WIDGET, metadata: { name: "{{ required `give a name` .Values.name }}" } }),
  "widgets.yaml": printing(CRD),
  "prod.yaml": "replicas: 0\nnmae: small\n",
};

async function check(args: string, files: Record<string, string> = {}) {
  const folder = folderWith({ ...FILES, ...files });
  const host = recordingHost();
  const words = args.split(" ").filter(Boolean);
  const code = await run(["check", folder, ...words.map((word) => word.replace(/^\.\//, join(folder, "/")))], host);
  return { code, stdout: host.stdout.replaceAll(`${folder}/`, ""), stderr: host.stderr.replaceAll(`${folder}/`, "") };
}

test("warnings name the resource, the template line, the value and the fix, and fail only with --strict", async () => {
  const { code, stdout } = await check("-f ./prod.yaml --kube-version 1.33.2");
  expect(stdout).toContain("Warning: No template reads nmae. Did you mean name? [unread-key, from your values]\n");
  expect(stdout).toContain(
    "  Deployment web: spec.replicas\n    at templates/web.yaml:6\n    value: replicas (prod.yaml:1)\n    fix: Set to 1\n",
  );
  expect(stdout).toContain("0 errors and 2 warnings in 2 resources, checked against Kubernetes 1.33.\n");
  expect(code).toBe(0);
  expect((await check("-f ./prod.yaml --strict")).code).toBe(1);
});

test("a custom resource is unchecked until its CRD is added", async () => {
  expect(await check("--strict")).toMatchObject({ code: 0, stdout: expect.stringContaining("Not checked: ") });
  expect(await check("--crds ./widgets.yaml")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("Widget big: spec.size"),
  });
  expect((await check("--crds ./widgets.yaml -s templates/web.yaml")).code).toBe(0);
  expect((await check("--crds ./prod.yaml")).stderr).toMatch(/^Error: prod.yaml:1: /);
});

test("advice is counted, and listed on request", async () => {
  expect((await check("")).stdout).not.toContain("Pod Security");
  expect((await check("--advice")).stdout).toContain("Advice: The restricted Pod Security level");
});

test("JSON has the same problems", async () => {
  const { problems, ...rest } = JSON.parse((await check("-o json --set replicas=0")).stdout);
  expect(rest).toMatchObject({
    kubeVersion: "1.36",
    checkedAgainst: "1.34",
    counts: { error: 0, warning: 1, unchecked: 1 },
  });
  expect(problems[0]).toEqual({
    severity: "warning",
    rule: "zero-replicas",
    message: expect.any(String),
    fromValues: true,
    resource: { apiVersion: "apps/v1", kind: "Deployment", name: "web", namespace: "" },
    field: "spec.replicas",
    file: "templates/web.yaml",
    line: 6,
    values: [{ path: "replicas" }],
  });
});

test("a chart that does not render fails as with template, and in JSON is a problem", async () => {
  expect(await check("--set name=")).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("give a name"),
  });
  const { code, stdout } = await check("--set name= -o json");
  expect(JSON.parse(stdout).problems).toMatchObject([{ severity: "error", file: "templates/widget.yaml", line: 4 }]);
  expect(code).toBe(1);
});

test("a chart's text cannot steer the terminal, and no credential is printed", async () => {
  const files = {
    "templates/odd.yaml": printing(
      object("v1", "ConfigMap", "a\x1b[2J", { data: { password: "{{ .Values.password }}" } }),
    ),
    "prod.yaml": "password: 8412957731\n",
  };
  for (const format of ["text", "json"]) {
    const { stdout } = await check(`-f ./prod.yaml -o ${format}`, files);
    expect(stdout).toContain("data.password");
    expect(stdout).not.toMatch(/\x1b|41295/);
  }
});

test.each([
  ["-o xml", "--output takes text or json"],
  ["--output-dir out", "writes no files"],
])("%s is refused", async (args, says) => {
  expect(await check(args)).toMatchObject({ code: 1, stderr: expect.stringContaining(says) });
});
