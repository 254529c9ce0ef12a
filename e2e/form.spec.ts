import type { App } from "./pages/app.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { demoChart } from "./support/charts.ts";
import { expect, test } from "./support/test.ts";

const VALUES = `# -- What to say
greeting: hello
replicas: 1
debug: false
image:
  ## @param image.tag The release to run
  tag: v1
  pullPolicy: Always
hosts:
  - name: a.example.com
    port: 80
annotations: {}
args: []
limit: ~
version: ~
ratio: ~
`;

const expectFile = async (app: App, text: string) => expect(await app.download("Values file")).toBe(text);

async function open(app: App, files = {}): Promise<void> {
  await app.openChart(demoChart({ "values.yaml": VALUES, ...files }));
  await expect(app.values.search).toBeVisible();
}

test("writes only what changes, in the type that was meant", async ({ app, page }) => {
  await open(app);
  const tag = page.getByRole("textbox", { name: "image.tag", exact: true });
  await expect(tag).toHaveAccessibleDescription("The release to run");
  await tag.fill("1.10");
  await page.getByRole("switch", { name: "debug", exact: true }).check();
  await expect(app.values.root).toContainText("was v1");
  await expectFile(app, 'image:\n  tag: "1.10"\ndebug: true\n');

  await app.button("Reset image.tag").click();
  await expect(tag).toHaveValue("v1");
  await expect(tag).toBeFocused();

  await app.values.control("greeting").selectText();
  await page.evaluate(() => navigator.clipboard.writeText("one\ntwo\n"));
  await page.keyboard.press("ControlOrMeta+v");
  await page.keyboard.type("three\n");

  await app.values.control("version").pressSequentially("9.9");
  await app.values.control("ratio").pressSequentially("9.9");

  await app.values.act("image", "Edit as YAML");
  const yaml = app.values.control("image").and(app.page.locator("textarea"));
  await expect(yaml).toHaveValue("tag: v1\npullPolicy: Always\n");
  await yaml.fill("tag: [");
  await expect(yaml).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(app.values.root);
  await yaml.fill("tag: v1\ndigest: abc\n");
  await app.button("Done").click();
  await expect(app.values.control("image.digest")).toHaveValue("abc");

  await app.values.field("extra.size");
  await app.button("Add it as a new value").click();
  await page.keyboard.type("3");
  await expectFile(
    app,
    'debug: true\ngreeting: |\n  one\n  two\n  three\nversion: "9.9"\nratio: 9.9\n' +
      "image:\n  digest: abc\n  pullPolicy: null\nextra:\n  size: 3\n",
  );
});

test("keeps a file's comments, line endings and encoding", async ({ app, page }) => {
  await open(app);
  await app.values.addFile("mine.yaml", "replicas: 12 # busy\r\ndebug: true\r\n");
  await page.getByRole("radio", { name: /^Changed/ }).click();
  await expect(app.values.control("greeting")).toBeHidden();
  const replicas = app.values.control("replicas");
  await replicas.press("End");
  await page.keyboard.press("Backspace");
  await expect(app.button("Reset replicas")).toBeHidden();
  await page.keyboard.press("Backspace");
  await expect(replicas).toHaveValue("");
  await page.keyboard.type("15");
  await expectFile(app, "replicas: 15 # busy\r\ndebug: true\r\n");
  await replicas.fill("1");
  await expectFile(app, "# busy\r\ndebug: true\r\n");

  await page.getByRole("radio", { name: "All" }).click();
  for (const [encoding, edited] of [
    ["utf8", 3],
    ["utf16le", 4],
  ] as const) {
    const file = (count: number) => Buffer.from(`\ufeffreplicas: ${count} # é\r\n`, encoding);
    await app.values.addFile(`${encoding}.yaml`, file(2));
    await expect(replicas).toHaveValue("2");
    expect(await app.downloadBytes("Values file")).toEqual(file(2));
    await replicas.fill(String(edited));
    expect(await app.downloadBytes("Values file")).toEqual(file(edited));
  }
});

