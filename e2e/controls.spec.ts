import type { App } from "./pages/app.ts";
import { configMap, demoChart } from "./support/charts.ts";
import { expectHelmToAgree, openCorpusChart } from "./support/corpus.ts";
import { expect, test } from "./support/test.ts";

const expectFile = async (app: App, text: string) => expect(await app.download("Values file")).toBe(text);

async function open(app: App, values: string, properties?: object, files = {}): Promise<void> {
  await app.openChart(
    demoChart({
      "values.yaml": values,
      "templates/configmap.yaml": configMap("all: {{ toJson .Values | quote }}"),
      ...(properties && { "values.schema.json": JSON.stringify({ properties }) }),
      ...files,
    }),
  );
  await expect(app.values.root.getByRole("searchbox", { name: "Search values" })).toBeVisible();
}

async function act(app: App, path: string, action: string): Promise<void> {
  await app.button(`Actions for ${path}`).click();
  await app.page.getByRole("menuitem", { name: action, exact: true }).click();
}

async function giveName(app: App, name: string): Promise<void> {
  await app.page.getByRole("textbox", { name: "New name" }).fill(name);
  await app.page.keyboard.press("Enter");
}

async function addKey(app: App, path: string, key: string, kind?: string): Promise<void> {
  await app.button(`Add key to ${path}`).click();
  await app.page.getByRole("textbox", { name: "New key" }).fill(key);
  if (kind) await app.choose(/^Kind of value/, kind);
  await app.button("Add").click();
}

test("offers choices and suggestions, and shows a value that is none of them", async ({ app, page }) => {
  await open(app, "mode: odd\nlevel: 1\n# Allowed values: `soft` or `hard`\nspread: soft\n", {
    mode: { enum: ["fast", "safe"] },
    level: { enum: [1, 2] },
  });
  await expect(app.values.control("mode").locator("option")).toHaveText(["odd (not a choice)", "fast", "safe"]);
  await expect(app.values.control("mode")).toHaveValue("odd");
  await app.values.control("mode").selectOption("safe");
  await app.values.control("level").selectOption("2");
  await app.button("Suggestions for spread").click();
  await page.getByRole("menuitem", { name: "hard" }).click();
  await expectFile(app, "mode: safe\nlevel: 2\nspread: hard\n");
});

test("a value without a default gets the control and the type of its shape", async ({ app, page }) => {
  await open(app, "label: null\n", {
    label: { type: ["string", "null"] },
    quota: { type: "integer", title: "Monthly allowance" },
    debug: { type: "boolean" },
    ids: { type: "array", items: { type: "integer", minimum: 3 } },
    motd: { type: "string", form: true, render: "textArea" },
  });
  await expect(app.values.root).toContainText("Monthly allowance");
  await app.values.control("label").fill("12");
  await app.values.control("quota").fill("12345678");
  await page.getByRole("switch", { name: "debug", exact: true }).check();
  await app.button("Add item to ids").click();
  await app.values.control("motd").pressSequentially("a\nb");
  await expectFile(app, 'label: "12"\nquota: 12345678\ndebug: true\nids:\n  - 3\nmotd: |-\n  a\n  b\n');
});

test("shows bounds, and a slider keeps its unit", async ({ app, page }) => {
  const questions = "questions:\n- variable: workers\n  type: int\n  min: 1\n  max: 8\n  required: true\n";
  const disk = { type: "string", form: true, render: "slider", sliderMin: 1, sliderMax: 100, sliderUnit: "Gi" };
  await open(app, "workers: 2\ndisk: 8Gi\n", { disk }, { "questions.yaml": questions });
  await expect(app.values.control("workers")).toHaveAttribute("aria-required", "true");
  await app.values.control("workers").fill("9");
  await expect(app.values.control("workers")).toHaveAccessibleDescription(/Should be 1 to 8/);
  await page.getByRole("slider", { name: "Slider for disk" }).press("ArrowRight");
  await expectFile(app, "workers: 9\ndisk: 9Gi\n");
});

