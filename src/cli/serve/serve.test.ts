import { createHash } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer, get } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { packChart } from "../../export/package.ts";
import { admissionIn } from "../../sources/served-protocol.ts";
import { openServed, saveServed, saveServedChart, servedChanges } from "../../sources/served.ts";
import { run } from "../run.ts";
import { CHART_YAML, folderWith, recordingHost } from "../testing.ts";

/** A chart, values files and an app, with the means to run the command on them. */
function setUp(files = {}) {
  const folder = folderWith({
    "app/index.html": "<title>app</title>",
    "chart/Chart.yaml": CHART_YAML,
    "chart/files/é\n.bin": Buffer.from([0, 10, 255]),
    "a.yaml": "a: 1\n",
    "b.yaml": "b: 1\n",
    ...files,
  });
  const at = (path) => join(folder, path);
  const hostWith = (more) => recordingHost({ appFolder: at("app"), env: { XDG_STATE_HOME: at("state") }, ...more });

  async function start(...args) {
    const stop = new AbortController();
    const openBrowser = vi.fn();
    const host = hostWith({ openBrowser, untilStopped: () => once(stop.signal, "abort") });
    const exited = run(["--no-open", "--port", "0", ...args], host);
    onTestFinished(() => (stop.abort(), exited));
    const url = await vi.waitFor(() => new URL(/http:\S+/.exec(host.stdout)[0]), { timeout: 20_000, interval: 5 });
    const pageFetch = (route, init) => fetch(new URL(route, url), init);
    const { token } = admissionIn(url.hash);
    const open = () => openServed(pageFetch, token);
    const save = (file, text, force) => saveServed(pageFetch, token, file, text, { force });
    return { url, token, openBrowser, pageFetch, open, save, exited, stop: () => (stop.abort(), exited) };
  }

  async function failure(...args) {
    const host = hostWith();
    expect(await run(["--no-open", "--port", "0", ...args], host)).toBe(1);
    return host.stderr;
  }

  return { at, start, failure, startOn: (name) => start(at("chart"), "-f", at(name)) };
}

describe("opening", () => {
  test("gives the page the chart and its layers", async () => {
    const { at, start } = setUp();
    const { source, layers } = await (await start(at("chart"), "-f", at("a.yaml"), "-f", at("b.yaml"))).open();
    expect(source.packaged).toBe(false);
    expect(source.files.get("files/é\n.bin")).toEqual(Uint8Array.of(0, 10, 255));
    expect(layers).toMatchObject([
      { name: at("a.yaml"), text: "a: 1\n" },
      { name: at("b.yaml"), text: "b: 1\n" },
    ]);
  });

  test("opens the browser at an address that works once, unless told not to", async () => {
    const { at, start } = setUp();
    expect((await start(at("chart"))).openBrowser).not.toHaveBeenCalled();

    const { url, token, openBrowser } = await start(at("chart"), "--no-open=false");
    const [address] = openBrowser.mock.lastCall;
    const visit = () => fetch(address, { redirect: "manual" });
    expect(address).not.toContain(token);
    expect(new URL((await visit()).headers.get("location"), address).href).toBe(url.href);
    expect((await visit()).status).toBe(401);
  });

  test("serves the app alone, under a content security policy", async () => {
    const { url } = await setUp().start();
    const response = await fetch(url);
    expect([url.hostname, await response.text()]).toEqual(["127.0.0.1", "<title>app</title>"]);
    expect(response.headers.get("content-security-policy")).toContain("script-src 'self';");
  });

  test("reports a mistake in the terminal", async () => {
    const { at, failure } = setUp({ "broken/Chart.yaml": "name: [" });
    expect(await failure(at("chart"), "-f", at("none.yaml"))).toMatch(/^Error: cannot read .*none.yaml: no such file/);
    expect(await failure(at("broken"))).toContain("Chart.yaml");
    expect(await failure(at("chart"), "-f", "-")).toContain("standard input");
    expect(await failure("-f", at("a.yaml"))).toContain("-f needs a chart");
    expect(await failure("--port", "http")).toContain("--port takes");
  });

  test("tells the page when the command has stopped", async () => {
    const { open, stop } = await setUp().startOn("a.yaml");
    expect(await stop()).toBe(0);
    await expect(open()).rejects.toThrow("has stopped");
  });
});

