import { CHART, CRD, printing, WIDGET } from "../src/problems/testing.ts";
import { ProblemsPanel } from "./pages/problems-panel.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { CHART_YAML } from "./support/charts.ts";
import { expect, test } from "./support/test.ts";

const FILES = { ...CHART, "Chart.yaml": CHART_YAML, "templates/widget.yaml": printing(WIDGET) };

test("a problem leads to its output, value and template, and is mended in one click", async ({ app }) => {
  const panel = new ProblemsPanel(app.details);
  await app.openChart(FILES);
  await app.values.replaceYaml("replicas: 0\nresources:\n  limts: # keep\n    cpu: 1\n");
  await expect(panel.button("Rename to limits")).toBeVisible();
  await panel.tab.click();
  await expect(panel.groups("Caused by your edits")).toHaveText([/limts/, /zero replicas/]);
  await expect(panel.groups("In the chart itself")).toHaveText([/no port named health/]);
  await expect(panel.tab).toHaveText("Problems3");
  await expect(panel.status).toContainText("Checked 2 resources against Kubernetes 1.34, the nearest to 1.36");
  await expect(panel.groups("Advice")).toHaveCount(0);
  await panel.heading("Advice").click();
  await expect(panel.groups("Advice").first()).toBeVisible();
  await expectAccessible(app.details);

  await panel.button("Rename to limits").press("Enter");
  const idle = panel.groups("Caused by your edits");
  await expect(idle).toHaveText([/zero replicas/]);
  expect(await app.download("Values file")).toBe("replicas: 0\nresources:\n  limits: # keep\n    cpu: 1\n");

  await idle.getByRole("button", { name: "web.yaml:6" }).click();
  await expect(app.why.sourceLine).toContainText(".Values.replicas");
  await app.button("Close").click();
  await idle.getByRole("button", { name: "Deployment web" }).click();
  await expect(app.output.root.getByRole("tab", { name: "Manifests" })).toHaveAttribute("aria-selected", "true");
  await idle.getByRole("button", { name: "replicas", exact: true }).click();
  await expect(app.values.control("replicas")).toBeFocused();
  await expect(app.values.control("replicas")).toHaveAccessibleDescription(/Deployment web: .*zero replicas/);
  await app.values.root.getByRole("button", { name: "Set to 1" }).click();
  await expect(app.values.control("replicas")).toHaveValue("1");
  await panel.button("Set to http").click();
  await expect(panel.root).toContainText("No problems");
});

test("the checks follow the values, the version and the CRDs", async ({ app, page }) => {
  const panel = new ProblemsPanel(app.details);
  await app.openChart(FILES);

  await test.step("a custom resource is checked once its CRD is pasted or picked", async () => {
    await panel.tab.click();
    await panel.groups("Not checked").getByRole("button", { name: "Add its CRD" }).click();
    const text = app.dialog.getByRole("textbox");
    await text.fill(printing(WIDGET));
    await app.button("Add pasted CRDs").click();
    await expect(app.dialog.getByRole("alert")).toContainText("no CustomResourceDefinition");
    await text.fill(printing(CRD));
    await app.button("Add pasted CRDs").click();
    await expect(panel.groups("In the chart itself").first()).toContainText(/Widget big.*spec\.size/);

    await panel.button("Added CRDs (1)").click();
    await app.button("Remove widgets.example.org").click();
    const chooser = page.waitForEvent("filechooser");
    await expect(app.dialog.getByRole("listitem")).toHaveCount(0);
    await app.button("Add files").click();
    await (
      await chooser
    ).setFiles({ name: "a.json", mimeType: "text/plain", buffer: Buffer.from(JSON.stringify(CRD)) });
    await expect(app.dialog.getByRole("listitem")).toHaveText(["widgets.example.org"]);
    await expectAccessible(app.dialog);
    await page.keyboard.press("Escape");
  });

  await test.step("the list holds still while the user types, and says when it is about earlier values", async () => {
    const fix = panel.button("Set to http");
    const first = await fix.elementHandle();
    await (await app.values.field("tag")).pressSequentially(".2.3-rc", { delay: 30 });
    await expect(fix).toBeEnabled();
    expect(await first!.evaluate((button) => button.isConnected)).toBe(true);

    await app.values.replaceYaml("tag: [\n");
    await expect(panel.status).toContainText("the last values that rendered");
    await expect(fix).toBeDisabled();
    await app.values.replaceYaml("probe: http\n");
    await app.setting("Kubernetes version").fill("1.30.4");
    await expect(panel.status).toContainText("against Kubernetes 1.30.");
    await expect(fix).toBeHidden();
  });
});
