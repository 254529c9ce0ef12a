import { expectAccessible } from "./support/accessibility.ts";
import { expect, test } from "./support/test.ts";

test("axe finds nothing serious in either theme", async ({ app, page }) => {
  await expect(app.button("Open folder")).toBeVisible();
  await expectAccessible(page);

  await app.openExample("Stateful operator");
  await app.values.set("metrics.enabled", true);
  await app.values.set("replicas", "5");
  for (const tab of ["Workloads", "Manifests", "Diff", "Notes"] as const) {
    await app.output.show(tab);
    await expectAccessible(page);
  }

  await app.cluster.open();
  await expectAccessible(page);
  await app.cluster.close();

  await app.values.replaceYaml("replicas: [\n");
  await expect(await app.problems()).toHaveCount(1);
  await expectAccessible(page);

  await app.button("Share").click();
  await expect(app.dialog.getByRole("textbox", { name: "Link" })).toBeVisible();
  await expectAccessible(page);
});