describe("guards", () => {
  const statusOf = async (url, path, headers) => {
    const [response] = await once(get({ host: url.hostname, port: url.port, path, headers }), "response");
    return response.resume().statusCode;
  };

  test("files need the token, the right host and the page's own origin", async () => {
    const { url, token } = await setUp().startOn("a.yaml");
    const authorization = `Bearer ${token}`;
    expect(await statusOf(url, "/api/chart", { authorization, origin: url.origin })).toBe(200);
    expect(await statusOf(url, "/api/chart", {})).toBe(401);
    expect(await statusOf(url, "/api/chart", { authorization: "Bearer wrong" })).toBe(401);
    expect(await statusOf(url, "/api/chart", { authorization, origin: "http://127.0.0.1:1" })).toBe(403);
    expect(await statusOf(url, "/api/chart", { authorization, origin: "null" })).toBe(403);
    expect(await statusOf(url, "/api/chart", { authorization, host: "localhost.example.com" })).toBe(403);
    expect(await statusOf(url, "/", { host: "example.com" })).toBe(403);
  });

  test.each(["/../a.yaml", "/%2e%2e/a.yaml", "/..%2fa.yaml", "/../app-private", "/%", "/%00"])(
    "%s reaches nothing outside the app",
    async (path) => {
      const { url } = await setUp({ "app-private": "secret" }).start();
      expect(await statusOf(url, path, {})).toBe(404);
    },
  );

  test("a page's token opens no other path, and its answers are not cached", async () => {
    const { at, startOn } = setUp();
    const { pageFetch, token, save } = await startOn("a.yaml");
    const headers = { authorization: `Bearer ${token}` };
    const body = JSON.stringify({ chart: at("chart"), values: [] });
    expect((await pageFetch("/api/handover", { method: "POST", headers, body })).status).toBe(404);
    expect((await pageFetch("/api/save", { method: "POST", headers, body: "null" })).status).toBe(400);
    expect((await pageFetch("/api/chart", { headers })).headers.get("cache-control")).toBe("no-store");
    await expect(save({ id: at("b.yaml"), version: "" }, "x", true)).rejects.toThrow(
      "not one that the command was given",
    );
  });
});

