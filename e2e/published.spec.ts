import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { Finder } from "./pages/finder.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { openToPages, PASSWORD, test } from "./support/chart-hosts.ts";
import { configMap, demoChart, type Files, writeFolder } from "./support/charts.ts";
import { COMMAND } from "./support/command.ts";
import { gitHubMock, hubMock } from "./support/service-mocks.ts";
import { expect } from "./support/test.ts";

const chart = (name: string, version: string, more = ""): Files =>
  demoChart({
    "Chart.yaml": `apiVersion: v2\nname: ${name}\nversion: ${version}\ndescription: The ${name} chart\n${more}`,
    "templates/configmap.yaml": configMap(
      "all: {{ list .Chart.Version .Release.Name .Release.Namespace .Values | toJson | quote }}",
      name,
    ),
  });

const DEMOS = ["1.9.0", "1.10.0", "2.0.0-rc.1"].map((version) => chart("demo", version));

const under = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

test("browses a repository, and keeps the values across versions", async ({ app, page, hosts }) => {
  const { origin, requests } = await hosts.repository([...DEMOS, chart("other", "0.1.0")]);
  const finder = new Finder(page);
  await expect(finder.box).toBeFocused();
  await finder.enter(`${origin}/`);
  await expect(finder.rows).toHaveText(["demo The demo chart", "other The other chart"]);
  await expectAccessible(page);
  await app.button("Versions of demo").click();
  await expect(finder.rows).toHaveText([/^2.0.0-rc.1 +prerelease/, /^1.10.0 +newest/, /^1.9.0/]);
  await expect(finder.filter("versions")).toBeFocused();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(app.title).toHaveText("demo 1.9.0");

  await app.values.set("greeting", "kept");
  for (const version of ["1.10.0", "1.9.0"]) {
    await app.command("Change version…");
    await finder.row(version).click();
    await expect(app.title).toHaveText(`demo ${version}`);
    const expected = await hosts.helm(
      "template",
      `--repo=${origin}`,
      "demo",
      `--version=${version}`,
      "--set=greeting=kept",
    );
    expect(await app.download("Rendered YAML")).toBe(expected);
  }
  const byPage = requests.filter(({ headers }) => headers.origin).map(({ url }) => url);
  expect(byPage).toEqual(["/index.yaml", "/demo-1.9.0.tgz", "/demo-1.10.0.tgz"]);
});

test("a pasted command, Application or HelmRelease renders as Helm would", async ({ app, page, hosts }) => {
  const { origin } = await hosts.repository(DEMOS);
  const finder = new Finder(page);
  const set = ["--set", "ports={80,443},tls.on=true", "--set-string", "tag=1.10", "--set", "note=a b\\,c"];
  const expected = await hosts.helm(
    "template",
    "shop",
    "demo",
    "--repo",
    origin,
    "--version",
    "~1.9",
    "-n",
    "web",
    ...set,
  );
  const pastes = [
    `$ helm repo add acme ${origin} && helm repo update
     $ helm upgrade --install shop acme/demo --version '~1.9' \\
         --namespace web --create-namespace --wait --timeout 5m \\
         --set 'ports={80,443},tls.on=true' --set-string tag=1.10 --set "note=a b\\,c"`,
    `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: { name: shop }
spec:
  destination: { namespace: web }
  source:
    repoURL: ${origin}
    chart: demo
    targetRevision: 1.9.*
    helm:
      valuesObject:
        ports: [80, 1]
        tls: { "on": true }
      parameters:
        - { name: "ports[1]", value: "443" }
        - { name: tag, value: "1.10", forceString: true }
        - { name: note, value: "a b,c" }`,
    `kind: HelmRepository
metadata: { name: acme, namespace: web }
spec: { url: "${origin}" }
---
kind: HelmRelease
metadata: { name: shop, namespace: web }
spec:
  chart:
    spec: { chart: demo, version: 1.9.0, sourceRef: { kind: HelmRepository, name: acme } }
  values:
    # Mine
    ports: [80, 443]
    tls: { "on": true }
    tag: "1.10"
    note: a b,c`,
  ];
  for (const [at, paste] of pastes.entries()) {
    if (at > 0) await app.command("Close chart");
    if (!paste.includes("kind: Application")) await finder.enter(paste);
    else {
      await app.drop(`${writeFolder(test.info().outputPath(), { "app.yaml": paste })}/app.yaml`);
      await finder.row("demo").click();
    }
    await expect(app.setting("Release name")).toHaveValue("shop");
    expect(await app.download("Rendered YAML")).toBe(expected);
  }
  expect(await app.download("Values file")).toBe(
    '# Mine\nports: [80, 443]\ntls: { "on": true }\ntag: "1.10"\nnote: a b,c\n',
  );
});

