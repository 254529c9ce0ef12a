import type { App } from "./pages/app.ts";
import { expectAccessible } from "./support/accessibility.ts";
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
  await expect(app.values.search).toBeVisible();
}

async function giveName(app: App, name: string): Promise<void> {
  await app.page.getByRole("textbox", { name: "New name" }).fill(name);
  await app.page.keyboard.press("Enter");
}

test("a value's control follows its schema, its comment and the field that it lands in", async ({ app, page }) => {
  const service =
    "apiVersion: v1\nkind: Service\nmetadata:\n  name: a\nspec:\n  sessionAffinity: {{ .Values.sticky }}\n";
  const properties = {
    mode: { enum: ["fast", "safe"] },
    level: { enum: [1, 2] },
    label: { type: ["string", "null"] },
    quota: { type: "integer", title: "Monthly allowance" },
    debug: { type: "boolean" },
    ids: { type: "array", items: { type: "integer", minimum: 3 } },
    motd: { type: "string", render: "textArea" },
    disk: { type: "string", render: "slider", sliderMin: 1, sliderMax: 100, sliderUnit: "Gi" },
  };
  const values =
    "mode: odd\nlevel: 1\n# Allowed values: `soft` or `hard`\nspread: soft\nlabel: null\nworkers: 2\ndisk: 8Gi\nsticky: None\n";
  await open(app, values, properties, {
    "questions.yaml": "questions:\n- variable: workers\n  type: int\n  min: 1\n  max: 8\n  required: true\n",
    "templates/service.yaml": service,
  });
  const link = page.getByRole("link", { name: "Lands in Service.spec.sessionAffinity" });
  await expect(link).toHaveAttribute("href", /^https:\/\/kubernetes\.io\//);
  await app.values.control("sticky").selectOption("ClientIP");

  await expect(app.values.control("mode").locator("option")).toHaveText(["odd (not a choice)", "fast", "safe"]);
  await expect(app.values.control("mode")).toHaveValue("odd");
  await app.values.control("mode").selectOption("safe");
  await app.values.control("level").selectOption("2");
  await app.button("Suggestions for spread").click();
  await page.getByRole("menuitem", { name: "hard" }).click();

  await expect(app.values.root).toContainText("Monthly allowance");
  await app.values.control("label").fill("12");
  await app.values.control("quota").fill("12345678");
  await page.getByRole("switch", { name: "debug", exact: true }).check();
  await app.button("Add item to ids").click();
  await app.values.control("motd").pressSequentially("a\nb");

  await expect(app.values.control("workers")).toHaveAttribute("aria-required", "true");
  await app.values.control("workers").fill("9");
  await expect(app.values.control("workers")).toHaveAccessibleDescription(/should be 1 to 8/);
  await expect(await app.problems()).toContainText(["workers should be 1 to 8"]);
  await page.getByRole("slider", { name: "Slider for disk" }).press("ArrowRight");
  await expectAccessible(app.values.root);
  await expectFile(
    app,
    'sticky: ClientIP\nmode: safe\nlevel: 2\nspread: hard\nlabel: "12"\nquota: 12345678\ndebug: true\nids:\n  - 3\n' +
      "motd: |-\n  a\n  b\nworkers: 9\ndisk: 9Gi\n",
  );
});

test("tells unset, null and empty apart, and masks a credential", async ({ app }) => {
  await open(app, "a: text\nb: null\npassword: hunter2\n");
  const a = app.values.control("a");
  await expect(app.values.control("b")).toHaveAttribute("placeholder", "not set");
  await app.values.act("a", "Set to empty");
  await expect(a).toHaveAttribute("placeholder", "empty");
  await expect(a).toHaveAccessibleDescription(/templates get ""/);
  await expectFile(app, 'a: ""\n');
  await app.values.act("a", "Remove with null");
  await expect(a).toHaveAttribute("placeholder", "null");
  await expect(a).toHaveAccessibleDescription(/Helm deletes/);
  await expectFile(app, "a: null\n");
  await app.values.act("a", "Unset");
  await expect(a).toHaveValue("text");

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

test("moves, duplicates and renames entries with their comments, one undo step each", async ({ app, page }) => {
  const [a, b] = ["  # first\n  - name: a # ay\n", "  - name: 'b'\n    size: 2\n"];
  const pools = "pools:\n  main:\n    size: 5 # busy\n    zone: null\n";
  const mine = `steps:\n${a}${b}${pools}`;
  await open(app, "steps: []\npools:\n  main:\n    size: 1\n    kind: ssd\n    zone: a\n");
  await app.values.addFile("mine.yaml", mine);
  await app.values.control("steps[0].name").press("Alt+ArrowDown");
  await expect(app.values.control("steps[1].name")).toBeFocused();
  await app.values.act("steps[0]", "Duplicate");
  await expect(app.values.control("steps[1].size")).toHaveValue("2");
  await page.keyboard.press("ControlOrMeta+z");
  await expectFile(app, `steps:\n${b}${a}${pools}`);
  await app.values.act("steps[1]", "Move up");

  await app.values.control("pools.main").press("F2");
  await giveName(app, "fast");
  await expect(app.values.control("pools.fast")).toBeFocused();
  await expectFile(app, `steps:\n${a}${b}pools:\n  fast:\n    size: 5 # busy\n    kind: ssd\n  main: null\n`);
  await app.values.control("pools.fast").press("ControlOrMeta+z");

  await app.values.act("pools.main", "Duplicate");
  await giveName(app, "main");
  await expect(page.getByRole("textbox", { name: "New name" })).toHaveAccessibleDescription(/already/);
  await giveName(app, "spare");
  await expectFile(app, `${mine}  spare:\n    size: 5\n    kind: ssd\n`);
});

test("new entries start from their shape, the chart's example or its defaults", async ({ app, page }) => {
  const properties = { id: { type: "string" }, verb: { enum: ["get", "put"] }, retries: { type: "integer" } };
  await open(app, "flags:\n  - --a\n  - --b\nrules: []\nhooks: []\ncache: {}\n  # size: 5\n  # kind: lru\n", {
    rules: { type: "array", items: { properties, required: ["id", "verb"] } },
  });
  await app.values.addFile("mine.yaml", "flags:\n  - --b\n  - --mine # why\n");
  await expect(page.getByRole("list", { name: "Dropped from flags" }).getByRole("listitem")).toHaveText(["--a"]);
  await app.button("Keep the defaults").click();
  await expect(app.button("Keep the defaults")).toBeHidden();

  await app.button("Add item to rules").click();
  await expect(app.values.control("rules[0].id")).toBeFocused();
  await page.keyboard.type("7");
  await app.button("Add key to rules[0]").click();
  const suggested = page.getByRole("group", { name: "Suggested keys" }).getByRole("button");
  await expect(suggested).toHaveText(["retries"]);
  await expectAccessible(app.values.root);
  await suggested.press("Enter");

  await app.button("Add item to hooks").click();
  await page.getByRole("menuitem", { name: "Map" }).click();
  await page.getByRole("textbox", { name: "New key" }).fill("urls");
  await app.choose(/^Kind of value/, "List");
  await app.button("Add").click();

  await app.button("Insert example for cache").click();
  await expect(app.values.control("cache.kind")).toHaveValue("lru");
  await expectFile(
    app,
    'flags:\n  - --a\n  - --b\n  - --mine # why\nrules:\n  - id: "7"\n    verb: get\n    retries: 0\n' +
      "hooks:\n  - urls: []\ncache:\n  size: 5\n  kind: lru\n",
  );
});

test("ric-infrastructure: a second tiller tenant", { tag: "@corpus" }, async ({ app }) => {
  const folder = await openCorpusChart(app, "ric-infrastructure");
  await app.values.field("common.tillers");
  await app.values.act("common.tillers.ricxapp", "Duplicate");
  await giveName(app, "second");
  await app.values.set("common.tillers.second.name", "second");
  await app.values.set("common.tillers.second.nameSpace", "second-apps");
  const { manifest, values } = await expectHelmToAgree(app, folder);
  expect(values).not.toMatch(/^ +ricxapp:/m);
  expect(manifest).toContain("deployment-tiller-ricxapp");
  expect(manifest).toContain("deployment-tiller-second");
});
