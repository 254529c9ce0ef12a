import { expectAccessible } from "./support/accessibility.ts";
import { demoChart } from "./support/charts.ts";
import { expect, test } from "./support/test.ts";

test.beforeEach(({ app }) => app.openChart(demoChart({ "values.yaml": "greeting: hello\nreplicas: 1\n" })));

test("the form and the editor follow each other, with one undo history", async ({ app, page }) => {
  const { keyboard } = page;
  const lines = app.values.root.locator(".view-lines");
  await app.values.control("greeting").selectText();
  await keyboard.type("howdy");
  await app.values.tab("YAML").click();
  await expect(lines).toHaveText("greeting: howdy");

  await lines.click();
  await keyboard.press("ControlOrMeta+End");
  await keyboard.type("replicas: 3");
  await keyboard.press("ControlOrMeta+z");
  await expect(lines).toHaveText("greeting: howdy");
  await keyboard.press("ControlOrMeta+z");
  await expect(lines).toHaveText("");
  await keyboard.press("ControlOrMeta+Shift+z");
  await keyboard.press("ControlOrMeta+Shift+z");

  await app.values.tab("Form").click();
  await expect(app.values.control("replicas")).toHaveValue("3");
  await app.values.control("greeting").press("ControlOrMeta+z");
  await expect(app.values.control("replicas")).toHaveValue("1");
  await expect(app.values.control("greeting")).toHaveValue("howdy");

  await expect(await app.values.field("replicas")).toBeVisible();
  await app.values.replaceYaml("replicasAtNight: 2\n");
  await app.values.tab("Form").click();
  await expect(app.values.control("replicasAtNight")).toHaveValue("2");
});

test("broken YAML is marked and pauses the form, and typing keeps CRLF", async ({ app, page }) => {
  await app.values.replaceYaml("greeting: hi\nreplicas: a: 2\nlast: 1\n");
  await expect(app.values.root.locator(".squiggly-error")).toHaveCount(1);

  await app.values.tab("Form").click();
  await expect(app.values.control("greeting")).toBeDisabled();
  await expectAccessible(app.values.root);
  await app.values.root.getByRole("button", { name: "Go to line 2" }).click();
  await expect(app.values.editor).toBeFocused();
  await page.keyboard.press("Shift+End");
  await page.keyboard.type("replicas: 2");
  await expect(app.values.root.locator(".squiggly-error")).toHaveCount(0);
  await expect(await app.values.field("replicas")).toBeEnabled();
  expect(await app.download("Values file")).toBe("greeting: hi\nreplicas: 2\nlast: 1\n");

  await app.values.addFile("windows.yaml", "# mine\r\nreplicas: 2\r\n");
  await app.values.tab("YAML").click();
  await app.values.root.locator(".view-lines").click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("greeting: hi\n");
  expect(await app.download("Values file")).toBe("# mine\r\nreplicas: 2\r\ngreeting: hi\r\n");
});