test("the command relays a private registry, and no other private host", async ({ app, page, hosts, serve }) => {
  const registry = await hosts.registry([chart("demo", "1.0.0"), chart("demo", "1.1.0+build.5")]);
  const finder = new Finder(page);
  await finder.enter(`${registry}/demo`);
  await expect(app.dialog).toContainText(`chartroom ${registry}/demo`);

  const seen: Promise<unknown>[] = [];
  page.context().on("response", (response) => seen.push(response.allHeaders()));
  await page.goto(await serve([`${registry}/demo`], hosts.env));
  await expect(app.title).toHaveText("demo 1.1.0+build.5");
  await app.command("Change version…");
  await expect(finder.rows).toHaveText([/^1.1.0\+build.5 +open now/, /^1.0.0/]);
  await finder.row("1.0.0").click();
  await expect(app.title).toHaveText("demo 1.0.0");
  const args = ["template", `${registry}/demo`, "--version", "1.0.0", "--plain-http"];
  const expected = (await hosts.helm(...args)).replace(/^(Pulled|Digest): .*\n/gm, "");
  expect(await app.download("Rendered YAML")).toBe(expected);
  expect(await text(spawn(process.execPath, [COMMAND, ...args], { env: hosts.env }).stdout)).toBe(expected);
  expect(JSON.stringify(await Promise.all(seen))).not.toMatch(new RegExp(`${PASSWORD}|Basic`));

  const unnamed = await hosts.server((_, response) => response.end());
  await app.command("Open another chart…");
  await finder.enter(`${unnamed.origin}/demo-1.0.0.tgz`);
  await expect(app.dialog).toContainText(`--allow-host 127.0.0.1:${unnamed.port}`);
  expect(unnamed.requests).toEqual([]);
});

test("with no relay, a refused download offers the file and the command", async ({ app, page, hosts, serve }) => {
  const onlyIndex = (files) => (request, response) =>
    (request.url === "/index.yaml" ? openToPages(files) : files)(request, response);
  const { origin } = await hosts.repository(DEMOS, onlyIndex);
  const finder = new Finder(page);
  await finder.enter(`helm install shop demo --repo ${origin} --set greeting=pasted -f mine.yaml`);
  await expect(app.dialog).toContainText(`The download of ${origin}/demo-1.10.0.tgz was refused`);
  const command = await app.dialog.locator("code").innerText();
  await expectAccessible(page);

  const downloading = page
    .context()
    .waitForEvent("page")
    .then((tab) => tab.waitForEvent("download"));
  const download = Promise.any([page.waitForEvent("download"), downloading]);
  await app.dialog.getByRole("link", { name: "demo-1.10.0.tgz" }).click();
  const buffer = readFileSync(await (await download).path());
  const chooser = page.waitForEvent("filechooser");
  await app.button("Choose the file").click();
  await (await chooser).setFiles({ name: "demo-1.10.0.tgz", mimeType: "application/gzip", buffer });
  await expect(await app.values.field("greeting")).toHaveValue("pasted");
  await expect(page.getByRole("region", { name: "Still to do" })).toContainText("mine.yaml");
  await app.values.addFile("mine.yaml", "greeting: lower\nmine: too\n");
  await expect(page.getByRole("region", { name: "Still to do" })).toBeHidden();
  await expect.poll(() => app.download("Rendered YAML")).toMatch(/greeting\W+pasted\W+mine\W+too/);

  expect(command).toBe(`chartroom demo --repo ${origin} --version 1.10.0`);
  await page.goto(await serve(command.split(" ").slice(1)));
  await expect(app.title).toHaveText("demo 1.10.0");

  await app.command("Open another chart…");
  await finder.enter(`https://pages.test/#chart=demo&repo=${origin}&version=1.9.0`);
  await expect(app.dialog).toContainText(new URL(origin).host);

  await page.goto(await serve([origin]));
  await expect(finder.box).toHaveValue(origin);
  await finder.box.press("Enter");
  await finder.row("demo").click();
  await expect(app.title).toHaveText("demo 1.10.0");
});

