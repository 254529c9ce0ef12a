import { expectAccessible } from "./support/accessibility.ts";
import { explainedChart } from "./support/explained-chart.ts";
import { expect, STAGED_CRASH, test } from "./support/test.ts";

test.beforeEach(async ({ app }) => app.openChart(await explainedChart()));

test("every kind of line is explained", async ({ app, page }) => {
  await test.step("dragging selects text and no line, and the keyboard alone opens the panel", async () => {
    const text = await app.output.manifest("Deployment web");
    const [from, to] = [app.output.line("kind: Deployment"), app.output.line("metadata:").first()];
    await from.dragTo(to, { sourcePosition: { x: 61, y: 10 }, targetPosition: { x: 300, y: 10 }, steps: 4 });
    expect(await page.evaluate(() => String(getSelection()))).toBe("kind: Deployment\nmetadata:");
    await expect(app.output.selectedLine).toHaveCount(0);

    await text.locator("[tabindex]").focus();
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await expect(app.why.link("templates/deployment.yaml:2")).toBeVisible();
  });

  await test.step("a line of a helper shows the include chain", async () => {
    await app.output.manifest("Deployment web");
    await app.output.line("tier: front").click();
    await expect(app.why.link("templates/_helpers.tpl:2")).toBeVisible();
    await expect(app.why.list("Include chain")).toHaveText("demo.labelscalled at deployment.yaml:10");
  });

  await test.step("a packed subchart's line names each layer, and its files open", async () => {
    await app.output.manifest("ConfigMap db");
    await app.output.line("url:").click();
    const values = app.why.list("Values in the line").getByRole("listitem");
    await expect(values).toHaveText([
      'global.region "north"global',
      'db.size "large"parent chart',
      "db.port 5432default",
    ]);
    await app.why.link("default").click();
    await expect(app.why.source).toContainText("charts/db-1.0.0.tgz/db/values.yaml");
    await expect(app.why.sourceLine).toHaveText("port: 5432");
    await expectAccessible(app.details);
  });

  await test.step("an encoded file is decoded only on request, and its lines are explained", async () => {
    await app.output.manifest("Secret config");
    await app.output.line("config.yaml:").click();
    await expect(app.why.link("Show the 2 decoded lines")).toBeVisible();
    await expect(app.details).not.toContainText(/user: admin|hunter2/);
    await app.why.link("Show the 2 decoded lines").click();
    await app.why.decoded.getByText("••••••").click();
    await expect(app.why.summary).toHaveText("_helpers.tpl:6 ← password (default)");
    await expect(app.why.list("Include chain")).toBeVisible();
    await expectAccessible(app.details);
  });

  await test.step("both sides of the diff are explained, by pointer and by keys", async () => {
    await app.values.set("replicaCount", "3");
    await (await app.output.diffLines("removed")).click();
    await expect(app.why.list("Values in the line")).toHaveText("replicaCount 1default");
    await page.keyboard.press("ArrowRight");
    await expect(app.why.list("Values in the line")).toHaveText("replicaCount 3your values.yaml:1");
    await page.keyboard.press("ArrowDown");
    await expect(app.output.selectedLine).toHaveText("  paused: false");
    await expect(app.why.summary).toHaveText("deployment.yaml:15");
  });

  await test.step("a template that printed nothing names its condition", async () => {
    const panel = await app.output.show("Manifests");
    await app.button("Printed nothing").click();
    const silent = panel.getByRole("region", { name: "Templates that printed nothing" });
    await expect(silent).toContainText("templates/ingress.yamlif .Values.ingress.enabled false");
    await expectAccessible(silent);
    await silent.getByRole("button", { name: "ingress.enabled", exact: true }).click();
    await expect(app.values.control("ingress.enabled")).toBeFocused();
    await app.values.control("ingress.enabled").check();
    await expect(silent).toContainText("Every template printed something.");
  });
});

test("an explanation keeps up with the values", async ({ app, page }) => {
  await test.step("a crash while explaining disturbs no render", async () => {
    await app.output.manifest("Deployment web");
    await app.output.line("replicas: 1").click();
    await expect(app.why.summary).toContainText("(default)");
    const inspector = page.workers().findLast((worker) => worker.url().includes("render.worker"))!;
    const closed = inspector.waitForEvent("close");
    await inspector.evaluate((message) => void setTimeout(() => reportError(new Error(message)), 50), STAGED_CRASH);
    await closed;
    await expect(app.output.staleMark).toBeHidden();
    await app.values.set("replicaCount", "2");
    await expect(app.why.summary).toContainText("(yours)");
  });

  await test.step("the selected line follows edits, goes, and comes back", async () => {
    await app.output.manifest("Deployment web");
    await app.output.line("replicas: 2").click();
    await app.values.replaceYaml("owner: me\nreplicaCount: 7\nname: site\n");
    await expect(app.output.selectedLine).toHaveText("  replicas: 7");
    await expect(app.why.list("Values in the line")).toHaveText("replicaCount 7your values.yaml:2");

    await app.values.set("autoscaling.enabled", true);
    await expect(app.details).toContainText("no longer in the output");
    await expect(app.output.selectedLine).toHaveCount(0);
    await app.button("Undo").click();
    await expect(app.output.selectedLine).toHaveText("  replicas: 7");

    await app.values.replaceYaml("replicaCount: [\n");
    await expect(app.why.root).toContainText("does not render");
    await expect(app.why.root).not.toContainText("replicaCount");
  });

  await test.step("a line names its template, its value and its condition, and each leads to its place", async () => {
    await app.values.replaceYaml("tier: front\n");
    await app.values.addFile("prod.yaml", "# Production\nreplicaCount: 3\n");
    await app.output.manifest("Deployment web");
    await app.output.line("replicas: 3").click();
    await expect(app.why.summary).toHaveText("deployment.yaml:13 ← replicaCount (prod) ← if not autoscaling.enabled");
    await expect(app.why.root).toContainText("replicas: {{ .Values.replicaCount }}");
    await expect(app.why.list("Conditions")).toContainText(/enabled true.*autoscaling\.enabled falsedefault/);

    await app.why.link("templates/deployment.yaml:13").click();
    await expect(app.why.sourceLine).toHaveText("  replicas: {{ .Values.replicaCount }}");
    await page.keyboard.press("Escape");
    await expect(app.why.link("templates/deployment.yaml:13")).toBeFocused();

    await app.why.link("your prod.yaml:2").click();
    await expect(app.values.editor).toBeFocused();
    await app.why.link("autoscaling.enabled").click();
    await expect(app.values.control("autoscaling.enabled")).toBeFocused();
  });

  await test.step("a field's effect and a misspelt key are accessible too", async () => {
    await app.values.control("ingress.host").focus();
    await app.values.effect.getByRole("button", { name: "Why" }).click();
    await expectAccessible(app.values.effect);
    await app.values.replaceYaml("tierr: back\n");
    await expect(await app.problems()).toHaveCount(1);
    await expectAccessible(app.details);
  });
});