test("masks, reveals and generates a credential, and never shows the old one", async ({ app }) => {
  await open(app, "password: hunter2\n");
  const password = app.values.control("password");
  await expect(password).toHaveAttribute("type", "password");
  await app.button("Generate password").click();
  await expect(password).toHaveValue(/^[A-Za-z0-9]{32}$/);
  const first = await password.inputValue();
  await app.button("Generate password").click();
  await expect(password).not.toHaveValue(first);
  await expect(app.values.root).toContainText("was ••••••");
  expect(await app.values.root.innerHTML()).not.toContain("hunter2");
  await app.button("Reveal password").click();
  await expect(password).toHaveAttribute("type", "text");
});

test("leads to the Kubernetes field that a value lands in, and takes its choices", async ({ app, page }) => {
  const service =
    "apiVersion: v1\nkind: Service\nmetadata:\n  name: a\nspec:\n  sessionAffinity: {{ .Values.sticky }}\n";
  await open(app, "sticky: None\n", undefined, { "templates/configmap.yaml": service });
  const link = page.getByRole("link", { name: "Lands in Service.spec.sessionAffinity" });
  await expect(link).toHaveAttribute("href", /^https:\/\/kubernetes\.io\//);
  await app.values.control("sticky").selectOption("ClientIP");
  await expectFile(app, "sticky: ClientIP\n");
});

test("moves and duplicates items with their comments, one undo step each", async ({ app, page }) => {
  const [a, b] = ["  # first\n  - name: a # ay\n", "  - name: 'b'\n    size: 2\n"];
  await open(app, "steps: []\n");
  await app.values.addFile("mine.yaml", `steps:\n${a}${b}`);
  await app.values.control("steps[0].name").press("Alt+ArrowDown");
  await expect(app.values.control("steps[1].name")).toBeFocused();
  await expectFile(app, `steps:\n${b}${a}`);
  await act(app, "steps[0]", "Duplicate");
  await expect(app.values.control("steps[1].size")).toHaveValue("2");
  await page.keyboard.press("ControlOrMeta+z");
  await expectFile(app, `steps:\n${b}${a}`);
  await act(app, "steps[1]", "Move up");
  await expectFile(app, `steps:\n${a}${b}`);
});

test("renames and duplicates a default key as Helm's merging needs", async ({ app, page }) => {
  const mine = "pools:\n  main:\n    size: 5 # busy\n    zone: null\n";
  await open(app, "pools:\n  main:\n    size: 1\n    kind: ssd\n    zone: a\n");
  await app.values.addFile("mine.yaml", mine);
  await app.values.control("pools.main").press("F2");
  await giveName(app, "fast");
  await expect(app.values.control("pools.fast")).toBeFocused();
  await expectFile(app, "pools:\n  fast:\n    size: 5 # busy\n    kind: ssd\n  main: null\n");
  await app.values.control("pools.fast").press("ControlOrMeta+z");
  await expectFile(app, mine);

  await act(app, "pools.main", "Duplicate");
  await giveName(app, "main");
  await expect(page.getByRole("textbox", { name: "New name" })).toHaveAccessibleDescription(/already/);
  await giveName(app, "spare");
  await expectFile(app, `${mine}  spare:\n    size: 5\n    kind: ssd\n`);
});

test("new keys and items start from their shape", async ({ app, page }) => {
  const properties = { id: { type: "string" }, verb: { enum: ["get", "put"] }, retries: { type: "integer" } };
  await open(app, "rules: []\n", { rules: { type: "array", items: { properties, required: ["id", "verb"] } } });
  await app.button("Add item to rules").click();
  await expect(app.values.control("rules[0].id")).toBeFocused();
  await page.keyboard.type("7");
  await app.button("Add key to rules[0]").click();
  const suggested = page.getByRole("group", { name: "Suggested keys" }).getByRole("button");
  await expect(suggested).toHaveText(["retries"]);
  await suggested.press("Enter");
  await expectFile(app, 'rules:\n  - id: "7"\n    verb: get\n    retries: 0\n');
});

test("tells unset, null and empty apart", async ({ app }) => {
  await open(app, "a: text\nb: null\n");
  const a = app.values.control("a");
  await expect(app.values.control("b")).toHaveAttribute("placeholder", "not set");
  await act(app, "a", "Set to empty");
  await expect(a).toHaveAttribute("placeholder", "empty");
  await expect(a).toHaveAccessibleDescription(/templates get ""/);
  await expectFile(app, 'a: ""\n');
  await act(app, "a", "Remove with null");
  await expect(a).toHaveAttribute("placeholder", "null");
  await expect(a).toHaveAccessibleDescription(/Helm deletes/);
  await expectFile(app, "a: null\n");
  await act(app, "a", "Unset");
  await expect(a).toHaveValue("text");
});

test("shows the defaults that a list hides, and keeps them", async ({ app, page }) => {
  await open(app, "flags:\n  - --a\n  - --b\n");
  await app.values.addFile("mine.yaml", "flags:\n  - --b\n  - --mine # why\n");
  await expect(page.getByRole("list", { name: "Dropped from flags" }).getByRole("listitem")).toHaveText(["--a"]);
  await app.button("Keep the defaults").click();
  await expect(app.button("Keep the defaults")).toBeHidden();
  await expectFile(app, "flags:\n  - --a\n  - --b\n  - --mine # why\n");
});

test("inserts the chart's example", async ({ app }) => {
  await open(app, "cache: {}\n  # size: 5\n  # kind: lru\n");
  await app.button("Insert example for cache").click();
  await expect(app.values.control("cache.kind")).toHaveValue("lru");
  await expectFile(app, "cache:\n  size: 5\n  kind: lru\n");
});

test("ric-infrastructure: a second tiller tenant", async ({ app }) => {
  test.slow();
  const folder = await openCorpusChart(app, "ric-infrastructure");
  await app.values.field("common.tillers");
  await act(app, "common.tillers.ricxapp", "Duplicate");
  await giveName(app, "second");
  await app.values.set("common.tillers.second.name", "second");
  await app.values.set("common.tillers.second.nameSpace", "second-apps");
  const { manifest, values } = await expectHelmToAgree(app, folder);
  expect(values).not.toMatch(/^ +ricxapp:/m);
  expect(manifest).toContain("deployment-tiller-ricxapp");
  expect(manifest).toContain("deployment-tiller-second");
});

test("kube-prometheus-stack: retention, storage and a receiver", async ({ app }) => {
  const folder = await openCorpusChart(app, "kube-prometheus-stack");
  await app.values.set("prometheus.prometheusSpec.retention", "30d");
  const storage = "prometheus.prometheusSpec.storageSpec";
  await app.values.field(storage);
  let path = storage;
  for (const key of ["volumeClaimTemplate", "spec", "resources", "requests"]) {
    await addKey(app, path, key, "Map");
    path += `.${key}`;
  }
  await addKey(app, path, "storage");
  await app.values.control(`${path}.storage`).fill("50Gi");

  const receivers = "alertmanager.config.receivers";
  await app.values.field(receivers);
  await app.button(`Add item to ${receivers}`).click();
  await app.values.control(`${receivers}[1].name`).fill("team");
  await addKey(app, `${receivers}[1]`, "webhook_configs", "List");
  await app.button(`Add item to ${receivers}[1].webhook_configs`).click();
  await app.page.getByRole("menuitem", { name: "Map" }).click();
  await addKey(app, `${receivers}[1].webhook_configs[0]`, "url");
  await app.values.control(`${receivers}[1].webhook_configs[0].url`).fill("http://hooks.example.com/alerts");

  const { manifest } = await expectHelmToAgree(app, folder);
  expect(manifest).toContain('retention: "30d"');
  expect(manifest).toMatch(/volumeClaimTemplate:\s+spec:\s+resources:\s+requests:\s+storage: 50Gi\n/);
  expect(Buffer.from(/alertmanager\.yaml: "(.*)"/.exec(manifest)[1], "base64").toString()).toContain(
    '- name: "null"\n- name: team\n  webhook_configs:\n  - url: http://hooks.example.com/alerts',
  );
});
