import { createHash, randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { serveOnLoopback } from "../scripts/loopback.ts";
import { Sharing } from "./pages/sharing.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { archiveOf, configMap, demoChart, writeFolder } from "./support/charts.ts";
import { test as base } from "./support/command.ts";
import { expect } from "./support/test.ts";

const decoded = (link) => gunzipSync(Buffer.from(link.trim().split(".").at(-1), "base64url")).toString();

const SECRET = `apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}
stringData:
  password: {{ .Values.db.password | quote }}
  licence: {{ .Values.entitlement | quote }}
  token: {{ dig "data" "token" "" (lookup "v1" "Secret" "default" "old") | b64dec | quote }}
`;
const CHART = demoChart({
  "values.yaml": 'greeting: hello\nentitlement: ""\ndb:\n  password: ""\n',
  "templates/secret.yaml": SECRET,
});

/** charts.example.com, with one chart that a test can publish again or take away. */
const test = base.extend({
  repository: async ({ mockHost }, run) => {
    const repository = { archive: await archiveOf(CHART), requests: 0 };
    const server = await serveOnLoopback(({ url }, response) => {
      repository.requests++;
      if (!repository.archive) return void response.destroy();
      const digest = createHash("sha256").update(repository.archive).digest("hex");
      const index = `apiVersion: v1\nentries:\n  demo:\n  - name: demo\n    version: 1.2.3\n    digest: ${digest}\n    urls:\n    - demo-1.2.3.tgz\n`;
      response.setHeader("Access-Control-Allow-Origin", "*").end(url.endsWith(".tgz") ? repository.archive : index);
    });
    mockHost("charts.example.com", server.origin);
    await run(repository);
    server.close();
  },
});

test("a link gives the same manifests in a fresh browser, once the withheld fields are filled in", async ({
  app,
  freshBrowser,
}, info) => {
  const hidden = { ".helmignore": "values-prod.yaml\n", "values-prod.yaml": "greeting: hidden-from-helm\n" };
  await app.pickFolder(writeFolder(info.outputPath("demo"), { ...CHART, ...hidden }));
  const values =
    "greeting: shared\nentitlement: Acme-Gold-2291\ndb:\n  # password: Former-pa55word\n  password: 'it''s #1: s3cret'\n";
  await app.values.addFile("prod.yaml", values);
  await app.setting("Release name").fill("shop");
  await app.cluster.open();
  await app.cluster.objects.fill(
    `apiVersion: v1\nkind: Secret\nmetadata: {name: old, namespace: default}\ndata:\n  token: ${btoa("Old-t0ken-4411")}\n`,
  );
  await app.cluster.close();
  await app.output.show("Diff");
  const manifest = await app.download("Rendered YAML");
  expect(manifest).toContain("Old-t0ken-4411");

  const sender = new Sharing(app);
  const link = await sender.share();
  await expect(sender.withheld).toHaveText([/^entitlement/, /^db.password/, /^token/, /not needed/]);
  await expect(app.dialog).toContainText(`${link.length.toLocaleString("en")} characters`);
  await expect(app.dialog.getByRole("textbox", { name: "Command" })).toHaveValue(`chartroom '${link}'`);
  await expectAccessible(app.dialog);
  expect(decoded(link)).not.toMatch(/s3cret|Acme-Gold|pa55word|T2xkLXQw|hidden-from-helm|seed/);

  const other = await freshBrowser(link);
  const recipient = new Sharing(other);
  await expect(recipient.request).toContainText("withheld 3 credentials");
  await expect(other.output.root.getByRole("tab", { name: "Diff" })).toHaveAttribute("aria-selected", "true");
  expect(await other.download("Rendered YAML")).toContain("__WITHHELD_");
  await expectAccessible(recipient.request);
  await other.values.set("entitlement", "Acme-Gold-2291");
  await other.page.reload();
  await expect(recipient.request).toContainText("withheld 2 credentials");
  await recipient.fillIn({ "db.password": "it's #1: s3cret", token: "Old-t0ken-4411" });
  await expect(recipient.request).toBeHidden();
  expect(await other.download("Rendered YAML")).toBe(manifest);

  await app.dialog.getByRole("switch").check();
  const passphrase = await app.dialog.getByRole("textbox", { name: "Passphrase" }).inputValue();
  await expect(sender.link).toHaveValue(/#e1\./);
  await other.page.goto(await sender.link.inputValue());
  for (const attempt of ["a wrong guess", passphrase]) {
    if (attempt === passphrase) await expect(other.dialog.getByRole("alert")).toContainText("wrong");
    await other.dialog.getByLabel("Passphrase").fill(attempt);
    await other.page.keyboard.press("Enter");
  }
  await expect(other.page).not.toHaveURL(/#/);
  expect(await other.download("Values file")).toBe(values);
  await other.command("Recent workspaces");
  await expect(recipient.recent).toHaveCount(2);
});

test("a published chart travels as a reference, and no host is contacted without consent", async ({
  app,
  page,
  repository,
  freshBrowser,
  serve,
}, info) => {
  await page.goto("./#chart=demo&repo=https://charts.example.com&version=1.2.3");
  await app.button("Download and open").click();
  await app.values.set("greeting", "published");
  const manifest = await app.download("Rendered YAML");
  const sender = new Sharing(app);
  const link = await sender.share();
  expect(JSON.parse(decoded(link)).chart).toEqual({ reference: expect.objectContaining({ name: "demo" }), edits: [] });
  await app.dialog.getByText("Start links with another address").click();
  await app.dialog.getByRole("textbox", { name: "Public address" }).fill("tools.example.com/chartroom/");
  await expect(sender.link).toHaveValue(`https://tools.example.com/chartroom/${new URL(link).hash}`);
  await expect(app.dialog.getByRole("textbox", { name: "Command" })).toBeHidden();

  repository.requests = 0;
  const other = await freshBrowser(link);
  await expect(other.dialog.getByRole("list", { name: "Hosts" })).toHaveText("charts.example.com");
  await expectAccessible(other.dialog);
  await other.button("Cancel").click();
  await expect(other.button("Open folder")).toBeVisible();
  expect(repository.requests).toBe(0);

  const original = repository.archive;
  repository.archive = await archiveOf({ ...CHART, "templates/new.yaml": configMap("a: b", "slipped-in") });
  await other.page.reload();
  await other.button("Download and open").click();
  await expect(other.dialog).toContainText("demo 1.2.3 has changed");
  await other.button("Open it as it is now").click();
  expect(await other.download("Rendered YAML")).toMatch(/published.*slipped-in/s);

  repository.archive = undefined;
  const third = await freshBrowser(link);
  await third.button("Download and open").click();
  await expect(third.dialog).toContainText(`chartroom '${link}'`);
  writeFolder(info.outputPath(), { "demo-1.2.3.tgz": original });
  await third.drop(info.outputPath("demo-1.2.3.tgz"));
  expect(await third.download("Rendered YAML")).toBe(manifest);

  await third.page.goto(await serve([link]));
  await expect(third.dialog).toContainText("Download this chart?");
});

test("a long link comes with a file, and a broken one leaves the work alone", async ({
  app,
  page,
  freshBrowser,
}, info) => {
  const inChart = {
    "templates/fixed.yaml": configMap("apiToken: In-the-ch4rt", "fixed"),
    "icon.png": randomBytes(9000),
  };
  await app.openChart({ ...CHART, ...inChart });
  await app.values.set("db.password", "Kept-from-the-f1le");
  const sender = new Sharing(app);
  const link = await sender.share();
  await expect(app.dialog).toContainText("too long for most chat and mail programs");
  const file = await sender.saved(info.outputPath("demo.chartroom"), () => app.button("Download as a file").click());
  expect(readFileSync(file, "utf8")).toBe(`${new URL(link).hash.slice(1)}\n`);
  await app.button("Close").click();

  for (const [broken, message] of [
    [link.slice(0, -700), "This link is cut short: it lacks the last 700"],
    [link.replace("#w1.", "#w2."), "made by a newer Chartroom"],
  ]) {
    await page.goto(broken);
    await expect(app.dialog).toContainText(message);
    await app.button("Close").click();
  }
  await page.reload();
  expect(await app.download("Values file")).toContain("Kept-from-the-f1le");

  const other = await freshBrowser(link.split("#")[0]);
  await other.drop(file);
  await new Sharing(other).fillIn({ "db.password": "Kept-from-the-f1le", apiToken: "In-the-ch4rt" });
  await expect(new Sharing(other).request).toBeHidden();
  await other.page.reload();
  expect(await other.download("Rendered YAML")).toBe(await app.download("Rendered YAML"));
});
