import { DiffTab } from "./pages/diff-tab.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { configMap, demoChart, writeFolder } from "./support/charts.ts";
import { openCorpusChart } from "./support/corpus.ts";
import { expect, test } from "./support/test.ts";

const greeting = (text: string) => [`  greeting: "${text}"`];

test("compares with each kind of baseline, and reverts to it", async ({ app, page }) => {
  const diff = new DiffTab(app);
  const hook = configMap("a: b", "hook").replace("metadata:", "metadata:\n  annotations: {helm.sh/hook: pre-upgrade}");
  const helm = configMap("major: v{{ .Capabilities.HelmVersion.Version | substr 1 2 }}", "helm");
  await app.openChart(demoChart({ "templates/hook.yaml": hook, "templates/helm.yaml": helm }));
  await app.values.addFile("mine.yaml", "greeting: opened # as it came\n");
  await app.values.set("greeting", "edited");
  await diff.compareWith("Files as opened");
  await expect(diff.removed).toHaveText(greeting("opened"));
  await diff.revert("greeting").click();
  await expect(diff.root).toContainText("No changes");
  expect(await app.download("Values file")).toBe("greeting: opened # as it came\n");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(diff.added).toHaveText(greeting("edited"));

  await diff.compareWith("Pin a snapshot");
  await app.values.set("greeting", "later");
  await expect(diff.removed).toHaveText(greeting("edited"));
  await diff.compareWith("Chart defaults");
  await expect(diff.removed).toHaveText(greeting("hello"));
  await diff.compareWith(/^Snapshot/);
  await diff.removed.click();
  await expect(app.why.list("Values in the line")).toContainText('"edited"');

  await page.getByRole("button", { name: /^Profile/ }).click();
  await page.getByRole("menuitem", { name: /Duplicate/ }).click();
  await app.dialog.getByRole("textbox").fill("prod");
  await page.keyboard.press("Enter");
  await app.values.set("greeting", "live");
  await diff.compareWith("Profile default");
  await expect(diff.removed).toHaveText(greeting("later"));
  await app.choose(/^Profile/, "default");
  await expect(diff.baseline).toContainText("Profile prod");
  await expect(diff.removed).toHaveText(greeting("live"));

  await diff.compareWith("Helm 3");
  await app.values.set("greeting", "on both sides");
  await expect(diff.removed).toHaveText(["  major: v3"]);
  await expect(diff.added).toHaveText(["  major: v4"]);

  await diff.paste("kind: [");
  await expect(diff.root).toContainText("The pasted manifests cannot be read");
  await diff.paste(`---\n${configMap("greeting: deployed")}---\n${configMap("major: v4", "helm")}`);
  await expect(diff.removed).toHaveText(["  greeting: deployed"]);
  await diff.revert("greeting").click();
  await expect(diff.root).toContainText("No changes");
  await expect(app.values.control("greeting")).toHaveValue("deployed");
});

