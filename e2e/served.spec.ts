import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { App } from "./pages/app.ts";
import { configMap, demoChart, writeFolder } from "./support/charts.ts";
import { test } from "./support/command.ts";
import { expect } from "./support/test.ts";

test("saves each of the command's values files to its own place", async ({ page, serve }, info) => {
  const cwd = writeFolder(info.outputPath(), { "base.yaml": "# base\ngreeting: base\n", "prod.yaml": "name: prod\n" });
  const template = configMap("text: {{ .Values.greeting }} {{ .Values.name }}");
  const values = "greeting: hello\nname: world\n";
  writeFolder(join(cwd, "demo"), demoChart({ "values.yaml": values, "templates/configmap.yaml": template }));
  const onDisk = (name) => readFileSync(join(cwd, name), "utf8");
  const app = new App(page);

  await page.goto(await serve(["demo", "-f", "base.yaml", "-f", "prod.yaml"]));
  await expect(await app.output.diffLines("added")).toHaveText(["  text: base prod"]);
  expect(page.url()).not.toContain("token");
  await expect(app.button("Save")).toBeDisabled();
  await app.values.set("name", "first");
  await page.keyboard.press("ControlOrMeta+s");
  await expect(app.notice).toContainText("Saved");
  expect([onDisk("base.yaml"), onDisk("prod.yaml")]).toEqual(["# base\ngreeting: base\n", "name: first\n"]);

  await test.step("after a reload, and twice", async () => {
    await page.reload();
    await expect(await app.values.field("name")).toHaveValue("first");
    for (const name of ["second", "third"]) {
      await app.values.set("name", name);
      await app.button("Save").click();
      await expect.poll(() => onDisk("prod.yaml")).toBe(`name: ${name}\n`);
    }
  });

  await test.step("asks before it replaces a file that has changed on disk", async () => {
    await app.choose("Editing prod.yaml", "base.yaml");
    await app.values.set("greeting", "mine");
    writeFileSync(join(cwd, "base.yaml"), "greeting: theirs\n");
    for (const answer of ["Cancel", "Overwrite"]) {
      await app.button("Save").click();
      await expect(app.dialog).toContainText("has changed on disk");
      expect(onDisk("base.yaml")).toBe("greeting: theirs\n");
      await app.button(answer).click();
    }
    await expect.poll(() => onDisk("base.yaml")).toBe("# base\ngreeting: mine\n");
    expect(onDisk("prod.yaml")).toBe("name: third\n");
  });

  await test.step("from another profile, after it has moved", async () => {
    await app.button("Profile default").click();
    await page.getByRole("menuitem", { name: "New profile on top" }).click();
    await app.dialog.getByRole("textbox").fill("eu");
    await app.button("Create").click();
    await expect(app.button("Save")).toBeHidden();
    await app.button("Editing values-eu.yaml").click();
    await page.getByRole("menuitem", { name: "Move earlier" }).click();
    await app.choose(/^Editing /, "prod.yaml");
    await app.values.set("name", "moved");
    await app.button("Save").click();
    await expect.poll(() => onDisk("prod.yaml")).toBe("name: moved\n");
  });
});
