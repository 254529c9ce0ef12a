import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { App } from "./pages/app.ts";
import { ExportDialog } from "./pages/export-dialog.ts";
import { Sharing } from "./pages/sharing.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { demoChart, writeFolder } from "./support/charts.ts";
import { test } from "./support/command.ts";
import { expect } from "./support/test.ts";

const TEMPLATE = "templates/configmap.yaml";
const template = (more = "") =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: demo\ndata:\n  greeting: {{ .Values.greeting }}\n  LOG_LEVEL: "info"\n${more}`;

async function askForValue(app: App, line: string): Promise<void> {
  await app.output.line(line).click();
  await app.details.getByRole("tab", { name: "Why this line?" }).click();
  await app.button("Make this a value").click();
}

async function makeValue(app: App, line: string): Promise<void> {
  await askForValue(app, line);
  await app.button("Make it a value").click();
  await expect(app.notice).toContainText("is now a value");
}

async function generateSchema(app: App): Promise<void> {
  await app.page.keyboard.press("ControlOrMeta+k");
  await app.dialog.getByRole("combobox").fill("Generate schema");
  await app.page.getByRole("option", { name: "Generate schema" }).click();
}

test("a literal becomes a value, a schema is generated, Git takes the patch, and a new chart is made", async ({
  app,
  page,
}, info) => {
  const folder = writeFolder(info.outputPath("demo"), demoChart({ [TEMPLATE]: template() }));
  await app.pickFolder(folder);
  await app.output.show("Manifests");
  const before = await app.download("Rendered YAML");

  await askForValue(app, "greeting:");
  await expect(app.dialog.getByRole("alert")).toHaveText("It already comes from the value greeting.");
  await app.button("Cancel").click();

  await askForValue(app, "LOG_LEVEL");
  const path = app.dialog.getByRole("textbox", { name: "Path" });
  await expect(path).toHaveValue("configMap.logLevel");
  await path.fill("greeting");
  await expect(app.dialog.getByRole("alert")).toContainText("already uses greeting");
  await path.fill("log.level");
  await expect(app.dialog.getByRole("region", { name: TEMPLATE })).toContainText("{{ .Values.log.level | quote }}");
  await expectAccessible(app.dialog);
  await path.press("Enter");
  await expect(app.notice).toContainText("log.level is now a value");
  expect(await app.download("Rendered YAML")).toBe(before);
  await app.values.set("log.level", "debug");
  await expect(app.output.line('LOG_LEVEL: "debug"')).toBeVisible();

  await generateSchema(app);
  await expect(app.notice).toContainText("Generated values.schema.json");
  await generateSchema(app);
  await expect(app.dialog).toContainText("Replace values.schema.json?");
  await app.button("Cancel").click();

  const exports = new ExportDialog(app);
  await exports.open();
  await exports.choose("Patch of your edits");
  execFileSync("git", ["init", "-q"], { cwd: info.outputPath() });
  execFileSync("git", ["apply"], { cwd: folder, input: await exports.download() });
  await exports.choose("Chart as a folder");
  const files = await exports.downloadFiles();
  for (const [name, text] of Object.entries(files)) expect(readFileSync(join(folder, name), "utf8")).toBe(text);
  expect(files["values.yaml"]).toBe("greeting: hello\nlog:\n  level: info\n");
  expect(JSON.parse(files["values.schema.json"]!).properties.log.properties.level.type).toBe("string");
  await page.keyboard.press("Escape");

  await app.command("New chart…");
  await app.dialog.getByRole("textbox").fill("My Shop");
  await expect(app.dialog.getByRole("alert")).toContainText("lower-case");
  await expectAccessible(app.dialog);
  await app.dialog.getByRole("textbox").fill("shop");
  await app.dialog.getByRole("radio", { name: "Stateful operator" }).click();
  await app.button("Create").click();
  await expect(app.title).toHaveText("shop 0.1.0");
  expect(await app.download("Rendered YAML")).toContain("# Source: shop/templates/statefulset.yaml");
});

test("the page follows the disk, and conflicts are settled", async ({ app, page, serve }, info) => {
  const folder = writeFolder(info.outputPath("demo"), demoChart({ [TEMPLATE]: template() }));
  const [values, templateFile] = [info.outputPath("prod.yaml"), join(folder, TEMPLATE)];
  const conflict = page.getByRole("region", { name: "Conflict" });
  writeFileSync(values, "greeting: one\n");
  await page.goto(await serve([folder, "-f", values]));
  await app.output.show("Manifests");

  writeFileSync(`${values}.tmp`, "greeting: two\n");
  renameSync(`${values}.tmp`, values);
  await expect(app.output.line("greeting: two")).toBeVisible();
  await app.values.set("greeting", "mine");
  writeFileSync(templateFile, template("  added: first\n"));
  await expect(app.output.line("added: first")).toBeVisible();
  await expect(app.output.line("greeting: mine")).toBeVisible();

  writeFileSync(values, "greeting: theirs\n");
  await conflict.getByRole("button", { name: "Compare" }).click();
  await expect(app.dialog).toContainText("-greeting: theirs+greeting: mine");
  await expectAccessible(app.dialog);
  await app.dialog.getByRole("button", { name: "Take the disk’s" }).click();
  await expect(app.output.line("greeting: theirs")).toBeVisible();

  await test.step("also behind an open export or link", async () => {
    const exporting = new ExportDialog(app);
    await exporting.open();
    await exporting.choose("Argo CD");
    await expect(exporting.preview).toContainText("greeting: theirs");
    writeFileSync(values, "greeting: exported\n");
    await expect(exporting.preview).toContainText("greeting: exported");
    await page.keyboard.press("Escape");

    const sharing = new Sharing(app);
    await sharing.share();
    await expect(sharing.withheld).toHaveCount(0);
    writeFileSync(values, "greeting: shared\npassword: Hunter2abc\n");
    await expect(sharing.withheld).toContainText(["password"]);
    await page.keyboard.press("Escape");
  });

  const metadata = readFileSync(join(folder, "Chart.yaml"));
  rmSync(join(folder, "Chart.yaml"));
  await expect(page.getByRole("region", { name: "Disk" })).toContainText("has no Chart.yaml");
  writeFileSync(join(folder, "Chart.yaml"), metadata);
  await expect(page.getByRole("region", { name: "Disk" })).toBeHidden();
});

test("edits to the chart outlast a reload, and are saved over no newer file", async ({ app, page, serve }, info) => {
  const folder = writeFolder(info.outputPath("demo"), demoChart({ [TEMPLATE]: template() }));
  const read = (path: string) => readFileSync(join(folder, path), "utf8");
  const conflict = page.getByRole("region", { name: "Conflict" });
  await page.goto(await serve([folder]));
  await app.output.show("Manifests");
  await makeValue(app, "LOG_LEVEL");
  await generateSchema(app);
  await expect(app.notice).toContainText("Generated");

  writeFileSync(join(folder, TEMPLATE), template("  newer: yes\n"));
  await expect(conflict).toContainText(TEMPLATE);
  await page.reload();
  await expect(conflict).toContainText(TEMPLATE);
  await page.keyboard.press("ControlOrMeta+s");
  await expect(app.notice).toContainText("nothing was written");
  expect(existsSync(join(folder, "values.schema.json"))).toBe(false);

  await conflict.getByRole("button", { name: "Keep mine" }).click();
  await page.getByRole("tab", { name: "Files" }).click();
  await app.button("Save chart").click();
  await expect(app.notice).toContainText("Saved 3 files");
  await expect(app.button("Save chart")).toBeDisabled();
  await app.values.tab("Form").click();
  expect(read(TEMPLATE)).toContain("LOG_LEVEL: {{ .Values.configMap.logLevel | quote }}");

  writeFileSync(join(folder, "values.yaml"), read("values.yaml").replace("info", "warn"));
  await expect(app.output.line('LOG_LEVEL: "warn"')).toBeVisible();
  await expect(conflict).toBeHidden();
});
