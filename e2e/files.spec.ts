import { FilesTab } from "./pages/files-tab.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { archiveOf, configMap, demoChart } from "./support/charts.ts";
import { expect, test } from "./support/test.ts";

const CONFIG_MAP = `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "demo.name" . }}
data:
  greeting: {{ .Values.greeting | quote }}
  {{- if .Values.loud }}
  volume: high
  {{- else }}
  volume: low
  {{- end }}
`;

let files: FilesTab;

test.beforeEach(async ({ app, page }) => {
  const packed = {
    "Chart.yaml": "apiVersion: v2\nname: db\nversion: 1.0.0\n",
    "templates/db.yaml": configMap("a: b", "db"),
  };
  await app.openChart(
    demoChart({
      "values.yaml": "# What it says.\ngreeting: hello\nloud: false\npassword: Zx81-qqT0p4s\n",
      "templates/_helpers.tpl": '{{- define "demo.name" -}}\nshop\n{{- end }}\n',
      "templates/configmap.yaml": CONFIG_MAP,
      "charts/db-1.0.0.tgz": await archiveOf(packed, "db"),
    }),
  );
  files = new FilesTab(page);
  await files.show();
});

test("an edit to a helper is rendered, compared, undone, exported and kept", async ({ app, page }) => {
  await files.open("templates/_helpers.tpl");
  await files.goAfter("shop");
  await page.keyboard.type("front");
  await expect(files.output).toContainText("name: shopfront");
  await expect(files.entry("templates/_helpers.tpl, changed")).toBeVisible();
  expect(await app.download("Rendered YAML")).toContain("name: shopfront");

  await files.editor.press("ControlOrMeta+z");
  await expect(files.entry("templates/_helpers.tpl")).toBeVisible();
  await expect(files.output).not.toContainText("shopfront");
  await app.button("Redo").click();
  await app.button("Compare with unedited").click();
  await expect(page.locator("[data-change=added]")).toContainText(["name: shopfront"]);

  await page.reload();
  await expect(files.text).toContainText("shopfront");
  await expect(page.locator("[data-change=added]")).toContainText(["name: shopfront"]);
  await app.button("Revert").click();
  await expect(page.locator("[data-change=added]")).toHaveCount(0);
});

test("files are made, renamed, deleted and read; the form and the name follow them", async ({ app, page }) => {
  await files.name("New file", "../outside.yaml");
  await expect(app.dialog.getByRole("alert")).toContainText("inside the chart");
  await app.button("Cancel").click();
  await files.name("New file", "templates/more.yaml");
  await expect(files.editor).toBeFocused();
  await page.keyboard.insertText("{ apiVersion: v1, kind: ConfigMap, metadata: { name: more } }");
  await expect(files.output).toContainText("ConfigMap more");

  await files.name("Rename", "templates/extra/other.yaml");
  await expect(files.entry("templates/extra/other.yaml, added")).toBeVisible();
  await files.entry("templates/configmap.yaml").click();
  await page.keyboard.press("Delete");
  await expect(files.entry("templates/configmap.yaml, deleted")).toBeVisible();
  expect((await app.download("Rendered YAML")).match(/(?<=Source: ).*/g)).toEqual([
    "demo/charts/db/templates/db.yaml",
    "demo/templates/extra/other.yaml",
  ]);
  await files.tree.press("ControlOrMeta+z");
  await expect(files.text).toContainText("volume: high");

  await files.open("charts/db-1.0.0.tgz/db/templates/db.yaml");
  await page.keyboard.type("x");
  await expect(files.text).toHaveText(/^apiVersion/);
  await expect(app.button("Delete")).toBeDisabled();

  await files.open("values.yaml");
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText("colour: teal");
  await expect(await app.values.field("colour")).toHaveValue("teal");

  await files.show();
  await files.open("Chart.yaml");
  await files.goAfter("name: demo");
  await page.keyboard.type("lished");
  await expect(app.title).toContainText("demolished");
  await page.keyboard.type(": [");
  await expect(files.root.locator(".squiggly-error")).toBeVisible();
  await page.reload();
  await expect(files.text).toContainText("demolished: [");
});

test("the editor knows values, templates and branches, and a problem leads to its line", async ({ app, page }) => {
  const { keyboard } = page;
  await files.open("templates/configmap.yaml");
  const dimmed = files.text.locator(".view-line", { has: page.locator("[class*=untaken]"), hasText: "volume" });
  await expect(dimmed).toHaveText(/volume:\shigh/);

  await files.goAfter("greeting: ");
  await expect(files.output.locator("[aria-current]")).toHaveText(/greeting: "hello"/);
  await files.output.getByText("low").click();
  await keyboard.press("Enter");
  await expect(files.editor).toBeFocused();
  await keyboard.press("End");
  await keyboard.type("-{{ .Values.");
  const offers = page.locator(".suggest-widget");
  await expect(offers).toContainText("password••••••");
  await expect(files.root.locator(".squiggly-error")).toBeVisible();
  await keyboard.type("gr");
  await expect(offers).toContainText("greetinghello");
  await keyboard.press("Tab");
  await keyboard.type(" }}");
  await expect(files.output).toContainText("volume: low-hello");
  await files.text.getByText(".Values.loud").hover({ position: { x: 75, y: 8 } });
  await expect(page.locator(".monaco-hover").filter({ hasText: "loud:" })).toContainText("false");

  await files.goAfter("demo.na");
  await keyboard.press("F12");
  await expect(files.text).toContainText("define");
  await expect(files.editor).toBeFocused();
  await files.goAfter("demo.na");
  await keyboard.press("Shift+F12");
  await expect(files.root.getByRole("option")).toHaveText([/configmap.yaml:4/]);
  await expectAccessible(files.root);
  await keyboard.press("Enter");
  await expect(files.text).toContainText("volume");

  const [expression, result] = [
    files.root.getByRole("textbox", { name: "Expression" }),
    files.root.getByLabel("Result"),
  ];
  await expression.fill('include "demo.name" . | upper');
  await expect(result).toHaveText("SHOP");
  await expression.fill(".Values.password");
  await expect(result).toHaveText("••••••");
  await expression.fill("nonesuch 1");
  await expect(result).toContainText('function "nonesuch" not defined');
  await expectAccessible(page);

  await app.values.set("loud", true);
  await files.show();
  await expect(dimmed).toHaveText(/volume:\slow/);

  await files.goAfter("| quote");
  await page.keyboard.insertText("d!");
  await app.values.tab("Form").click();
  await (await app.problems()).getByRole("button", { name: /configmap.yaml:6/ }).click();
  await app.button("Edit").click();
  await expect(files.editor).toBeFocused();
  await expect(files.root.locator(".active-line-number")).toHaveText("6");
});
