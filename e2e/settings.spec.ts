import { expectAccessible } from "./support/accessibility.ts";
import { demoChart } from "./support/charts.ts";
import { expect, test } from "./support/test.ts";

test("the header's settings and the pretend cluster reach both sides of the diff", async ({ app }) => {
  await app.openExample("Stateful operator");
  await app.setting("Release name").fill("shop");
  await app.setting("Namespace").fill("retail");
  await expect(await app.output.card(/^StatefulSet shop-/)).toContainText("retail");
  await expect(await app.output.show("Diff")).toContainText("No changes");

  await app.values.set("metrics.enabled", true);
  const monitor = (await app.output.show("Manifests")).getByRole("option", { name: /^ServiceMonitor/ });
  await app.cluster.open();
  await expect(monitor).toBeHidden();
  await app.cluster.apiVersion("monitoring.coreos.com/v1").check();
  await expect(monitor).toBeVisible();

  await expect(app.cluster.lookups).toContainText("missing");
  const name = /retail\/(\S+)/.exec(await app.cluster.lookups.locator("code").innerText())![1];
  await app.cluster.objects.fill(
    `apiVersion: v1\nkind: Secret\nmetadata: {name: ${name}, namespace: retail}\ndata: {password: a2VwdA==}\n`,
  );
  await expect(app.cluster.lookups).toContainText("found");
  await expectAccessible(app.cluster.root);
  await app.cluster.close();
  await app.button("Show credentials").click();
  await expect(await app.output.manifest(/^Secret/)).toContainText('password: "a2VwdA=="');

  await app.setting("Release name").fill("Not_Valid");
  await expect(await app.problems()).toContainText(["release name"]);
});

test("renders as either Helm, for any Kubernetes, and remembers the theme", async ({ app, page }) => {
  const facts = "{{ .Capabilities.HelmVersion.Version }} on {{ .Capabilities.KubeVersion.Version }}";
  const more = "{{ .Release.IsUpgrade }} {{ last .Capabilities.APIVersions }}";
  await app.openChart(demoChart({ "templates/NOTES.txt": `${facts} ${more}` }));
  const notes = await app.output.show("Notes");
  await expect(notes).toContainText("v4.2.0 on v1.36.0");
  await app.choose(/^Helm /, "Helm 3.19");
  await expect(notes).toContainText("v3.19.0 on v1.34.0");
  await app.choose("Choose a version", "1.30.0");
  await expect(notes).toContainText("v3.19.0 on v1.30.0");
  await app.setting("Kubernetes version").fill("1.28.7");
  await expect(notes).toContainText("v3.19.0 on v1.28.7");

  await app.cluster.open();
  await app.cluster.addApiVersion("example.com/v1");
  await expect(notes).toContainText("false example.com/v1");
  await app.cluster.renderAs("Upgrade");
  await expect(notes).toContainText("true example.com/v1");
  await app.cluster.close();

  await app.choose("Theme", "Dark");
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
