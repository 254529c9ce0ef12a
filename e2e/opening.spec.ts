import { writeFileSync } from "node:fs";
import { expectAccessible } from "./support/accessibility.ts";
import { archiveOf, CHART_YAML, configMap, demoChart, writeFolder } from "./support/charts.ts";
import { expect, test } from "./support/test.ts";

const MARKUP = "<img src=x onerror=alert(1)><b>bold";

test("folders, archives, values files and manifests are picked or dropped", async ({ app }, info) => {
  const folder = (name, files) => writeFolder(info.outputPath(name), files);
  await app.drop(folder("k8s", { "a.yaml": configMap("a: b", "first"), "more/b.yml": configMap("c: d", "second") }));
  await expect(await app.output.manifest("ConfigMap second")).toContainText("c: d");

  await app.pickFolder(
    folder("demo", demoChart({ ".helmignore": "draft.yaml\n", "templates/draft.yaml": "{{ broken" })),
  );
  await expect(app.title).toHaveText("demo 1.2.3");
  await expect(await app.output.manifest("ConfigMap demo")).toContainText('greeting: "hello"');

  // The browser lists this many in several batches.
  const extras = Object.fromEntries(Array.from({ length: 120 }, (_, at) => [`files/${at}.txt`, "x"]));
  const counting = {
    "Chart.yaml": CHART_YAML.replace("demo", "many"),
    "templates/NOTES.txt": '{{ len (.Files.Glob "files/*") }} files',
  };
  await app.drop(folder("many", demoChart({ ...extras, ...counting })));
  await expect(app.title).toHaveText("many 1.2.3");
  await expect(await app.output.show("Notes")).toHaveText("120 files");

  const loose = folder("loose", { "prod.yaml": "greeting: dropped\n" });
  writeFileSync(`${loose}/demo.tgz`, await archiveOf(demoChart()));
  await app.drop(`${loose}/demo.tgz`);
  await expect(app.title).toHaveText("demo 1.2.3");
  await app.drop(`${loose}/prod.yaml`);
  await expect(await app.output.diffLines("added")).toHaveText(['  greeting: "dropped"']);
});

test("a missing dependency is named, and markup stays text in the menu and on the start page", async ({
  app,
  page,
}) => {
  const texts = `description: "${MARKUP}"\nappVersion: "${MARKUP}"\ndependencies:\n  - name: redis\n    version: "${MARKUP}"\n`;
  await app.openChart(demoChart({ "Chart.yaml": CHART_YAML.replace("demo", `"${MARKUP}"`) + texts }));
  await expect(page.getByRole("region", { name: "Missing dependencies" })).toContainText(`redis ${MARKUP}`);
  await expect(page).toHaveTitle(`${MARKUP} · Chartroom`);
  await app.values.set("greeting", "kept");
  await app.title.getByRole("button").click();
  await expect(page.getByRole("menu")).toContainText(`${MARKUP}App version ${MARKUP}`);
  await expect(page.locator("img[src=x], b")).toHaveCount(0);
  await page.getByRole("menuitem", { name: "Close chart" }).click();

  await expect(page.getByRole("list", { name: "Recent workspaces" })).toContainText(MARKUP);
  await expect(page.locator("img[src=x], b")).toHaveCount(0);
  await expectAccessible(page);
});

test("a failed open says why, and leaves the work alone", async ({ app }, info) => {
  await app.openExample("Web service");
  await app.values.set("replicaCount", "5");
  const expectRefusal = async (cause: RegExp) => {
    await expect(app.dialog).toContainText(cause);
    await app.button("Close").click();
  };

  await app.pickFolder(writeFolder(info.outputPath("photos"), { "readme.txt": "no chart" }));
  await expectRefusal(/photos.*no Chart\.yaml/);
  await app.pickArchive("cut.tgz", (await archiveOf(demoChart())).subarray(0, 80));
  await expectRefusal(/Could not open cut\.tgz/);
  await app.openChart(demoChart({ "Chart.yaml": "name: [" }));
  await expectRefusal(/Chart\.yaml/);
  await app.values.addFile("latin1.yaml", Buffer.from("a: 1\nb: caf\xe9\n", "latin1"));
  await expectRefusal(/line 2 of latin1\.yaml/);

  await app.values.set("image.tag", "edge");
  await expect(await app.output.card(/^Deployment/)).toContainText(/5 replicas.*:edge/);
});
