// Without the service worker, as on a first visit or on plain HTTP: the app's code comes when it is first needed.
import { App } from "./pages/app.ts";
import { DiffTab } from "./pages/diff-tab.ts";
import { ExportDialog } from "./pages/export-dialog.ts";
import { ProblemsPanel } from "./pages/problems-panel.ts";
import { WorkloadsTab } from "./pages/workloads-tab.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { configMap, demoChart } from "./support/charts.ts";
import { expect, test } from "./support/test.ts";

const NOT_LOADED = /did not load/;

const HASHED = configMap(
  'hash: {{ if eq .Values.greeting "hash" }}{{ bcrypt "word" }}{{ else }}none{{ end }}',
  "hashed",
);

test("offline, edits still render and export, and all that could not load comes with the network", async ({
  app,
  page,
  context,
}) => {
  const [problems, workloads] = [new ProblemsPanel(app.details), new WorkloadsTab(page)];
  await app.openChart(demoChart({ "templates/hashed.yaml": HASHED }));
  await problems.tab.click();
  await expect(problems.status).toContainText("Checked 2 resources");
  await app.values.field("greeting");
  await context.setOffline(true);

  await app.values.set("greeting", "offline");
  expect(await app.download("Rendered YAML")).toContain('greeting: "offline"');
  await new ExportDialog(app).open();
  await expect(app.dialog).toContainText(NOT_LOADED);
  await app.button("Close").click();
  await app.setting("Kubernetes version").fill("1.30.0");
  await expect(problems.status).toContainText("stopped");
  await workloads.show("Map");
  await expect(app.output.root.getByRole("alert")).toContainText(NOT_LOADED);
  await app.values.tab("YAML").click();
  await expect(app.values.root.getByRole("alert")).toContainText(NOT_LOADED);
  await expectAccessible(app.values.root);

  await context.setOffline(false);
  await expect(problems.status).toContainText("1.30");
  await expect(workloads.map).toBeVisible();
  await expect(app.values.root.locator(".view-lines")).toContainText("greeting: offline");
  // Its styles came too.
  await expect(app.values.root.locator(".view-line").first()).toHaveCSS("position", "absolute");
  await new ExportDialog(app).open();
  await expect(new ExportDialog(app).preview).toBeVisible();
  await page.keyboard.press("Escape");

  await context.setOffline(true);
  await app.values.set("greeting", "hash");
  await expect(app.details).toContainText(NOT_LOADED);
  await expect(app.output.staleMark).toBeVisible();
  await app.export("Rendered YAML");
  await expect(app.notice).toContainText("Nothing was downloaded");
  expect(await app.download("Values file")).toBe("greeting: hash\n");
  await app.output.show("Diff");
  await context.setOffline(false);
  await expect(new DiffTab(app).added.last()).toContainText("hash: ");
  await expect(app.output.staleMark).toBeHidden();
  await expect(new DiffTab(app).verdict).toHaveAttribute("aria-busy", "false");
  await expect(new DiffTab(app).verdict).not.toContainText("No verdict");
});

test("a chart opens at the next try after a worker's script or the workbench's has failed to come", async ({
  page,
}) => {
  const missing = new Set(["render.worker", "workbench", "fields.worker"]);
  await page.route(
    ({ pathname }) => [...missing].some((name) => pathname.includes(`/${name}-`)),
    (route) => route.fulfill({ status: 503 }),
  );
  await page.goto("./");
  const app = new App(page);
  await app.openChart(demoChart());
  await expect(app.dialog).toContainText(NOT_LOADED);
  await app.button("Close").click();
  missing.delete("render.worker");
  await app.openChart(demoChart());
  await expect(page.getByRole("alert")).toContainText(NOT_LOADED);
  missing.delete("workbench");
  await app.button("Try again").click();
  await expect(app.values.root).toContainText(NOT_LOADED);
  missing.delete("fields.worker");
  await app.button("Try again").click();
  await app.values.set("greeting", "at last");
  expect(await app.download("Rendered YAML")).toContain("at last");
});
