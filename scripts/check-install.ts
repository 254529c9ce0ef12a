// Installs the package outside the checkout, from its tarball and from Git, and uses it: npm run check:install
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { type Browser, chromium, expect, type Page } from "@playwright/test";
import sirv from "sirv";
import { version } from "../package.json";
import { chromiumPath } from "./chromium.ts";
import { serveOnLoopback } from "./loopback.ts";

const ROOT = join(import.meta.dirname, "..");
const INSTALL = ["install", "--no-audit", "--no-fund", "--prefer-offline"];
const MOST_TARBALL_BYTES = 4_000_000;

/** Its template needs code that the engine loads on demand. */
const USE_OF_LIBRARY = `import { Renderer, type RenderResult } from "chartroom";

const files = {
  "Chart.yaml": "apiVersion: v2\\nname: demo\\nversion: 0.1.0\\n",
  "templates/is.yaml": 'is: {{ .Values.word }} {{ bcrypt "x" | len }}\\n',
};
const renderer = new Renderer(new Map(Object.entries(files).map(([path, text]) => [path, new TextEncoder().encode(text)])));
const result: RenderResult = await renderer.render({ values: ["word: installed"] });
// @ts-expect-error The types are real ones.
void (() => renderer.render({ helmVersion: 2 }));
console.log(result.manifest);
`;
const RENDERED = /^is: installed 60$/m;

/** As in a user's shell, where npm has set nothing. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_)|INIT_CWD)/.test(name)),
);

const run = (cwd: string, command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

const tool = (name: string): string => join(ROOT, "node_modules/.bin", name);

async function inPage(browser: Browser, address: string, job: (page: Page) => Promise<void>): Promise<void> {
  const page = await browser.newPage({ serviceWorkers: "block" });
  const faults: string[] = [];
  page.on("pageerror", ({ message }) => faults.push(message));
  page.on("request", (request) => new URL(request.url()).hostname === "127.0.0.1" || faults.push(request.url()));
  await Promise.all([job(page), page.goto(address)]);
  await page.close();
  assert.deepEqual(faults, []);
}

async function checkCommand(browser: Browser, project: string): Promise<void> {
  const command = join(project, "node_modules/.bin/chartroom");
  cpSync(join(ROOT, "public/examples/web-service"), join(project, "web"), { recursive: true });
  assert.equal(run(project, command, "--version"), `chartroom ${version}\n`);
  assert.match(run(project, command, "template", "web", "--set", "replicaCount=7"), /^ {2}replicas: 7$/m);
  const bytecode = readdirSync(join(project, "node_modules/chartroom/dist/node")).filter((name) =>
    name.endsWith(".v8"),
  );
  assert.notDeepEqual(bytecode, [], "The first run saves its bytecode.");

  const server = spawn(command, ["web", "--port", "0", "--no-open"], {
    cwd: project,
    env: { ...env, XDG_STATE_HOME: project },
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const [line] = (await once(createInterface(server.stdout), "line")) as [string];
    const address = /http:\S+/.exec(line)![0];
    await inPage(browser, address, (page) =>
      expect(page.getByText("Deployment").first()).toBeVisible({ timeout: 60_000 }),
    );
    assert.match(await (await fetch(new URL("notices.txt", address))).text(), /^monaco-editor .*\(MIT\)$/m);
  } finally {
    server.kill();
  }
}

async function checkLibrary(browser: Browser, project: string): Promise<void> {
  writeFileSync(join(project, "use.ts"), USE_OF_LIBRARY);
  run(project, tool("tsc"), "use.ts", "--strict", "--module", "nodenext", "--target", "es2022");
  assert.match(run(project, process.execPath, "use.js"), RENDERED);

  writeFileSync(join(project, "index.html"), '<script type="module" src="./use.ts"></script>');
  run(project, tool("vite"), "build");
  const host = await serveOnLoopback(sirv(join(project, "dist")));
  await inPage(browser, host.origin, async (page) => {
    await page.waitForEvent("console", (message) => RENDERED.test(message.text()));
  }).finally(() => host.close());
}

const scratch = mkdtempSync(join(tmpdir(), "chartroom-install-"));
const browser = await chromium.launch({ executablePath: chromiumPath() });
try {
  const tarball = join(scratch, run(ROOT, "npm", "pack", "--silent", "--pack-destination", scratch).trim());
  assert.ok(statSync(tarball).size < MOST_TARBALL_BYTES, `${tarball} has grown to ${statSync(tarball).size} bytes.`);
  const commit = `git+${pathToFileURL(ROOT).href}#${run(ROOT, "git", "rev-parse", "HEAD").trim()}`;

  for (const [name, source] of Object.entries({ tarball, commit })) {
    const project = join(scratch, name);
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), '{ "type": "module", "private": true }');
    run(project, "npm", ...INSTALL, source);
    await checkCommand(browser, project);
    await checkLibrary(browser, project);
    console.log(`From the ${name}: the command, the page and the library work.`);
  }

  run(scratch, "npm", ...INSTALL, "--global", "--prefix", scratch, commit);
  assert.equal(run(scratch, join(scratch, "bin/chartroom"), "--version"), `chartroom ${version}\n`);
  console.log("From the commit, with --global: the command works.");
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true });
}
