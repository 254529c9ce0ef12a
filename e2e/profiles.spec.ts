import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expectAccessible } from "./support/accessibility.ts";
import { configMap, demoChart } from "./support/charts.ts";
import { expectHelmToAgree, openCorpusChart } from "./support/corpus.ts";
import { expect, test } from "./support/test.ts";
import type { App } from "./pages/app.ts";

const PROFILE = /^Profile /;
const FILE = /^Editing /;

async function run(app: App, menu: RegExp, item: string, name?: string) {
  await app.page.getByRole("button", { name: menu }).click();
  await app.page.getByRole("menuitem", { name: item }).click();
  if (name === undefined) return;
  await expect(app.dialog.getByRole("textbox", { name: "Name" })).toBeFocused();
  await app.page.keyboard.type(name);
  await app.page.keyboard.press("Enter");
  await expect(app.page.getByRole("button", { name: menu })).toBeFocused();
}

test.use({ viewport: { width: 1280, height: 800 } });

test("profiles share a base, and keep their own files and passwords", async ({ app, page }) => {
  const secret = configMap("password: {{ randAlphaNum 20 }}", "secret");
  await app.openChart(demoChart({ "templates/secret.yaml": secret }));
  const password = async () => /password: \w+/.exec(await app.download("Rendered YAML"))![0];
  await run(app, PROFILE, "Rename", "staging");
  await app.values.set("greeting", "base");
  const staging = await password();

  await run(app, PROFILE, "New profile on top of these files", "prod");
  await expect(app.button("Editing values-prod.yaml")).toContainText("2 of 2");
  await app.values.set("greeting", "prod");
  expect(await password()).not.toBe(staging);
  // Both sides of the diff have the profile's seed.
  await expect(await app.output.diffLines("added")).toHaveText(['  greeting: "prod"']);

  await app.choose(FILE, "1. values.yaml");
  await expect(page.getByRole("note")).toHaveText("values.yaml is shared. Edits also change the profile staging.");
  await app.values.replaceYaml("greeting: shared\n");
  await app.choose(PROFILE, "staging");
  await expect(await app.output.diffLines("added")).toHaveText(['  greeting: "shared"']);
  expect(await password()).toBe(staging);
  await app.button("Undo").click();
  await app.button("Undo").click();
  await expect(app.button("Undo")).toBeDisabled();
  await app.choose(PROFILE, "values-prod.yaml");
  await expect(await app.output.diffLines("added")).toHaveText(['  greeting: "prod"']);

  await run(app, PROFILE, "Delete");
  await expect(app.button("Profile staging")).toBeVisible();
  await expect(page.getByRole("note")).toBeHidden();
  await app.notice.getByRole("button", { name: "Undo" }).click();
  await expect(await app.output.diffLines("added")).toHaveText(['  greeting: "prod"']);
  await run(app, PROFILE, "Delete");
  await run(app, PROFILE, "Restore prod");
  await expect(app.button("Profile prod")).toBeVisible();
});

test("files are added, reordered, shared, renamed and removed", async ({ app, page }) => {
  await app.openChart(demoChart());
  await app.values.addFile("base.yaml", "greeting: base\n");
  await expect(app.button("Editing base.yaml")).toBeVisible();
  await run(app, FILE, "Add an empty file", "top.yaml");
  await app.values.set("greeting", "top");
  await run(app, FILE, "Move earlier");
  await expect(await app.output.diffLines("added")).toHaveText(['  greeting: "base"']);
  await run(app, FILE, "Rename", "low.yaml");
  await run(app, FILE, "Remove from this profile");
  await expect(app.dialog).toContainText("Your changes to low.yaml");
  await app.button("Cancel").click();

  await run(app, PROFILE, "New empty profile", "dev");
  await run(app, FILE, "Add low.yaml");
  await expect(await app.output.diffLines("added")).toHaveText(['  greeting: "top"']);
  await run(app, PROFILE, "Duplicate", "qa");
  await app.choose(FILE, "low.yaml");
  await expect(page.getByRole("note")).toContainText("default and dev");
  await expectAccessible(page.getByRole("note"));

  await page.getByRole("button", { name: PROFILE }).click();
  await expectAccessible(page.getByRole("menu"));
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await app.dialog.getByRole("textbox").fill("dev");
  await expect(app.button("Rename")).toBeDisabled();
  await expectAccessible(app.dialog);
});

test(
  "kube-prometheus-stack: a full copy is reduced in one undo step, and Helm agrees",
  { tag: "@corpus" },
  async ({ app, page }) => {
    const folder = await openCorpusChart(app, "kube-prometheus-stack");
    const copy = readFileSync(join(folder, "values.yaml"), "utf8").replace("retention: 10d", "retention: 45d # audit");
    await app.values.addFile("full.yaml", copy);
    const offer = page.getByRole("region", { name: "Offer" });
    await expect(offer).toContainText("full.yaml looks like a full copy");
    await expectAccessible(offer);
    const before = await app.download("Rendered YAML");
    await app.button("Reduce to differences").click();
    await expect(app.notice).toContainText("The output is the same");
    await expect(offer).toBeHidden();

    const { manifest, values } = await expectHelmToAgree(app, folder);
    expect(manifest).toBe(before);
    expect(values).toMatch(/## How long to retain metrics\n +##\n +retention: 45d # audit\n/);
    expect(values.split("\n").length).toBeLessThan(100);
    await app.button("Undo").click();
    expect(await app.download("Values file")).toBe(copy);
  },
);
