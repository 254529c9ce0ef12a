import { expectAccessible } from "./support/accessibility.ts";
import { GUARDED_CHART, GUARDED_VALUES, PASSWORD } from "./support/guarded-chart.ts";
import { expect, test } from "./support/test.ts";

test("resources are grouped and searched, and credentials are masked until asked for", async ({ app, page }) => {
  const tripwire = '{{ if eq .Values.db.password "refused" }}{{ fail "no" }}{{ end }}';
  await app.openChart({ ...GUARDED_CHART, "templates/check.yaml": tripwire });
  await app.values.addFile("prod.yaml", GUARDED_VALUES);
  const panel = await app.output.show("Manifests");
  const [options, search] = [panel.getByRole("option"), panel.getByRole("searchbox", { name: "Search manifests" })];
  const [position, current] = [panel.getByRole("status", { name: "Matches" }), panel.locator("mark[data-current]")];
  await panel.getByRole("radio", { name: "Chart" }).click();
  await expect(panel.getByRole("listbox")).toHaveText(/^demo3.*cacheConfigMap cache$/);

  await search.fill("greeting");
  await expect(position).toHaveText("1 of 3");
  await expect(options).toHaveCount(2);
  await search.press("Enter");
  await search.press("Enter");
  await expect(position).toHaveText("3 of 3");
  await expect(current).toHaveText("Greeting");
  await expectAccessible(panel);
  await search.press("Enter");
  await expect(panel.getByRole("option", { selected: true })).toHaveAccessibleName("ConfigMap demo");
  await search.press("Shift+Enter");
  await expect(position).toHaveText("3 of 3");

  await search.fill("pod web");
  await expect(options).toHaveText(["Pod web"]);
  await search.fill("hunter2");
  await expect(position).toHaveText("No matches");
  await search.fill("user = app");
  await app.button("search decoded Secrets").click();
  await expect(current).toHaveText("user = app");
  await app.button("Show base64").click();
  await search.clear();

  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect(await app.output.show("Notes")).toContainText("Sign in with •••••• today.");
  await expectAccessible(panel);
  await app.output.manifest("Pod web");
  await app.output.line("login ••••••").click();
  await expect(app.why.list("Values in the line")).toContainText("db.password ••••••");
  await expect(app.details).not.toContainText(PASSWORD);
  await app.button("Copy this resource, with its credentials masked").click();
  await expect.poll(copied).toContain("login ••••••");
  expect(await app.download("Rendered YAML")).toContain(`login ${PASSWORD}`);

  const secret = await app.output.manifest("Secret login");
  await expect(secret).toContainText('seed: "••••••"  app.ini: ••••••');
  await app.button("Decode").click();
  await expect(secret).toContainText("user = app    password = ••••••");
  await app.output.line("password = ").click();
  await expect(app.why.root).toContainText("decoded line 3");
  await expect(app.why.root).toContainText("password = ••••••");
  await expect(app.details).not.toContainText(PASSWORD);

  await app.button("Show credentials").click();
  await expect(secret).toContainText("seed: sesame");
  await expect(app.why.root).toContainText(`password = ${PASSWORD}`);
  await expect(await app.output.show("Notes")).toContainText(PASSWORD);

  // The last good output holds a password that the values no longer do.
  await app.button("Mask credentials").click();
  await app.values.set("db.password", "refused");
  await expect(app.output.staleMark).toBeVisible();
  await expect(await app.output.manifest("Pod web")).toContainText("login ••••••");
});
