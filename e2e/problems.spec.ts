import { expectAccessible } from "./support/accessibility.ts";
import { configMap, demoChart } from "./support/charts.ts";
import { expect, test } from "./support/test.ts";

test("invalid YAML leaves the last good output, marked stale, and leads to the line", async ({ app }) => {
  await app.openExample("Web service");
  await app.values.set("replicaCount", "5");
  const broken = "replicaCount: 6\nimage:\n\ttag: x\n";
  await app.values.replaceYaml(broken);
  await expect(app.output.staleMark).toBeVisible();
  await expect(await app.output.card(/^Deployment/)).toContainText("5 replicas");

  await app.values.tab("Form").click();
  await app.details.getByRole("button", { name: "Go to line 3" }).click();
  await expect(app.values.editor).toBeFocused();

  await app.export("Rendered YAML");
  await expect(app.notice).toContainText("Nothing was downloaded");
  expect(await app.download("Values file")).toBe(broken);

  await app.values.replaceYaml("replicaCount: 6\n");
  await expect(await app.output.card(/^Deployment/)).toContainText("6 replicas");
  await expect(app.output.staleMark).toBeHidden();
});

test("a failing template shows its place, its excerpt and its callers, and leads to the field", async ({ app }) => {
  await app.openChart(
    demoChart({
      "templates/_helpers.tpl": '{{ define "greet" -}}\n{{ required "say something" .Values.greeting }}\n{{- end }}',
      "templates/configmap.yaml": configMap('greeting: {{ include "greet" . }}'),
    }),
  );
  await app.values.set("greeting", "");
  const problem = await app.problems();
  await expect(problem).toContainText("say something");
  await expect(problem).toContainText("templates/_helpers.tpl:2");
  await expect(problem.getByRole("figure")).toContainText('required "say something"');
  await expect(problem.getByRole("list", { name: "Call chain" })).toContainText(/greet.*configmap\.yaml:6/);
  await problem.getByRole("button", { name: "templates/configmap.yaml:6" }).click();
  await expect(app.why.sourceLine).toContainText('include "greet"');
  await app.button("Close").click();
  await problem.getByRole("button", { name: "Open _helpers.tpl:2" }).click();
  await expect(app.why.sourceLine).toContainText("say something");
  await app.button("Close").click();
  await app.values.tab("YAML").click();
  await problem.getByRole("button", { name: "Go to greeting" }).click();
  await expect(app.values.control("greeting")).toBeFocused();

  await app.values.set("greeting", "a: b");
  await expect(problem.getByRole("figure", { name: "Rendered output" })).toContainText("greeting: a: b");
  await expectAccessible(app.details);
});

test("where the defaults fail, all demands show and the first render that works is the baseline", async ({ app }) => {
  const data = 'url: {{ required "set a host" .Values.host }}/{{ required "set a bucket" .Values.bucket }}';
  await app.openChart(
    demoChart({ "values.yaml": 'host: ""\nbucket: ""\n', "templates/configmap.yaml": configMap(data) }),
  );
  await expect(app.output.root).toContainText("does not render yet");
  await expect(app.details).toContainText(/set a host.*set a bucket/);

  await app.values.set("host", "s3");
  await app.values.set("bucket", "logs");
  await expect(await app.output.show("Diff")).toContainText("defaults do not render");
  await app.values.set("bucket", "traces");
  await app.setting("Namespace").fill("other");
  await expect(await app.output.diffLines("removed")).toHaveText(["  url: s3/logs"]);
  await expect(await app.output.diffLines("added")).toHaveText(["  url: s3/traces"]);
});

test("markup in a chart stays text", async ({ app, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await app.openChart(
    demoChart({
      "Chart.yaml": `apiVersion: v2\nname: demo\nversion: 1.2.3\ndescription: ${markup}\n`,
      "values.yaml": `# ${markup}\ngreeting: hello\n`,
      "templates/NOTES.txt": `${markup}{{ if eq .Values.greeting "fail" }}{{ fail "${markup}" }}{{ end }}`,
      "templates/pod.yaml": `apiVersion: v1\nkind: Pod\nmetadata:\n  name: ${markup}\nspec:\n  containers:\n    - image: ${markup}{{ .Values.greeting }}\n`,
    }),
  );
  await app.values.set("greeting", "hi");
  for (const tab of ["Workloads", "Manifests", "Diff", "Notes"] as const) {
    await expect(await app.output.show(tab)).toContainText(markup);
    await expect(page.locator("img[onerror]")).toHaveCount(0);
  }
  await app.values.set("greeting", "fail");
  await expect(await app.problems()).toContainText(markup);
  await app.title.getByRole("button").click();
  await expect(page.getByRole("menu")).toContainText(markup);
  await expect(page.locator("img[onerror]")).toHaveCount(0);
});