describe("saving", () => {
  test("replaces the target of a link, keeps its mode, and leaves no draft", async () => {
    const { at, startOn } = setUp({ "real/v.yaml": "v: 1\n" });
    fs.chmodSync(at("real/v.yaml"), 0o640);
    fs.symlinkSync("real/v.yaml", at("link.yaml"));
    const { open, save } = await startOn("link.yaml");
    const { file } = (await open()).layers[0];

    const { version } = await save(file, "v: 2\n");
    expect(await save({ ...file, version }, "v: 3\n")).toMatchObject({ saved: true });
    expect(fs.readFileSync(at("real/v.yaml"), "utf8")).toBe("v: 3\n");
    expect(fs.statSync(at("real/v.yaml")).mode & 0o777).toBe(0o640);
    expect(fs.lstatSync(at("link.yaml")).isSymbolicLink()).toBe(true);
    expect(fs.readdirSync(at("real"))).toEqual(["v.yaml"]);
  });

  test.each([
    ["UTF-8 with a mark", (text) => Buffer.from(`\ufeff${text}`)],
    ["UTF-16LE", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16BE", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ])("keeps %s", async (_, encode) => {
    const { at, startOn } = setUp({ "a.yaml": encode("a: é\r\n") });
    const { open, save } = await startOn("a.yaml");
    const { text, file } = (await open()).layers[0];
    expect(text).toBe("\ufeffa: é\r\n");
    await save(file, text.replace("é", "🙂"));
    expect(fs.readFileSync(at("a.yaml"))).toEqual(encode("a: 🙂\r\n"));
  });

  test.each([
    ["changed", (path) => fs.writeFileSync(path, "a: 9\n")],
    ["deleted", (path) => fs.rmSync(path)],
  ])("leaves a file that was %s on disk, unless forced", async (_, interfere) => {
    const { at, startOn } = setUp();
    const { open, save } = await startOn("a.yaml");
    const { file } = (await open()).layers[0];
    const onDisk = () => fs.existsSync(at("a.yaml")) && fs.readFileSync(at("a.yaml"), "utf8");
    interfere(at("a.yaml"));
    const theirs = onDisk();

    expect([await save(file, "a: 2\n"), onDisk()]).toEqual([{ saved: false }, theirs]);
    expect([(await save(file, "a: 2\n", true)).saved, onDisk()]).toEqual([true, "a: 2\n"]);
  });
});

describe("a second run", () => {
  test("hands over its chart, under a token that reaches only its own files", async () => {
    const { at, start, startOn } = setUp();
    const first = await startOn("a.yaml");
    const second = await start(at("chart"), "-f", at("b.yaml"), "--port", first.url.port);
    expect([await second.exited, second.url.origin]).toEqual([0, first.url.origin]);

    const [a, b] = [(await first.open()).layers[0], (await second.open()).layers[0]];
    expect([a.text, b.text]).toEqual(["a: 1\n", "b: 1\n"]);
    await expect(second.save(a.file, "x")).rejects.toThrow("not one that the command was given");

    const keyFile = at(`state/chartroom/port-${first.url.port}.json`);
    expect(fs.statSync(keyFile).mode & 0o777).toBe(0o600);
    await first.stop();
    expect(fs.existsSync(keyFile)).toBe(false);
  });

  test("hands over a link, and contacts none of its hosts", async () => {
    const { start } = setUp();
    const first = await start();
    const link = "https://pages.test/app/#chart=oci://registry.test/é\u001b&version=^1";
    const { url, openBrowser } = await start(link, "--port", first.url.port, "--no-open=false");
    const rest = "chart=oci://registry.test/%C3%A9%1B&version=^1";
    expect(admissionIn(url.hash)).toMatchObject({ hasChart: false, rest });
    expect((await fetch(openBrowser.mock.lastCall[0], { redirect: "manual" })).headers.get("location")).toBe(
      `/${url.hash}`,
    );
  });

  test("sends nothing to another program on the port", async () => {
    const onRequest = vi.fn();
    const other = createServer(onRequest).listen(0, "127.0.0.1");
    onTestFinished(() => void other.close());
    await once(other, "listening");
    const { at, failure } = setUp();
    expect(await failure(at("chart"), "--port", `${other.address().port}`)).toMatch(/is taken.*--port/);
    expect(onRequest).not.toHaveBeenCalled();
  });
});

const versionOf = (content) => createHash("sha256").update(content).digest("hex");

describe("following the disk", () => {
  /** Begins to wait for what differs from the files as they are now. */
  async function waiting({ open, pageFetch, token }) {
    const { source, layers } = await open();
    const files = Array.from(source.files, ([path, bytes]) => [path, versionOf(bytes)]);
    const view = { files, layers: layers.map(({ file }) => [file.id, file.version]), fault: null };
    const changes = servedChanges(pageFetch, token, view, new AbortController().signal);
    await new Promise((resume) => setTimeout(resume, 100));
    return { changes };
  }

  test("gives only what changed, a burst at once, and nothing that .helmignore hides", async () => {
    const { at, startOn } = setUp({ "chart/.helmignore": "*.swp\n", "chart/old.txt": "old" });
    const { changes } = await waiting(await startOn("a.yaml"));
    fs.writeFileSync(at("chart/x.swp"), "hidden");
    fs.renameSync(at("chart/old.txt"), at("chart/new.txt"));
    fs.writeFileSync(at("draft"), "a: 2\n");
    fs.renameSync(at("draft"), at("a.yaml"));
    expect(await changes).toMatchObject({
      files: [
        ["new.txt", btoa("old")],
        ["old.txt", null],
      ],
      layers: [{ text: "a: 2\n" }],
      fault: null,
    });
  });

  test("says why the chart cannot be read", async () => {
    const { at, startOn } = setUp();
    const { changes } = await waiting(await startOn("a.yaml"));
    fs.rmSync(at("chart/Chart.yaml"));
    expect(await changes).toMatchObject({ files: [], fault: expect.stringContaining("has no Chart.yaml") });
  });
});

describe("saving the chart", () => {
  const write = (path, before, after) => ({ path, version: before && versionOf(before), base64: after && btoa(after) });

  async function saving(files) {
    const { at, start } = setUp(files);
    const { pageFetch, token } = await start(at("chart"));
    return { at, pageFetch, save: (...writes) => saveServedChart(pageFetch, token, writes) };
  }

  test("writes, creates and deletes", async () => {
    const { at, save } = await saving({ "chart/a": "1", "chart/old/b": "2" });
    expect(await save(write("a", "1", "3"), write("old/b", "2", null), write("new/b", null, "2"))).toEqual([]);
    expect(["a", "new/b"].map((path) => fs.readFileSync(at(`chart/${path}`), "utf8"))).toEqual(["3", "2"]);
    expect(fs.existsSync(at("chart/old"))).toBe(false);
  });

  test("keeps a file whose new name leads to its old one, as where names ignore case", async () => {
    const { at, save } = await saving({ "chart/a": "1", "chart/b": "2" });
    for (const name of ["a", "b"]) fs.symlinkSync(name, at(`chart/to-${name}`));
    const renames = [write("a", "1", null), write("to-a", null, "1"), write("b", "2", null), write("to-b", null, "3")];
    expect(await save(...renames)).toEqual([]);
    expect(["to-a", "to-b"].map((path) => fs.readFileSync(at(`chart/${path}`), "utf8"))).toEqual(["1", "3"]);
    expect(fs.existsSync(at("chart/a"))).toBe(false);
  });

  test("writes nothing if any file is newer", async () => {
    const { at, save } = await saving({ "chart/a": "1", "chart/b": "newer", "chart/c": "theirs" });
    expect(await save(write("a", "1", "2"), write("b", "1", null), write("c", null, "mine"))).toEqual(["b", "c"]);
    expect(fs.readFileSync(at("chart/a"), "utf8")).toBe("1");
  });

  test("stays inside the chart's folder, and needs the token", async () => {
    const { at, save, pageFetch } = await saving();
    fs.symlinkSync(at("app"), at("chart/out"));
    fs.symlinkSync(at("a.yaml"), at("chart/link"));
    for (const path of ["../new", "/new", "a/../../new", ".git/config", "a\\b", ""])
      await expect(save(write(path, null, "x"))).rejects.toThrow("is not a path");
    await expect(save(write("out/new", null, "x"))).rejects.toThrow("leads out of the chart");
    await expect(save(write("link", "a: 1\n", "x"))).rejects.toThrow("leads out of the chart");
    await expect(saveServedChart(pageFetch, "wrong", [write("new", null, "x")])).rejects.toThrow("cannot reach");
    expect(fs.readdirSync(at("app"))).toEqual(["index.html"]);
    expect(fs.readFileSync(at("a.yaml"), "utf8")).toBe("a: 1\n");
  });

  test("does not write to an archive", async () => {
    const files = new Map([["Chart.yaml", Buffer.from(CHART_YAML)]]);
    const { at, start } = setUp({ "demo.tgz": await packChart({ files, packaged: true }, "demo") });
    const { pageFetch, token, open } = await start(at("demo.tgz"));
    expect((await open()).isWritable).toBe(false);
    await expect(saveServedChart(pageFetch, token, [write("a", null, "x")])).rejects.toThrow("Only a chart's folder");
  });
});
