import { DiffTab } from "./pages/diff-tab.ts";
import { App } from "./pages/app.ts";
import { ExportDialog } from "./pages/export-dialog.ts";
import { FilesTab } from "./pages/files-tab.ts";
import { Finder } from "./pages/finder.ts";
import { ProblemsPanel } from "./pages/problems-panel.ts";
import { Sharing } from "./pages/sharing.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { configMap, demoChart } from "./support/charts.ts";
import { stageCrashes } from "./support/crashes.ts";
import { expect, STAGED_CRASH, test } from "./support/test.ts";

const TEMPLATE = "templates/configmap.yaml";

test("each worker of a chart crashes at its job, and comes back with the edits to the values and the chart", async ({
  page,
}) => {
  const crashing = await stageCrashes(page);
  await page.goto("./");
  const app = new App(page);
  const [diff, files, problems] = [new DiffTab(app), new FilesTab(page), new ProblemsPanel(app.details)];

  await test.step("the form's", async () => {
    await crashing("fields", undefined, async () => {
      await app.openChart(
        demoChart({ [TEMPLATE]: configMap("greeting: {{ .Values.greeting | quote }}\n  level: info") }),
      );
      await expect(app.values.root).toContainText("The form could not be built");
    });
    await app.button("Try again").click();
  });

  await files.show();
  await files.open(TEMPLATE);
  await files.goAfter("name: demo");
  await page.keyboard.type("-edited");

  await test.step("the renderer", async () => {
    await app.values.set("greeting", "one");
    await expect(await app.output.diffLines("added")).toHaveText(['  greeting: "one"']);
    await crashing("render", "render", async () => {
      await app.values.set("greeting", "two");
      await expect(app.details).toContainText(/it crashed.*edits are kept/);
    });
    await expect(app.output.staleMark).toBeVisible();
    await expectAccessible(app.details);
    expect(await app.download("Rendered YAML")).toMatch(/demo-edited.*greeting: "two"/s);
    await app.values.set("greeting", "again");
    await expect(diff.added).toHaveText(['  greeting: "again"']);
    await expect(app.output.staleMark).toBeHidden();
  });

  await test.step("the renderer, while the diff is half done or an export waits", async () => {
    await app.output.show("Manifests");
    await crashing("render", "restOfDiffs", async () => {
      await app.values.set("greeting", "three");
      await expect(await app.output.diffLines("added")).toHaveText(['  greeting: "three"']);
    });
    await crashing("render", "print", async () => {
      await app.export("Rendered YAML");
      await expect(app.notice).toContainText(/Nothing was downloaded.*it crashed/);
    });
    await app.button("Dismiss").click();
  });

  await test.step("the inspector, while it judges", async () => {
    await crashing("inspect", "verdict", async () => {
      await app.values.set("greeting", "four");
      await expect(diff.verdict).toContainText("No verdict");
    });
    await diff.compareWith("Unedited chart");
    await expect(diff.verdict).toContainText(/ConfigMap demo is (deleted|renamed)|demo-edited/);
  });

  await test.step("the inspector", async () => {
    await crashing("inspect", "check", async () => {
      await app.values.set("greeting", "five");
      await problems.tab.click();
      await expect(problems.status).toContainText("stopped");
    });
    await problems.button("Check again").click();
    await expect(problems.status).toContainText("Checked 1 resource");
    await app.output.show("Manifests");
    await app.output.line("demo-edited").click();
    await app.details.getByRole("tab", { name: "Why this line?" }).click();
    await expect(app.details).toContainText("name: demo-edited");
  });

  await test.step("the inspector, while it makes a value", async () => {
    await app.output.line("level:").click();
    await crashing("inspect", "lift", async () => {
      await app.button("Make this a value").click();
      await expect(app.dialog).toContainText("was stopped");
    });
    await app.dialog.getByRole("textbox", { name: "Path" }).fill("level");
    await expect(app.dialog).toContainText(".Values.level");
    await app.button("Cancel").click();
  });

  await test.step("the sender", async () => {
    await crashing("send", undefined, async () => {
      await app.button("Share").click();
      await expect(app.dialog.getByRole("alert")).toContainText("No link could be made");
    });
    await app.button("Close").click();
    expect(await new Sharing(app).share()).toContain("#w1.");
    await app.button("Close").click();
    const dialog = new ExportDialog(app);
    await crashing("send", undefined, async () => {
      await dialog.open();
      await expect(dialog.root.getByRole("alert")).toBeVisible();
    });
    await expect(dialog.downloadButton).toBeDisabled();
    await page.keyboard.press("Escape");
  });

  await page.reload();
  expect(await app.download("Rendered YAML")).toMatch(/demo-edited.*greeting: "five"/s);
});

test("what was typed on the start page outlasts a crash of the worker that reads it", async ({ page }) => {
  const crashing = await stageCrashes(page);
  await page.goto("./");
  const [app, finder] = [new App(page), new Finder(page)];
  await crashing("librarian", undefined, async () => {
    await finder.enter("helm install --no-such-flag");
    await expect(finder.alert).toContainText(/did not load|it crashed/);
  });
  await finder.enter("helm install --debug");
  await expect(finder.alert).toContainText("has neither");

  await page.getByRole("textbox", { name: "Paste a template or manifest" }).fill(configMap("a: {{ .Values.a }}"));
  await crashing("paste", undefined, async () => {
    await app.button("Open pasted text").click();
    await expect(app.dialog).toContainText("it crashed");
  });
  await app.button("Close").click();
  await crashing("render", "open", async () => {
    await app.button("Open pasted text").click();
    await expect(app.dialog).toContainText("it crashed");
  });
  await app.button("Close").click();
  await app.button("Open pasted text").click();
  expect(await app.download("Rendered YAML")).toContain("kind: ConfigMap");
});

test("a renderer that dies idle or stops answering is replaced, and generated values hold still", async ({ page }) => {
  await page.clock.install();
  await page.goto("./");
  const app = new App(page);
  const renderer = async () => {
    for (const worker of page.workers())
      if (await worker.evaluate(() => self.name.startsWith("render")).catch(() => false)) return worker;
  };
  await app.openChart(demoChart({ "templates/secret.yaml": configMap("word: {{ randAlphaNum 20 }}", "generated") }));
  const [word] = /word: .*/.exec(await app.download("Rendered YAML"));
  await app.output.show("Diff");

  const first = await renderer();
  const closed = first.waitForEvent("close");
  await first.evaluate((message) => void setTimeout(() => reportError(new Error(message))), STAGED_CRASH);
  await closed;
  await app.values.set("greeting", "one");
  await expect(await app.output.diffLines("added")).toHaveText(['  greeting: "one"']);

  await (await renderer()).evaluate(() => void (BroadcastChannel.prototype.postMessage = () => {}));
  await app.values.set("greeting", "two");
  await page.clock.fastForward(1000);
  await expect(app.output.root.locator("[data-stale=true]")).toBeVisible();
  await page.clock.fastForward(20_000);
  await expect(app.details).toContainText(/no answer within 20 seconds.*edits are kept/);
  await expect(app.output.staleMark).toBeVisible();
  await app.button("Restart now").click();
  await expect(await app.output.diffLines("added")).toHaveText(['  greeting: "two"']);
  expect(await app.download("Rendered YAML")).toContain(word);
});