test("searches Artifact Hub through pages, empty replies and rate limits", async ({ app, page, hosts, mockHost }) => {
  const repository = { name: "acme", url: (await hosts.repository(DEMOS)).origin };
  const markup = '<img src=x onerror="alert(1)">';
  const packages = [
    ...Array.from({ length: 24 }, (_, at) => ({ name: `demo-${at}`, version: "1.0.0", repository })),
    { name: "demo-script", version: "1.0.0", repository: { name: "bad", url: "javascript:alert(1)" } },
    { name: "demo", version: "1.9.0", description: markup, stars: 7, repository },
  ];
  const quota = { isSpent: false };
  const hub = await hosts.server(hubMock(packages, quota));
  mockHost("artifacthub.io", hub.origin);
  const finder = new Finder(page);
  await finder.box.fill("password: hunter2");
  await expect(finder.alert).toContainText("This is not a name to search for");
  expect(hub.requests).toEqual([]);
  await finder.box.fill("nothing");
  await expect(page.getByText("Artifact Hub has no chart for “nothing”")).toBeVisible();

  await finder.box.fill("demo");
  await expect(finder.rows).toHaveCount(20);
  await expectAccessible(page);
  quota.isSpent = true;
  await app.button("More charts").click();
  await expect(finder.alert).toContainText("artifacthub.io has had too many requests");
  quota.isSpent = false;
  await app.button("Try again").click();
  await expect(finder.rows).toHaveCount(25);
  await expect(app.button("More charts")).toBeHidden();

  await finder.box.fill("helm install shop acme/demo --set greeting=found");
  await app.button("More charts").click();
  await finder.row(markup).click();
  await expect(app.title).toHaveText("demo 1.9.0");
  await expect(await app.values.field("greeting")).toHaveValue("found");
});

test("opens a folder on GitHub, and fetches its dependencies on request", async ({ app, page, hosts, mockHost }) => {
  const repository = await hosts.repository(DEMOS);
  const needs = (version: string) =>
    `dependencies:
- { name: demo, version: "${version}", repository: "${repository.origin}" }
- { name: common, version: 0.1.0, repository: "file://../common" }\n`;
  const tree = (version: string, lock: Files) => ({
    ...under("charts/shop", { ...chart("shop", version, needs("^1.0.0")), ...lock }),
    ...under("charts/common", chart("common", "0.1.0")),
  });
  const tags = Array.from({ length: 130 }, (_, at) => [`v0.${at}.0`, tree(`0.${at}.0`, {})]);
  const refs = { main: tree("3.0.0", {}), "release/2.x": tree("2.0.0", { "Chart.lock": needs("1.9.0") }) };
  const quota = { isSpent: true };
  const { api, raw } = gitHubMock({ ...refs, ...Object.fromEntries(tags) }, quota);
  mockHost("api.github.com", (await hosts.server(api)).origin);
  mockHost("raw.githubusercontent.com", (await hosts.server(raw)).origin);
  const finder = new Finder(page);

  await finder.enter("https://github.com/acme/charts");
  await expect(finder.alert).toContainText("Try again in 20 minutes");
  quota.isSpent = false;
  await app.button("Try again").click();
  await expect(finder.rows).toHaveText(["common /charts/common", "shop /charts/shop"]);
  await finder.enter("https://github.com/acme/charts/tree/main/docs");
  await expect(app.dialog).toContainText("acme/charts has no folder /docs");
  await app.button("Close").click();

  await finder.enter("https://github.com/acme/charts/tree/release/2.x/charts/shop");
  const offer = page.getByRole("region", { name: "Missing dependencies" });
  await expect(offer).toContainText(`demo 1.9.0, as lockedfrom 127.0.0.1:${repository.port}`);
  expect(repository.requests).toEqual([]);
  await app.button("Fetch dependencies").click();
  await expect(await app.output.manifest("ConfigMap demo")).toContainText("1.9.0");
  await expect(await app.output.manifest("ConfigMap common")).toContainText("0.1.0");

  await app.command("Change version…");
  await expect(finder.rows.first()).toHaveText(/^v0.129.0/);
  await finder.filter("versions").fill("v0.7.");
  await page.keyboard.press("Enter");
  await expect(app.title).toHaveText("shop 0.7.0");
  await app.button("Fetch dependencies").click();
  await expect(offer).toBeHidden();
  const folder = writeFolder(test.info().outputPath("clone"), tree("0.7.0", {}));
  const expected = await hosts.helm("template", `${folder}/charts/shop`, "--dependency-update");
  expect(await app.download("Rendered YAML")).toBe(expected.slice(expected.indexOf("---\n")));
});

test("shows a download's progress, and cancels it", async ({ app, page, hosts }) => {
  const endless = await hosts.server(
    openToPages((_, response) => {
      response.writeHead(200, { "Content-Length": 50_000_000 });
      const timer = setInterval(() => response.write(Buffer.alloc(50_000)), 50);
      response.on("close", () => clearInterval(timer));
    }),
  );
  await new Finder(page).enter(`${endless.origin}/slow.tgz`);
  await expect(page.getByText(/of 50.0 MB/)).toBeVisible();
  await app.button("Cancel").click();
  await expect.poll(() => endless.requests[0]!.socket.destroyed).toBe(true);
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expect(app.dialog).toBeHidden();
});
