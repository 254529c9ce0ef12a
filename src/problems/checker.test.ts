import fc from "fast-check";
import { expect, test } from "vitest";
import { Checker } from "./checker.ts";
import { readCrdFile } from "./crd-files.ts";
import { marksOf } from "./marks.ts";
import { isFault, type ReportedProblem } from "./report.ts";
import { CHART, CRD, deployment, object, printing, problemsOf, rendererOf, WIDGET } from "./testing.ts";

const faultsWith = async (values: string) => (await problemsOf(CHART, { values: [values] })).filter(isFault);
const brief = ({ rule, isFromEdits }: ReportedProblem) => [rule, isFromEdits];

test("a problem leads to its line of output, of the template and of the values", async () => {
  expect((await faultsWith("tag: v2\nreplicas: 0\n"))[0]).toMatchObject({
    resource: { kind: "Deployment", name: "web", field: "spec.replicas", output: { id: "Deployment//web", line: 6 } },
    location: { file: "templates/web.yaml", line: 6 },
    values: [{ path: ["replicas"], isUsers: true, location: { layer: 0, line: 2 } }],
  });
});

test("a value that a library's helper prints is placed at the line that called it", async () => {
  const chart = {
    "charts/common/Chart.yaml": "apiVersion: v2\nname: common\nversion: 1.0.0\ntype: library\n",
    "charts/common/templates/_print.tpl": '{{ define "print" }}{{ toYaml . }}{{ end }}',
    "templates/a.yaml": `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata: {{- include "print" .Values.data | nindent 2 }}\n`,
  };
  expect(await problemsOf(chart, { values: ["data: {a: 1}"] })).toMatchObject([
    { location: { file: "templates/a.yaml", line: 5 } },
  ]);
});

test("an absent field leads to the empty value that would fill it", async () => {
  const advice = (await problemsOf(CHART)).find(({ rule }) => rule === "no-requests");
  expect(advice?.values).toMatchObject([{ path: ["resources"] }]);
});

test("what the edits caused comes first, and renaming a resource causes nothing", async () => {
  expect((await faultsWith("name: shop\nreplicas: 0\n")).map(brief)).toEqual([
    ["zero-replicas", true],
    ["probe-port", false],
  ]);
});

test.each([
  ["replicas: 0", { label: "Set to 1", to: ["replicas"], value: 1 }],
  ["tag: 20240101", { label: "Quote it", to: ["tag"], value: "20240101" }],
  ["env: [{name: A, value: 1.10}]", { label: "Quote it", to: ["env", 0, "value"], value: "1.10" }],
  ["env:\n  - name: A\n    value: yes # on", { label: "Quote it", value: "yes" }],
  [
    "resources: {requests: {cpu: 2}, limits: {cpu: 1}}",
    { label: "Raise the limit to 2", to: ["resources", "limits", "cpu"] },
  ],
  [
    "resources: {limts: {cpu: 1}}",
    { label: "Rename to limits", from: ["resources", "limts"], to: ["resources", "limits"] },
  ],
  ["resources: {limits: {memory: 64m}}", { to: ["resources", "limits", "memory"], value: "64Mi" }],
])("%s has a fix", async (values, fix) => {
  const faults = (await faultsWith(values)).filter(({ isFromEdits }) => isFromEdits);
  expect(faults.map((each) => each.fix)).toContainEqual(expect.objectContaining(fix));
});

test("a limit that the user lowered is blamed, and the chart's request gives way", async () => {
  const chart = { ...CHART, "values.yaml": CHART["values.yaml"].replace("{}", "{requests: {memory: 1Gi}}") };
  expect((await problemsOf(chart, { values: ["resources: {limits: {memory: 64Mi}}"] }))[0]).toMatchObject({
    values: [{ path: ["resources", "limits", "memory"] }, { path: ["resources", "requests", "memory"] }],
    fix: { label: "Lower the request to 64Mi", to: ["resources", "requests", "memory"] },
  });
});

test("no fix is offered that a render does not bear out", async () => {
  const chart = { "templates/a.yaml": printing(deployment({ replicas: "{{ sub (int .Values.spare) 1 }}" })) };
  const [problem] = await problemsOf(chart, { values: ["spare: 1"] });
  expect(problem).toMatchObject({ rule: "zero-replicas", values: [{ path: ["spare"] }], fix: undefined });
});

test("a value that is printed twice is marked once", async () => {
  const workloads = ["a", "b"].map((name) => deployment({ name, replicas: "{{ .Values.replicas }}" }));
  const checker = new Checker(rendererOf({ "templates/a.yaml": printing(...workloads) }));
  const report = (await checker.check({ options: { values: ["replicas: 0"] }, crdFiles: [] }))!;
  expect(report.problems.filter(isFault)).toHaveLength(2);
  expect(marksOf(report)).toMatchObject([{ valuePath: ["replicas"], location: { line: 1 }, fixes: [{ value: 1 }] }]);
});