test("fills, copies up and removes entries, by keyboard", async ({ app, page }) => {
  await open(app);
  const { keyboard } = page;
  await app.button("Add key to annotations").press("Enter");
  await keyboard.type("prometheus.io/scrape\n");
  await keyboard.type("true");
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  await expect(page.getByRole("menuitem", { name: "Text" })).toBeFocused();
  await keyboard.press("Enter");
  await expect(app.values.control("args[0]")).toBeFocused();
  await keyboard.type("--fast");
  await keyboard.press("ArrowDown");
  await keyboard.type("true");
  await expect(app.values.control("limit")).toBeFocused();
  await app.values.act("image.pullPolicy", "Remove with null");
  await expect(app.values.control("image.pullPolicy")).toBeFocused();

  await app.button("Add item to hosts").click();
  await expect(app.values.control("hosts[1].name")).toBeFocused();
  await page.keyboard.type("b");
  await expect(app.values.control("hosts[0].name")).toHaveValue("a.example.com");
  await app.values.act("hosts[0]", "Remove");
  await expect(app.values.control("hosts[0].name")).toHaveValue("b");

  await app.button("Add a value").press("Enter");
  await keyboard.press("Escape");
  await expect(app.button("Add a value")).toBeFocused();
  await keyboard.press("ControlOrMeta+f");
  await expect(app.values.search).toBeFocused();
  await expectFile(
    app,
    'annotations:\n  prometheus.io/scrape: "true"\nargs:\n  - --fast\nlimit: true\nimage:\n  pullPolicy: null\n' +
      "hosts:\n  - name: b\n    port: 80\n",
  );
});

test("finds a subchart's value among thousands, and draws only a few", async ({ app, page }) => {
  const many = Array.from({ length: 3000 }, (_, at) => `key${at}: ${at}\n`).join("");
  await open(app, {
    "values.yaml": `greeting: hi\n${many}`,
    "charts/db/Chart.yaml": "apiVersion: v2\nname: db\nversion: 1.0.0\n",
    "charts/db/values.yaml": "auth:\n  # Who owns the schema\n  user: admin\n",
  });
  await expect(app.values.control("key1")).toBeVisible();
  expect(await app.values.root.locator("[name]").count()).toBeLessThan(60);
  await app.values.search.fill("owns schema");
  await page.keyboard.press("Enter");
  await expect(app.values.control("db.auth.user")).toBeFocused();
  await expect(await app.values.field("key2999")).toHaveValue("2999");
});

test("names the file that sets a value, and reads its documents as the chosen Helm does", async ({ app }) => {
  await open(app);
  await app.values.control("greeting").fill("hi");
  await app.values.addFile("prod.yaml", "replicas: 9\n");
  await expect(app.values.control("replicas")).toHaveValue("9");
  await app.choose(/^Editing /, "values.yaml");
  await expect(app.values.control("replicas")).toBeDisabled();
  await app.button("prod.yaml").click();
  await app.values.control("replicas").fill("8");
  await expectFile(app, "replicas: 8\n");

  await app.values.addFile("two.yaml", "debug: true\n---\nreplicas: 2\n");
  await expect(app.values.control("replicas")).toHaveValue("2");
  await app.choose(/Helm/, "Helm 3");
  await expect(app.values.control("replicas")).toHaveValue("8");
  await app.values.control("replicas").fill("5");
  await expectFile(app, "debug: true\nreplicas: 5\n---\nreplicas: 2\n");
});

test("shows what a template demands and a schema refuses at the field", async ({ app, page }) => {
  await open(app, {
    "values.schema.json": '{"properties": {"replicas": {"maximum": 5}}}',
    "templates/NOTES.txt": '{{ required "Name the owner" .Values.annotations.owner }}',
  });
  const owner = app.values.control("annotations.owner");
  await expect(owner).toHaveAccessibleDescription(/Name the owner/);
  await app.values.field("greeting");
  await app.values.tab("YAML").click();
  await page.getByRole("button", { name: "Go to annotations.owner" }).first().click();
  await expect(owner).toBeFocused();
  await page.keyboard.type("me");
  await expectFile(app, "annotations:\n  owner: me\n");

  await app.values.set("replicas", "6");
  await expect(app.values.control("replicas")).toHaveAttribute("aria-invalid", "true");
  await expect(app.values.control("replicas")).toHaveAccessibleDescription(/5/);
  await expectAccessible(app.values.root);
});
