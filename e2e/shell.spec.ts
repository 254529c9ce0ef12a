import { Sharing } from "./pages/sharing.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { expect, test } from "./support/test.ts";

const spill = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

test("the keyboard reaches each pane and keeps its place, and a screen reader hears of faults", async ({
  app,
  page,
}) => {
  const { keyboard } = page;
  const said = [];
  await page.exposeFunction("hear", (text) => said.push(text));
  await page.evaluate(() => (document.ariaNotify = window.hear));
  await expectAccessible(page);
  await app.openExample("Web service");
  await expect.poll(() => said).toContain("web-service is rendered.");

  await app.button("Skip to the output").press("Enter");
  await expect(page.getByRole("tab", { name: "Workloads" })).toBeFocused();
  await keyboard.press("F6");
  await expect(page.getByRole("tab", { name: "Problems" })).toBeFocused();

  await app.output.manifest(/^Service /);
  await app.output.line("kind: Service").click();
  await keyboard.press("ArrowDown");
  await expect.poll(() => said).toContain("metadata:");

  await app.values.replaceYaml("replicaCount: [\n");
  await expect(app.output.staleMark).toBeVisible();
  await expect.poll(() => said.join("\n")).toMatch(/^web-service does not render\. invalid YAML/m);
  await keyboard.press("F6");
  await expect(app.output.root.locator(":focus")).toBeVisible();
  await keyboard.press("Shift+F6");
  await expect(app.values.editor).toBeFocused();
  await expectAccessible(page);

  await test.step("a button that disables itself hands the focus on", async () => {
    await app.button("Undo").press("Enter");
    await expect(app.button("Redo")).toBeFocused();
    await keyboard.press("Enter");
    await expect(app.button("Undo")).toBeFocused();
  });

  await test.step("a dialog shields the values, and gives the focus back to its menu", async () => {
    await app.button("Help").click();
    await page.getByRole("menuitem", { name: "Keyboard shortcuts" }).click();
    await expectAccessible(app.dialog);
    await keyboard.press("ControlOrMeta+z");
    await keyboard.press("Escape");
    await expect(app.button("Help")).toBeFocused();
    await expect(app.button("Redo")).toBeDisabled();
  });
});

test("the palette reaches values, resources, tabs, buttons and the items of menus", async ({ app, page, context }) => {
  await app.openExample("Web service");
  await app.button("Commands").click();
  await expect(app.dialog.getByRole("option", { name: "Show Files" })).toBeVisible();
  await expect(app.dialog.getByRole("option", { name: "Undo" })).toBeHidden();
  await expectAccessible(app.dialog);
  await page.keyboard.press("Escape");
  await expect(app.button("Commands")).toBeFocused();

  await app.run("service.port");
  await expect(app.values.control("service.port")).toBeFocused();
  await app.values.control("service.port").fill("81");
  await app.run("undo");
  await expect(app.values.control("service.port")).toHaveValue("80");
  await app.run("configmap");
  await expect(app.output.line("LOG_LEVEL")).toBeVisible();
  await app.run("helm 3");
  await expect(page.getByRole("button", { name: /^Helm 3/ })).toBeVisible();
  await app.run("dark theme");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");

  await app.run("rename profile");
  await app.dialog.getByRole("textbox").fill("prod");
  await page.mouse.click(5, 5);
  await app.dialog.getByRole("button", { name: "Rename" }).click();
  await expect(app.button("Profile prod")).toBeVisible();
  await expect(app.values.control("service.port")).toBeFocused();

  await app.run("show yaml");
  await expect(app.values.tab("YAML")).toBeFocused();
  await app.run("show form");
  await expect(app.values.control("service.port")).toBeFocused();

  const download = page.waitForEvent("download");
  await app.run("export rendered");
  expect((await download).suggestedFilename()).toMatch(/^web-service.*\.yaml$/);

  await page.keyboard.press("ControlOrMeta+s");
  await expect(app.notice.getByRole("button", { name: "Download the values" })).toBeVisible();

  const opened = context.waitForEvent("page");
  await app.run("help manual");
  const manual = await opened;
  await manual.locator("a[href='using.html']").first().click();
  await expect(manual.getByRole("heading", { level: 1 })).toHaveText("Using the page");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });

  test("one pane shows at a time, and a shared link opens on the output", async ({ app, page, freshBrowser }) => {
    expect(await spill(page)).toBe(0);
    await app.openExample("Web service");
    await page.getByRole("radio", { name: "Values" }).tap();
    await expect(app.output.root).toBeHidden();
    await app.values.set("replicaCount", "3");
    await app.button("Settings").tap();
    await app.setting("Namespace").fill("shop");
    expect(await spill(page)).toBe(0);
    await page.getByRole("radio", { name: "Output" }).tap();
    await app.output.show("Diff");

    const reader = await freshBrowser(await new Sharing(app).share());
    const line = reader.output.line("replicas: 3");
    await expect(line).toBeInViewport({ ratio: 1 });
    await expect(reader.values.root).toBeHidden();
    await line.tap();
    await expect(reader.why.list("Values in the line")).toBeVisible();
    expect(await spill(reader.page)).toBe(0);
    await expectAccessible(reader.page);
    await reader.why.link("replicaCount").first().tap();
    await expect(reader.values.control("replicaCount")).toBeFocused();
  });
});