test("each document of a file in crds/ is checked, at its own line", async () => {
  const old = "apiVersion: apiextensions.k8s.io/v1beta1\nkind: CustomResourceDefinition\nmetadata:\n  name: a.b.io\n";
  const first = `# Generated\n---\n${printing(CRD)}---\n`;
  for (const ending of ["\n", "\r\n"]) {
    const chart = { "crds/all.yaml": (first + old).replaceAll("\n", ending), "templates/w.yaml": printing(WIDGET) };
    expect(await problemsOf(chart)).toMatchObject([
      { rule: "removed-api", location: { file: "crds/all.yaml", line: first.split("\n").length } },
      { rule: "wrong-type", resource: { kind: "Widget", field: "spec.size" } },
    ]);
  }
  expect(await problemsOf({ "crds/a.yaml": "kind: A\n b: [" })).toMatchObject([{ rule: "invalid-crd-file" }]);
});

test.each([
  ["YAML among other manifests", printing(object("v1", "Secret", "s", { stringData: { a: "hidden" } }), CRD)],
  ["a list", printing({ apiVersion: "v1", kind: "List", items: [CRD] })],
  ["JSON", JSON.stringify(CRD, null, 2)],
  ["a file from Windows", `\ufeff${printing(CRD).replaceAll("\n", "\r\n")}`],
])("a CRD that the user adds as %s is all that is kept, and is used", async (_, text) => {
  const crdFiles = readCrdFile(text, "crds.yaml").map((crd) => crd.text);
  expect(crdFiles.join()).not.toContain("hidden");
  const checker = new Checker(rendererOf({ "templates/w.yaml": printing(WIDGET) }));
  expect((await checker.check({ options: {}, crdFiles: [] }))?.problems).toMatchObject([{ severity: "unchecked" }]);
  expect((await checker.check({ options: {}, crdFiles }))?.problems).toMatchObject([{ rule: "wrong-type" }]);
});

test("after any edits, the report is that of a first check", async () => {
  const edit = fc.record(
    {
      name: fc.constantFrom("web", "Web", "shop"),
      replicas: fc.constantFrom(0, 2, -1, "x"),
      tag: fc.constantFrom("", "latest", 1e7, null),
      probe: fc.constantFrom("http", 80, "a: b"),
      resources: fc.constantFrom({ limts: {} }, { limits: { cpu: 500 } }),
    },
    { requiredKeys: [] },
  );
  const property = fc.asyncProperty(fc.array(edit, { minLength: 2, maxLength: 4 }), async (edits) => {
    const checker = new Checker(rendererOf(CHART));
    const requests = edits.map((values) => ({ options: { values: [JSON.stringify(values)] }, crdFiles: [] }));
    for (const request of requests.slice(0, -1)) await checker.check(request);
    expect(await checker.check(requests.at(-1)!)).toEqual(await new Checker(rendererOf(CHART)).check(requests.at(-1)!));
  });
  await fc.assert(property, { seed: 6, numRuns: 8 });
});

test("resources of any shape give a report", async () => {
  const keys = fc.constantFrom(
    ..."template spec metadata labels containers env name value ports port targetPort image selector matchLabels volumes secret secretName rules tls hosts minAvailable replicas metrics scaleTargetRef resources limits securityContext endpoints".split(
      " ",
    ),
  );
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 6, depthSize: "max" },
      fc.constantFrom(null, 0, 1.5, true, "", "web", "50%", "<nil>", "é"),
      fc.array(tie("tree"), { maxLength: 2 }),
      fc.dictionary(keys, tie("tree"), { maxKeys: 6 }),
    ),
  }));
  const kinds = fc.constantFrom(
    "Pod",
    "Service",
    "Secret",
    "ConfigMap",
    "Ingress",
    "PodDisruptionBudget",
    "HorizontalPodAutoscaler",
    "ServiceMonitor",
    "Role",
    "List",
    "CustomResourceDefinition",
  );
  const resource = fc
    .tuple(kinds, tree)
    .map(([kind, spec]) => object("v1", kind, "web", { spec, data: spec, rules: spec, items: spec }));
  const property = fc.asyncProperty(fc.array(resource, { maxLength: 5 }), async (resources) => {
    const problems = await problemsOf({ "templates/a.yaml": printing(deployment(), ...resources) });
    expect(structuredClone(problems)).toEqual(problems);
  });
  await fc.assert(property, { seed: 6, numRuns: 25 });
});
