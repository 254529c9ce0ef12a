import { explainedChart } from "./support/explained-chart.ts";
import { expect, test } from "./support/test.ts";

test.beforeEach(async ({ app }) => app.openChart(await explainedChart()));

test("a focused field says where it lands, or what holds it back", async ({ app }) => {
  const topOf = async (path: string) => (await app.values.control(path).boundingBox())!.y;
  await app.values.control("tier").click();
  const [next, toggle] = [await topOf("replicaCount"), await topOf("autoscaling.enabled")];
  await expect(app.values.effect).toContainText("ConfigMap");
  expect(await topOf("replicaCount")).toBe(next);

  await app.values.control("autoscaling.enabled").click({ delay: 100 });
  await expect(app.values.control("autoscaling.enabled")).toBeChecked();
  expect(await topOf("autoscaling.enabled")).toBe(toggle);
  await app.output.root.hover();
  await expect(app.values.effect).toHaveCount(1);
  await app.button("Undo").click();

  await app.values.control("tier").focus();
  await expect(app.values.effect).toContainText("ConfigMap tier → data.tier");
  await expect(app.values.control("tier")).toBeFocused();
  await app.values.effect.getByRole("button", { name: "1 more" }).click();
  await app.values.effect.getByRole("button", { name: "Deployment web → metadata.labels.tier" }).click();
  await expect(app.output.selectedLine).toHaveText("    tier: front");

  await app.values.set("ingress.host", "shop.example.com");
  await expect(app.values.effect).toContainText("No effect until ingress.enabled is on");
  await app.button("Turn on").click();
  await expect(app.values.effect).toContainText("ConfigMap ingress → data.host");
  await expect(app.values.control("ingress.host")).toBeFocused();
  await app.button("Undo").click();
  expect(await app.download("Values file")).toBe("ingress:\n  host: shop.example.com\n");

  await app.values.set("nameOverride", "site");
  await (await app.values.field("name")).focus();
  await expect(app.values.effect).toContainText("Overridden by nameOverride");
});

test("a key that the chart never reads is flagged everywhere, and mended in one step", async ({ app, page }) => {
  const text = "# Sizes\nreplicaCont: 3 # busy\nport: 1 # the database's\n";
  await app.values.replaceYaml(text);
  const problems = await app.problems();
  await expect(problems).toHaveText([/replicaCont\. Did you mean replicaCount\?/, /port\. Did you mean db\.port\?/]);
  await expect(app.values.root.locator(".squiggly-warning")).toHaveCount(2);
  expect(await app.download("Rendered YAML")).toContain("replicas: 1");

  await problems.getByRole("button", { name: "Rename to replicaCount" }).click();
  await expect(problems).toHaveCount(1);
  await app.values.field("port");
  await app.values.root.getByRole("button", { name: "Move to db.port" }).click();
  await expect(app.values.control("db.port")).toBeFocused();
  expect(await app.download("Values file")).toBe("# Sizes\nreplicaCount: 3 # busy\ndb:\n  port: 1 # the database's\n");

  await app.button("Undo").click();
  await app.button("Undo").click();
  expect(await app.download("Values file")).toBe(text);
  await expect(problems).toHaveCount(2);

  await app.values.replaceYaml("tierr: a");
  await expect(problems).toHaveText([/tierr/]);
  await expect(app.values.root.locator(".squiggly-warning")).toHaveCount(1);
  await page.keyboard.press("ControlOrMeta+.");
  await expect(page.locator(".action-widget").first()).toContainText("Rename to tier");
  await page.keyboard.press("Enter");
  await expect(app.values.root.locator(".view-lines")).toHaveText("tier: a");
});