test("steps through changes in each layout, and the verdict never moves them", async ({ app, page }) => {
  const diff = new DiffTab(app);
  await app.openExample("Web service");
  await app.output.show("Diff");
  await expect(diff.verdict).toContainText("No changes.");
  await test.step("until typing pauses, the last verdict does not deny the change below it", async () => {
    const field = await app.values.field("image.tag");
    const original = await field.inputValue();
    await expect(async () => {
      await field.fill(original);
      await expect(diff.verdict).toContainText("No changes.");
      await field.press("x");
      await expect(diff.verdict).toContainText("Working out", { timeout: 1000 });
      await expect(diff.verdict).not.toContainText("No changes.", { timeout: 100 });
    }).toPass();
  });
  await app.values.set("image.tag", "edge");

  await test.step("a drag selects one side", async () => {
    await expect(diff.added.last()).toContainText(":edge");
    const below = diff.changes.locator("[data-line]").filter({ hasText: "imagePullPolicy" }).last();
    await diff.added
      .last()
      .dragTo(below, { sourcePosition: { x: 61, y: 10 }, targetPosition: { x: 400, y: 10 }, steps: 4 });
    expect(await page.evaluate(() => String(getSelection()))).toMatch(/^ +image: .*:edge"?\n +imagePullPolicy: \w+$/);
  });

  const top = async () => (await diff.changes.boundingBox())!.y;
  const before = await top();
  await app.values.set("ingress.enabled", true);
  await expect(diff.verdict).toContainText("restart");
  await expect(diff.verdict).toContainText("Ingress");
  expect(await top()).toBe(before);

  await app.output.show("Diff");
  await page.keyboard.press("j");
  await expect(diff.root.getByRole("status", { name: "Position" })).toHaveText(/^1 of \d$/);
  await page.keyboard.press("k");
  await expect(diff.revert("ingress.enabled")).toBeInViewport();
  await expectAccessible(diff.root);

  await diff.view("Fields");
  await expect(diff.changes).toContainText(/containers\[.*\]\.image/);
  await expectAccessible(diff.root);
  await diff.revert("ingress.enabled").click();
  await expect(diff.changes.locator(":focus")).toBeVisible();
  await diff.view("Inline");
  await expect(diff.changes).not.toContainText("Ingress");
  const [old, next] = await Promise.all([diff.removed, diff.added].map((lines) => lines.last().boundingBox()));
  expect(next).toMatchObject({ x: old!.x, y: old!.y + old!.height });

  await app.button("Copy as Markdown").click();
  await expect(app.notice).toContainText("Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^\+.*:edge/m);
});

const versionOf = (version: string, section: string, tag: string) =>
  demoChart({
    "Chart.yaml": `apiVersion: v2\nname: demo\nversion: ${version}\n`,
    "values.yaml": `${section}:\n  size: 8Gi\n  zone: a\ntag: ${tag}\n`,
    "templates/configmap.yaml": configMap(
      `size: {{ .Values.${section}.size }}\n  zone: {{ .Values.${section}.zone }}\n  tag: {{ .Values.tag }}`,
    ),
  });

const OWN_VALUES = "master:\n  size: 20Gi # grown\ntag: mine\ntypo: 1\n";

test("against an older version, the user's keys are moved to their new places", async ({ app }, info) => {
  const diff = new DiffTab(app);
  await app.openChart(versionOf("1.10.0", "primary", "two"));
  await app.values.addFile("mine.yaml", OWN_VALUES);
  await diff.compareWithFolder(writeFolder(info.outputPath("old"), versionOf("1.9.0", "master", "one")));
  await expect(diff.baseline).toContainText("demo 1.9.0");
  await expect(diff.upgrade).toContainText("no longer reads 1 key of yours");
  await expect(diff.upgrade).toContainText(/tag.*one.*two.*you set mine/);
  await expectAccessible(diff.root);

  await diff.view("Side by side");
  await diff.removed.filter({ hasText: "size: 20Gi" }).click();
  await app.why.root.getByRole("button", { name: /configmap.yaml:6/ }).click();
  await expect(app.why.sourceLine).toContainText(".Values.master.size");

  await diff.view("Summary");
  await diff.upgrade.getByRole("button", { name: "Move to primary" }).click();
  await expect(diff.upgrade).toContainText("No key of yours was dropped");
  await expect(diff.upgrade).toBeFocused();
  expect(await app.download("Values file")).toBe(OWN_VALUES.replace("master", "primary"));
  await diff.view("Side by side");
  await expect(diff.root).toContainText("No changes");
});

test("a newer version opens, and where it refuses the old keys, the advice still leads on", async ({ app }, info) => {
  const diff = new DiffTab(app);
  const schema = { additionalProperties: false, properties: { primary: {}, tag: {} } };
  const next = { ...versionOf("1.10.0", "primary", "one"), "values.schema.json": JSON.stringify(schema) };
  await app.openChart(versionOf("1.9.0", "master", "one"));
  await app.values.set("master.size", "20Gi");
  await diff.compareWithFolder(writeFolder(info.outputPath("new"), next));
  await expect(diff.root).toContainText("does not render yet");
  await expect(app.title).toContainText("1.10.0");
  await diff.upgrade.getByRole("button", { name: "Move to primary" }).click();
  await expect(diff.verdict).toBeVisible();
  await app.button("Edit demo 1.9.0 instead").click();
  await expect(diff.root.getByRole("alert")).toContainText("demo 1.10.0 does not render");
  await app.button("Give it your current values").click();
  await diff.view("Side by side");
  await expect(diff.added).toHaveText(["  size: 8Gi"]);
});

test("postgresql: a larger volume would be refused", { tag: "@corpus" }, async ({ app }) => {
  const diff = new DiffTab(app);
  await openCorpusChart(app, "postgresql");
  await app.values.set("primary.persistence.size", "20Gi");
  await app.output.show("Diff");
  await expect(diff.verdict).toContainText(/volumeClaimTemplates.*immutable|immutable.*volumeClaimTemplates/);
  await expect(diff.revert("primary.persistence.size")).toBeVisible();
});

test(
  "kube-prometheus-stack: a new receiver is a few lines of alertmanager.yaml",
  { tag: "@corpus" },
  async ({ app }) => {
    const diff = new DiffTab(app);
    const url = "https://hooks.slack.com/services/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";
    await openCorpusChart(app, "kube-prometheus-stack");
    const receivers = [{ name: "null" }, { name: "team", slack_configs: [{ api_url: url, channel: "#alerts" }] }];
    await app.values.addFile("mine.yaml", JSON.stringify({ alertmanager: { config: { receivers } } }));
    await app.output.show("Diff");
    await expect(diff.changes.getByRole("heading", { name: "alertmanager.yaml" })).toBeVisible();
    await expect(diff.added).toHaveText([/name: team/, /slack_configs:/, /api_url: .*•/, /channel: '#alerts'/]);
    await expect(diff.root).not.toContainText("q7Zk2mXw9");
    await expect(diff.revert("alertmanager.config.receivers[1]")).toBeVisible();
    await app.output.root.getByRole("button", { name: /credentials/i }).click();
    await expect(diff.changes).toContainText(url);
  },
);
