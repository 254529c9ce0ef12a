import type { App } from "./pages/app.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { configMap, demoChart, type Files } from "./support/charts.ts";
import { expectHelmToAgree, openCorpusChart } from "./support/corpus.ts";
import { expect, test } from "./support/test.ts";

const VALUES = `greeting: hello
tuning:
${Array.from({ length: 200 }, (_, at) => `  knob${at}: ${at}\n`).join("")}metrics:
  # How long samples are kept
  retention: 10d
  enabled: false
image:
  repository: nginx
  tag: v1
replicas: 2
global:
  region: north
`;

const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: {{ .Values.replicas }}
  template:
    spec:
      containers:
        - name: web
          image: {{ .Values.image.repository }}:{{ .Values.image.tag }}
          {{- if .Values.metrics.enabled }}
          args: [{{ .Values.metrics.retention }}]
          {{- end }}
`;

const largeChart = (files: Files = {}) =>
  demoChart({
    "values.yaml": VALUES,
    "templates/deployment.yaml": DEPLOYMENT,
    "charts/db/Chart.yaml": "apiVersion: v2\nname: db\nversion: 1.0.0\n",
    "charts/db/values.yaml": "user: admin\nport: 5432\n",
    ...files,
  });

const heading = (app: App, name: string) => app.values.root.getByRole("heading", { name, exact: true });
const demands = (app: App) => app.page.getByRole("region", { name: "What the chart demands" });
const filter = (app: App, name: string) => app.values.root.getByRole("radio", { name }).click();
const namesShown = (app: App) =>
  app.values.root.locator("[name]").evaluateAll((all) => all.map((each) => each.getAttribute("name")));

async function openLarge(app: App): Promise<void> {
  await app.openChart(largeChart());
  await expect(heading(app, "Essentials")).toBeVisible();
}

async function jump(app: App, name: string | RegExp): Promise<void> {
  await app.button("Outline").click();
  await app.page.getByRole("menuitem", { name, exact: true }).click();
}

test("a large form has essentials, switches and an outline", async ({ app, page }) => {
  await openLarge(app);
  const names = await namesShown(app);
  expect(names.indexOf("replicas")).toBeLessThan(names.indexOf("greeting"));
  expect(names).toEqual([...new Set(names)]);
  await app.button("replicas in Replicas").click();
  await expect(app.values.control("replicas")).toBeFocused();
  await expectAccessible(app.values.root);

  await app.button("Essentials").click();
  await expect(heading(app, "Replicas")).toBeHidden();
  await expect(app.values.control("replicas")).toHaveValue("2");
  await app.button("Essentials").click();

  await expect(app.values.control("metrics.retention")).toBeHidden();
  await app.values.control("metrics.enabled").check();
  await expect(app.values.control("metrics.retention")).toBeVisible();
  await app.values.control("metrics.enabled").uncheck();
  await expect(app.values.control("metrics.retention")).toBeHidden();

  await jump(app, "tuning");
  await expect(app.values.control("tuning.knob0")).toBeInViewport();
  await app.button("Outline").click();
  await expect(page.getByRole("menuitem", { name: "global shared" })).toBeVisible();
  await expectAccessible(page.getByRole("menu"));
  await page.getByRole("menuitem", { name: "db subchart" }).click();
  await expect(app.values.control("db")).toBeFocused();
  await expect(app.values.control("db.user")).toBeInViewport();
  await jump(app, "Images");
  await expect(heading(app, "Images")).toBeInViewport();
});

test("essentials that arrive while the user is at work wait", async ({ app, page }) => {
  let arrive = () => {};
  const arrival = new Promise<void>((resolve) => (arrive = resolve));
  await page.context().route(/\/enrich-[^/]*\.js$/, (route) => arrival.then(() => route.continue()));
  await app.openChart(largeChart());
  const greeting = app.values.control("greeting");
  await greeting.click();
  const before = await greeting.boundingBox();
  arrive();
  await expect(app.button("Show essentials")).toBeVisible();
  await expect(greeting).toBeFocused();
  expect((await greeting.boundingBox())?.y).toBe(before?.y);
  await app.button("Show essentials").click();
  await expect(heading(app, "Images")).toBeInViewport();
});

test("a switch stays in its place when it brings values into a group above", async ({ app }) => {
  const questions = `questions:
  - { variable: greeting, group: Basics }
  - { variable: image.repository, group: Basics, show_if: metrics.enabled=true }
  - { variable: image.tag, group: Basics, show_if: metrics.enabled=true }
