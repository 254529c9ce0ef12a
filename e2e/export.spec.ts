import { hasHelm, runHelm } from "../scripts/helm/binary.ts";
import { withFiles } from "../scripts/helm/scratch.ts";
import { ExportDialog } from "./pages/export-dialog.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { GUARDED_CHART, GUARDED_VALUES, PASSWORD } from "./support/guarded-chart.ts";
import { expect, test } from "./support/test.ts";

test("exports keep credentials apart, render as the page does, and are never stale", async ({ app, page }) => {
  await app.openChart(GUARDED_CHART);
  await app.values.addFile("prod.yaml", GUARDED_VALUES);
  const manifest = await app.download("Rendered YAML");
  const dialog = new ExportDialog(app);
  await dialog.open();
  await expect(dialog.preview).toContainText("--set-string 'greeting=hi there'");
  await expect(dialog.root).toContainText("Kept apart: db.password, seed.");
  await dialog.choose("secrets.yaml");
  await expect(dialog.preview).toContainText("password: ••••••seed: ••••••");
  await expectAccessible(dialog.root);

  for (const format of ["Argo CD Application", "Flux HelmRelease", "Helmfile release", "Kustomize base"]) {
    await dialog.choose(format);
    const files = Object.entries(await dialog.downloadFiles());
    const textsOf = (isSecret: boolean) =>
      files.flatMap(([path, text]) => (path.startsWith("secrets") === isSecret ? text : [])).join();
    expect(textsOf(true)).toContain(PASSWORD);
    expect(textsOf(false)).toContain("hi there");
    expect(textsOf(false)).not.toMatch(new RegExp(`${PASSWORD}|sesame|${btoa("sesame")}`));
  }

  await dialog.choose("All values");
  const values = Object.entries(await dialog.downloadFiles());
  await dialog.choose("Packaged chart");
  await expect(dialog.downloadButton).toHaveText("Download demo-1.2.3.tgz");
  const archive = await dialog.download();
  if (hasHelm(4)) {
    const { stdout, stderr } = await withFiles([...values, ["demo.tgz", archive]], (folder) =>
      runHelm(4, ["template", "demo.tgz", "-f", "values.yaml", "-f", "secrets.yaml"], folder),
    );
    expect(stdout, stderr).toBe(manifest);
  }

  await dialog.choose("Argo CD Application");
  await dialog.root.getByRole("textbox", { name: "Git repository" }).fill("https://git.example.com/shop.git");
  await dialog.root.getByRole("switch", { name: "Keep credentials apart" }).click();
  expect(String(await dialog.download())).toMatch(new RegExp(`shop\\.git[^]*password: ${PASSWORD}`));
  await page.keyboard.press("Escape");
  await expect(app.button("Export")).toBeFocused();

  await app.output.manifest("Pod web");
  await app.values.addFile("broken.yaml", "a: 1\nb: [\n");
  await expect(app.output.root.getByRole("button", { name: "Copy this resource" })).toBeDisabled();
  await app.export("Rendered YAML");
  await expect(app.notice).toContainText("Nothing was downloaded");
  await app.output.show("Diff");
  await app.button("Copy as Markdown").click();
  await expect(app.notice).toContainText("Nothing was copied");
  await dialog.open();
  await expect(dialog.root.getByRole("alert")).toContainText("of broken.yaml first");
  await dialog.choose("Manifests in one file");
  await expect(dialog.root.getByRole("alert")).toContainText("does not render");
  await expect(dialog.downloadButton).toBeDisabled();
  await app.button("Show the problems").click();
  await expect(app.details).toContainText("broken.yaml");
});
