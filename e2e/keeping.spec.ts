import { randomBytes } from "node:crypto";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sirv from "sirv";
import { serveOnLoopback } from "../scripts/loopback.ts";
import { App } from "./pages/app.ts";
import { Sharing } from "./pages/sharing.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { configMap, demoChart, writeFolder } from "./support/charts.ts";
import { test } from "./support/command.ts";
import { APP_FOLDER } from "./support/environment.ts";
import { expect } from "./support/test.ts";

const expectGreeting = async (app, text) => expect(await app.values.field("greeting")).toHaveValue(text);

async function newTab(context) {
  const page = await context.newPage();
  await page.goto("./");
  return new App(page);
}

test("a reload, another chart and a crash straight after a key lose nothing", async ({ app, page, context }) => {
  await app.openChart(demoChart({ "templates/secret.yaml": configMap("word: {{ randAlphaNum 20 }}", "generated") }));
  await app.values.set("greeting", "kept");
  await app.setting("Release name").fill("shop");
  await app.output.show("Manifests");
  const manifest = await app.download("Rendered YAML");
  await page.reload();
  await expect(app.output.root.getByRole("tab", { name: "Manifests" })).toHaveAttribute("aria-selected", "true");
  await expect(app.setting("Release name")).toHaveValue("shop");
  expect(await app.download("Rendered YAML")).toBe(manifest);

  await app.command("Web service");
  await expect(app.title).toContainText("web-service");
  await app.command("Recent workspaces");
  await expectAccessible(app.dialog);
  await new Sharing(app).openRecent(1);
  await expectGreeting(app, "kept");

  const session = await context.newCDPSession(page);
  await app.values.control("greeting").press("End");
  await page.keyboard.press("!");
  session.send("Page.crash").catch(() => undefined);
  await page.waitForEvent("crash");

  const next = await newTab(context);
  const sharing = new Sharing(next);
  await expect(sharing.recent).toHaveText([/demo 1.2.3.*shop/, /web-service.*No edits/]);
  await next.button("Rename demo 1.2.3").click();
  await next.dialog.getByRole("textbox").fill("Shop");
  await next.page.keyboard.press("Enter");
  await next.page.getByRole("button", { name: /^Delete web-service/ }).click();
  await expect(sharing.recent).toHaveText([/^Shopdemo 1.2.3/]);
  await sharing.openRecent(0);
  await expectGreeting(next, "kept!");
  await next.command("Close chart");
  await next.page.reload();
  await next.button("Delete Shop").click();
  await next.button("Delete workspace").click();
  await expect(sharing.recent).toHaveCount(0);
});

test("two tabs that change one workspace keep both versions, and a later release's upgrade is noticed", async ({
  app,
  page,
  context,
}) => {
  await app.openChart(demoChart());
  await app.values.set("greeting", "both");
  const other = await newTab(context);
  await new Sharing(other).openRecent(0);
  await other.values.set("greeting", "second tab");
  await app.values.set("greeting", "first tab");
  await expect(new Sharing(app).strip("Another tab")).toContainText("Both versions are kept");
  await app.button("Show both").click();
  await expect(new Sharing(app).recent).toHaveText([/Open.*Edited in two tabs/, /Edited in two tabs/]);
  await Promise.all([page.reload(), other.page.reload()]);
  await expectGreeting(app, "first tab");
  await expectGreeting(other, "second tab");

  // As a later release would, in one of them.
  await other.page.evaluate(() => new Promise((resolve) => (indexedDB.open("chartroom", 2).onsuccess = resolve)));
  await app.values.set("greeting", "too late");
  await expect(new Sharing(app).strip("Storage")).toContainText("updated in another tab");
});

test("with storage full the page says so, guards the work, and saves it as a file", async ({ app, page }, info) => {
  const sharing = new Sharing(app);
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await app.openChart(demoChart({ "files/noise": randomBytes(100_000) }));
  await app.values.set("greeting", "precious");
  await expect(sharing.strip("Storage")).toContainText("storage is full");
  await app.command("Web service");
  await expect(app.dialog).toContainText("Discard your edits?");
  await app.button("Cancel").click();
  const question = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await question).dismiss();

  const file = await sharing.saved(info.outputPath("demo.chartroom"), () => app.button("Save as a file").click());
  await expect(app.notice).toContainText("Saved");
  await app.command("Close chart");
  // As a mail program and then Notepad would leave it.
  writeFileSync(file, `\ufeff${readFileSync(file, "utf8").replace(/.{76}/g, "$&\r\n")}`, "utf16le");
  await app.drop(file);
  await expectGreeting(app, "precious");

  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await app.values.set("greeting", "room again");
  await expect(sharing.strip("Storage")).toBeHidden();
  await page.reload();
  await expectGreeting(app, "room again");
});