`;
  await app.openChart(largeChart({ "questions.yaml": questions }));
  await jump(app, "tuning");
  await jump(app, /^metrics/);
  const toggle = app.values.control("metrics.enabled");
  await toggle.hover();
  const top = (await toggle.boundingBox())?.y;
  await toggle.check();
  await expect(app.values.control("metrics.retention")).toBeVisible();
  expect((await toggle.boundingBox())?.y).toBe(top);
});

test("filters find what is active or wrong, and the search forgives slips", async ({ app }) => {
  await openLarge(app);
  await filter(app, "Active");
  await expect.poll(() => namesShown(app)).toEqual(["greeting", "metrics", "metrics.enabled", "image", "replicas"]);
  await app.values.control("metrics.enabled").check();
  await expect(app.values.control("metrics.retention")).toBeVisible();

  await filter(app, "Problems");
  await expect(app.values.root).toContainText("No value has a problem");
  await app.values.addFile("typo.yaml", "image:\n  tga: v2\n");
  await expect.poll(() => namesShown(app)).toEqual(["image", "image.tga"]);

  await filter(app, "All");
  for (const query of ["retnetion", "metret", "smaples kept"]) {
    await app.values.search.fill(query);
    await expect.poll(() => namesShown(app)).toEqual(["metrics.retention"]);
  }
  await app.values.search.fill("image.tags");
  await expect(app.values.control("image.tag")).toBeVisible();
  await app.button("Add it as a new value").click();
  await expect(app.values.control("image.tags")).toBeFocused();
});

const DEMANDING = demoChart({
  "values.yaml": "greeting: hello\nowner: ''\nport: 0\nterms:\n  accepted: false\n",
  "values.schema.json": '{"properties": {"greeting": {"maxLength": 5}}}',
  "templates/owner.yaml": configMap('owner: {{ required "Name the owner" .Values.owner }}', "owner"),
  "templates/NOTES.txt": '{{ if not .Values.terms.accepted }}{{ fail "Accept the terms" }}{{ end }}',
  "small-values.yaml": "# For a laptop\nowner: me\nterms:\n  accepted: true\n",
});

test("demands are listed together, lead to their fields, and move no row", async ({ app, page }) => {
  await app.openChart(DEMANDING);
  await expect(demands(app).getByRole("listitem")).toHaveCount(2);
  await expectAccessible(app.values.root);
  await app.button("Set owner").click();
  const owner = app.values.control("owner");
  await expect(owner).toBeFocused();
  const top = (await owner.boundingBox())?.y;
  await page.keyboard.type("me");
  await expect(demands(app)).toContainText("needs 1 thing");
  expect((await owner.boundingBox())?.y).toBe(top);
  await app.button("Set terms.accepted").click();
  await expect(app.values.control("terms.accepted")).toBeFocused();
  await page.keyboard.press("Space");
  await expect(demands(app)).toContainText("has all that it needs");
  await app.values.search.click();
  await expect(demands(app)).toBeHidden();

  await app.values.set("greeting", "too long");
  await app.values.search.click();
  await expect(app.button("Set greeting")).toBeVisible();
});

test("a starting point is one undo step, and asks before it replaces edits", async ({ app, page }) => {
  await app.openChart(DEMANDING);
  await demands(app).getByRole("button", { name: "small-values.yaml" }).click();
  expect(await app.download("Values file")).toBe(DEMANDING["small-values.yaml"]);
  await app.button("Undo").click();
  await expect(app.button("Undo")).toBeDisabled();

  await app.values.addFile("mine.yaml", "owner: you # mine\n");
  for (const [answer, file] of [
    ["Cancel", "owner: you # mine\n"],
    ["Keep my edits", "owner: you # mine\nterms:\n  accepted: true\n"],
    ["Replace my edits", DEMANDING["small-values.yaml"]],
  ] as const) {
    await app.button("Starting points").click();
    await page.getByRole("menuitem", { name: "small-values.yaml" }).click();
    if (answer === "Cancel") await expectAccessible(app.dialog);
    await app.button(answer).click();
    expect(await app.download("Values file")).toBe(file);
  }
});

test("loki: from its failing defaults to storage on S3", { tag: "@corpus" }, async ({ app, page }) => {
  const folder = await openCorpusChart(app, "loki");
  await expect(demands(app).getByRole("listitem")).toContainText([
    "Please define loki.storage.bucketNames.chunks",
    "Please define loki.storage.bucketNames.ruler",
    "You must provide a schema_config",
  ]);
  await expect(demands(app).getByRole("button", { name: "monolithic-values.yaml" })).toBeVisible();
  for (const bucket of ["chunks", "ruler"]) {
    await app.button(`Set loki.storage.bucketNames.${bucket}`).click();
    await expect(app.values.control(`loki.storage.bucketNames.${bucket}`)).toBeFocused();
    await page.keyboard.type(`logs-${bucket}`);
  }
  await app.button("Set loki.useTestSchema").click();
  await expect(app.values.control("loki.useTestSchema")).toBeFocused();
  await page.keyboard.press("Space");
  await expect(demands(app)).toContainText("has all that it needs");
  await app.values.set("loki.storage.s3.region", "eu-north-1");
  const { manifest } = await expectHelmToAgree(app, folder);
  expect(manifest).toContain("bucketnames: logs-chunks");
  expect(manifest).toContain("region: eu-north-1");
});

test("longhorn: its questions' groups and conditions work", { tag: "@corpus" }, async ({ app }) => {
  const folder = await openCorpusChart(app, "longhorn");
  await expect(heading(app, "Longhorn Images")).toBeVisible();
  await jump(app, "Services and Load Balancing");
  const [host, serviceType] = [app.values.control("ingress.host"), app.values.control("service.ui.type")];
  await expect(serviceType).toBeInViewport();
  await expect(host).toBeHidden();
  await app.values.control("ingress.enabled").check();
  await expect(serviceType).toBeHidden();
  await host.fill("storage.example.com");
  const { manifest } = await expectHelmToAgree(app, folder);
  expect(manifest).toContain("host: storage.example.com");
});
