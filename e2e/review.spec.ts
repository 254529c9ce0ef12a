import { resolve } from "node:path";
import { seal } from "../src/workspace/envelope.ts";
import { chartOf, documentOf } from "../src/workspace/testing.ts";
import { App } from "./pages/app.ts";
import { DiffTab } from "./pages/diff-tab.ts";
import { Sharing } from "./pages/sharing.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { configMap, demoChart } from "./support/charts.ts";
import { openCorpusChart } from "./support/corpus.ts";
import { expect, test } from "./support/test.ts";

const MARKUP = "<img src=x><b>bold</b>";

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });

  test("a stranger's link is readable with its edits, and its markup stays text", async ({ page }) => {
    const files = demoChart({
      "Chart.yaml": `apiVersion: v2\nname: demo\nversion: 1.2.3\ndescription: "${MARKUP}"\n`,
      "README.md": MARKUP,
      "templates/NOTES.txt": MARKUP,
      "templates/gone.yaml": configMap("a: b", MARKUP),
    });
    const edited = configMap(`# ${MARKUP}\n  greeting: {{ .Values.greeting }} ${"and more ".repeat(12)}`);
    const edits = [
      ["templates/configmap.yaml", edited],
      ["templates/gone.yaml", null],
    ];
    const { text } = await seal(
      documentOf({
        chart: { ...chartOf(files), edits },
        files: [{ name: MARKUP, text: "password: __WITHHELD_1__\n" }],
        withheld: [{ number: 1, name: MARKUP, places: [MARKUP] }],
        baseline: { type: "unedited" },
        view: { outputTab: "diff", diffLayout: "split" },
      }),
    );
    await page.goto(`./#${text}`);
    const app = new App(page);
    const diff = new DiffTab(app);
    const expectReadable = async (part, words) => {
      await expect(part).toContainText(words);
      await expect(page.locator("img[src=x], b:text-is('bold')")).toHaveCount(0);
      const { x, width } = await part.boundingBox();
      expect([x >= 0, x + width <= 390, width > 300]).toEqual([true, true, true]);
    };

    await expectReadable(diff.verdict, `ConfigMap ${MARKUP} is deleted`);
    await expectReadable(diff.added, "and more and more");
    await expect(app.button("Copy as Markdown")).toBeInViewport({ ratio: 1 });
    await diff.root.getByRole("radio", { name: "Summary" }).tap();
    await expectReadable(diff.root.getByRole("region", { name: "Changed resources" }), MARKUP);

    await app.output.root.getByRole("tab", { name: "Manifests" }).tap();
    await diff.root.getByRole("combobox", { name: "Resource" }).selectOption({ label: "ConfigMap demo (changed)" });
    await expectReadable(page.getByRole("region", { name: "Manifest text" }), `# ${MARKUP}`);
    await expectAccessible(app.output.root);
    await app.output.root.getByRole("tab", { name: "Notes" }).tap();
    await expectReadable(page.getByRole("region", { name: "Release notes" }), MARKUP);
    await app.button("Show fields").tap();
    await expectReadable(new Sharing(app).request, `__WITHHELD_1__ in ${MARKUP}`);
  });
});

/** Reaches a control by Tab alone, from whichever side is nearer, and presses it. */
async function operate(target, key = "Enter") {
  const whereTo = (element) => {
    const { activeElement } = document;
    if (element === activeElement) return;
    return activeElement.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab";
  };
  for (let step, count = 0; (step = await target.evaluate(whereTo)); count++) {
    expect(count, "presses of Tab").toBeLessThan(40);
    await target.page().keyboard.press(step);
  }
  await target.page().keyboard.press(key);
}

const KYVERNO_VALUES = `admissionController: {replicas: 3}
imagePullSecrets:
  private: {registry: registry.example.com, username: shop, password: Pull5ecret}
`;

test(
  "kyverno: an upgrade is reviewed and shared by keyboard, and a colleague sees the same",
  { tag: "@corpus" },
  async ({ app, page, freshBrowser }) => {
    const diff = new DiffTab(app);
    const folder = await openCorpusChart(app, "kyverno-previous");
    await app.values.addFile("prod.yaml", KYVERNO_VALUES);
    const run = async (command) => {
      await page.keyboard.press("ControlOrMeta+k");
      await expect(app.dialog.getByRole("combobox")).toBeFocused();
      await page.keyboard.type(command);
      await page.keyboard.press("Enter");
    };
    await run("Compare with another version");
    const chooser = page.waitForEvent("filechooser");
    await operate(app.button("Choose folder"));
    await (await chooser).setFiles(resolve(folder, "../kyverno"));

    for (const fact of [/ghcr\.io.*reg\.kyverno\.io/, /3 CRDs are new/, /ClusterRole/, /post-upgrade/])
      await expect(diff.verdict).toContainText(fact);
    await expect(diff.upgrade).toContainText("No key of yours was dropped");
    await expect(diff.root.getByRole("region", { name: "Changed resources" })).toBeInViewport({ ratio: 0.9 });
    const headline = await diff.verdict.getByRole("heading").textContent();

    await operate(diff.verdict.getByRole("button", { name: "kyverno-reports-controller", exact: true }));
    await expect(diff.changes.locator(":focus")).toBeVisible();
    const cause = diff.revert("reportsController.image.defaultRegistry");
    await expect(cause).toBeInViewport();
    await operate(cause);
    const kept = "ghcr.io/kyverno/reports-controller:v1.14.1";
    await expect(diff.added.filter({ hasText: kept })).toBeInViewport();

    await run("Share");
    const sender = new Sharing(app);
    await expect(sender.withheld.first()).toContainText("imagePullSecrets.private.password");
    await expect(app.button("Copy link")).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(app.notice).toContainText("Copied the link");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await page.close();

    const colleague = await freshBrowser(link);
    const seen = new DiffTab(colleague);
    await expect(seen.baseline).toContainText("kyverno 3.3.7");
    await expect(seen.verdict.getByRole("heading")).toHaveText(headline);
    await expect(new Sharing(colleague).request).toContainText("withheld 1 credential");
    await seen.root.getByRole("button", { name: /^\d+ resources$/ }).click();
    await colleague.page.getByRole("menuitem", { name: "Deployment kyverno-reports-controller" }).click();
    await expect(seen.added.filter({ hasText: kept })).toBeInViewport();
  },
);