test("where site data is blocked the page still works, and says that nothing is kept", async ({ app, page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage", "sessionStorage", "BroadcastChannel"])
      Object.defineProperty(window, name, { get });
  });
  await page.reload();
  await app.openChart(demoChart());
  await app.values.set("greeting", "unkept");
  await expect(new Sharing(app).strip("Storage")).toContainText("does not let the page store them");
  await app.command("Close chart");
  await app.button("Discard edits").click();
  await expect(app.button("Open folder")).toBeVisible();
});

test("the command's files are read again on a reload, under the edits that are not saved", async ({
  app,
  page,
  serve,
}, info) => {
  const chart = writeFolder(info.outputPath("demo"), demoChart());
  const file = info.outputPath("prod.yaml");
  const restored = new Sharing(app).strip("Restored work");
  writeFileSync(file, "greeting: first\n");
  await page.goto(await serve([chart, "-f", file]));
  await expectGreeting(app, "first");
  writeFileSync(file, "greeting: second\n");
  await page.reload();
  await expectGreeting(app, "second");
  await expect(restored).toBeHidden();

  await app.values.set("greeting", "mine");
  writeFileSync(file, "greeting: theirs\n");
  writeFolder(chart, { "templates/new.yaml": configMap("a: b", "added-on-disk") });
  await page.reload();
  await expect(restored).toContainText("the file on disk has changed");
  expect(await app.download("Rendered YAML")).toMatch(/greeting: "mine".*added-on-disk/s);
  await app.button("Save").click();
  await expect(app.dialog).toContainText("has changed on disk");
  await app.button("Cancel").click();
  await app.button("Start from the files on disk").click();
  await expect(restored).toBeHidden();
  await expectGreeting(app, "theirs");

  await app.values.set("greeting", "stranded");
  await page.route("**/api/**", (route) => route.abort());
  await page.reload();
  await expect(app.notice).toContainText("the copy that your browser kept");
  await expectGreeting(app, "stranded");
  await app.command("Recent workspaces");
  await expect(new Sharing(app).recent).toHaveCount(2);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit it works offline, and an update spares an open tab", async ({ page, context }, info) => {
    const folder = info.outputPath("site/any/path");
    cpSync(APP_FOLDER, folder, { recursive: true });
    const host = await serveOnLoopback(sirv(info.outputPath("site"), { dev: true }));
    const address = `${host.origin}/any/path/`;
    const app = new App(page);
    await page.goto(`${address}#relay=secret-token`);
    await app.openChart(demoChart());
    await app.values.set("greeting", "before the update");
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null, null, { timeout: 60_000 });
    await page.evaluate(() => fetch("api/chart"));

    // The next release has other names for all its code, and its host no longer has this one's.
    const scripts = readdirSync(join(folder, "assets")).filter((name) => name.endsWith(".js"));
    const renamed = (text) =>
      text.replace(/-[\w-]{8}\.js\b/g, (end) =>
        scripts.some((name) => name.endsWith(end)) ? end.replace(".js", "-next.js") : end,
      );
    for (const name of ["index.html", "service-worker.js", ...scripts.map((script) => `assets/${script}`)]) {
      const text = readFileSync(join(folder, name), "utf8");
      rmSync(join(folder, name));
      writeFileSync(join(folder, renamed(name)), renamed(text).replace('BUILD = {"version":"', "$&next"));
    }
    await page.evaluate(async () => {
      const changed = new Promise((resolve) => navigator.serviceWorker.addEventListener("controllerchange", resolve));
      await (await navigator.serviceWorker.ready).update();
      await changed;
    });
    const offline = new App(await context.newPage());
    await offline.page.goto(address);
    await offline.title.waitFor();
    expect(await new Sharing(app).share()).toContain("#w1.");
    await page.close();
    await expect.poll(() => offline.page.evaluate(async () => (await navigator.locks.query()).held.length)).toBe(1);

    host.close();
    await offline.page.reload();
    await new Sharing(offline).openRecent(0);
    await expectGreeting(offline, "before the update");
    await offline.openExample("Stateful operator");
    await expect(offline.title).toContainText("stateful-operator");
    await offline.values.replaceYaml("replicaCount: 7\n");
    expect(await offline.download("Values file")).toBe("replicaCount: 7\n");
    const cached = await offline.page.evaluate(async () => {
      const names = await caches.keys();
      return { names, urls: (await (await caches.open(names[0])).keys()).map(({ url }) => url) };
    });
    expect(cached.names).toEqual([expect.stringContaining(" next")]);
    expect(cached.urls.filter((url) => /api\/|secret-token/.test(url))).toEqual([]);
  });
});
