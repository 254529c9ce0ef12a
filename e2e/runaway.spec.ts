import type { Page } from "@playwright/test";
import { configMap, demoChart } from "./support/charts.ts";
import { expect, STAGED_CRASH, test } from "./support/test.ts";

const DEPTHS = [
  { call: 'include "down" (sub . 1)', depth: 1000 },
  { call: 'template "down" (sub . 1)', depth: 3000 },
];

for (const { call, depth } of DEPTHS) {
  test(`${call} recurses ${depth} deep in the worker`, async ({ app }) => {
    await app.openChart(
      demoChart({
        "templates/_helpers.tpl": `{{ define "down" }}{{ if gt . 1 }}{{ ${call} }}{{ else }}bottom{{ end }}{{ end }}`,
        "templates/configmap.yaml": configMap(`reached: {{ template "down" ${depth} }}`),
      }),
    );
    await expect(await app.output.manifest("ConfigMap demo")).toContainText("reached: bottom");
  });
}

const RUNAWAYS = {
  "endless recursion": '{{ template "again" . }}',
  "nested loops with no output": "{{ range until 100000 }}{{ range until 100000 }}{{ end }}{{ end }}",
  "a doubling string": '{{ $s := "x" }}{{ range until 64 }}{{ $s = print $s $s }}{{ end }}',
};

for (const [name, template] of Object.entries(RUNAWAYS)) {
  test(`the page survives ${name}`, async ({ app }) => {
    await app.openChart(
      demoChart({
        "templates/_helpers.tpl": '{{ define "again" }}{{ template "again" . }}{{ end }}',
        "templates/runaway.yaml": `{{ if eq .Values.greeting "run" }}${template}{{ end }}`,
      }),
    );
    await app.values.set("greeting", "run");
    await expect(await app.problems()).toContainText(/limit|depth/);
    await expect(app.output.staleMark).toBeVisible();
    await app.values.set("greeting", "walk");
    await expect(await app.output.diffLines("added")).toHaveText(['  greeting: "walk"']);
  });
}

const renderWorker = (page: Page) => page.workers().find((worker) => worker.url().includes("render.worker"))!;

test("a worker that crashes is restarted, and the edits stay", async ({ app, page }) => {
  await app.openChart(demoChart());
  await app.values.set("greeting", "kept");
  await expect(await app.output.diffLines("added")).toHaveText(['  greeting: "kept"']);
  const worker = renderWorker(page);
  const closed = worker.waitForEvent("close");
  await worker.evaluate((message) => void setTimeout(() => reportError(new Error(message)), 50), STAGED_CRASH);
  await closed;
  expect(await app.download("Rendered YAML")).toContain('greeting: "kept"');
  await app.values.set("greeting", "hello");
  await expect(await app.output.show("Diff")).toContainText("No changes");
});

test("a worker that stops answering is restarted, and generated values hold still", async ({ app, page }) => {
  await page.clock.install();
  await app.openExample("Stateful operator");
  const password = /password: .*/.exec(await app.download("Rendered YAML"))![0];
  await renderWorker(page).evaluate(() => void (self.postMessage = () => {}));
  await app.values.set("replicas", "5");
  await page.clock.fastForward(30_000);
  await expect(app.details).toContainText(/no answer within 20 seconds.*edits are kept/);
  await expect(app.output.staleMark).toBeVisible();

  await app.button("Restart now").click();
  await expect((await app.output.diffLines("added")).first()).toHaveText("replicas: 5");
  expect(await app.download("Rendered YAML")).toContain(password);
});
