// Every name and address here exists only in a PretendNetwork, which can lead nowhere but to the test's own servers.
import { once } from "node:events";
import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { createServer as createPlainServer, get } from "node:http";
import { createServer } from "node:https";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "../../core/budget.ts";
import { Renderer } from "../../engine/renderer.ts";
import { download } from "../../sources/download.ts";
import { pageRemote } from "../../sources/page-fetch.ts";
import { admissionIn } from "../../sources/served-protocol.ts";
import { SYSTEM_NETWORK } from "../network/network.ts";
import { run } from "../run.ts";
import { CHART_YAML, folderWith, PretendNetwork, recordingHost } from "../testing.ts";

const [PUBLIC, OTHER_PUBLIC, PRIVATE] = ["11.0.0.1", "11.0.0.2", "10.0.0.1"];
const LOGIN = `Basic ${btoa("me:secret")}`;

const says = (text) => (_, response) => response.end(text);
const redirectsTo = (location) => (_, response) => response.writeHead(302, { location }).end();
const loginsSeenBy = ({ requests }) => requests.map(({ headers }) => headers.authorization);

async function setUp({ args = [], files = {}, variables = {} } = {}) {
  const HOME = folderWith({ "app/index.html": "", ...files });
  const network = new PretendNetwork();
  const env = { HOME, XDG_STATE_HOME: HOME, XDG_CONFIG_HOME: HOME, PATH: HOME, ...variables };
  async function start(...more) {
    const stop = new AbortController();
    const host = recordingHost({
      appFolder: join(HOME, "app"),
      env,
      network,
      untilStopped: () => once(stop.signal, "abort"),
    });
    const exited = run(["--no-open", "--port", "0", ...more], host);
    onTestFinished(() => (stop.abort(), exited));
    const page = await vi.waitFor(() => new URL(/http:\S+/.exec(host.stdout)[0]), { timeout: 20_000, interval: 5 });
    const { token } = admissionIn(page.hash);
    const ask = (route, init) =>
      route.startsWith("/api/") ? fetch(new URL(route, page), init) : Promise.reject(new Error());
    const remote = pageRemote(ask, token);
    const read = async (url, signal) => Buffer.from((await download({ ...remote, signal }, url)).bytes).toString();
    return { page, token, ask, read };
  }
  return { HOME, network, start, ...(await start(...args)) };
}

describe("who may ask", () => {
  test("only a GET with the token, at the right host and from the page's own origin", async () => {
    const { network, page, token } = await setUp();
    const server = await network.serve("charts.test", PUBLIC, says("index"));
    const statusOf = async (headers, method = "GET") => {
      const [response] = await once(
        get(new URL("/api/relay?url=http://charts.test/", page), { headers, method }),
        "response",
      );
      return response.resume().statusCode;
    };
    const authorization = `Bearer ${token}`;
    expect(await statusOf({})).toBe(401);
    expect(await statusOf({ authorization: "Bearer wrong" })).toBe(401);
    expect(await statusOf({ authorization, origin: "http://127.0.0.1:1" })).toBe(403);
    expect(await statusOf({ authorization, host: "rebound.test" })).toBe(403);
    expect(await statusOf({ authorization }, "POST")).toBe(404);
    expect(server.requests).toEqual([]);
    expect(await statusOf({ authorization, origin: page.origin })).toBe(200);
  });

  test("passes on neither the page's headers nor the host's", async () => {
    const { network, ask, token } = await setUp();
    const headers = { "content-type": "text/html", "set-cookie": "a=1", "x-secret": "1", link: "</2>" };
    const server = await network.serve("charts.test", PUBLIC, (_, response) =>
      response.writeHead(200, headers).end("<b>"),
    );
    const response = await ask("/api/relay?url=http://charts.test/", {
      headers: { authorization: `Bearer ${token}`, cookie: "b=2" },
    });
    expect(Object.keys(server.requests[0].headers).sort()).toEqual([
      "accept",
      "accept-encoding",
      "connection",
      "host",
      "user-agent",
    ]);
    const shown = ["content-type", "set-cookie", "x-secret", "relayed-link"].map((name) => response.headers.get(name));
    expect(shown).toEqual(["application/octet-stream", null, null, "</2>"]);
  });
});

describe("where it goes", () => {
  test("to no private address, however it is spelled or reached", async () => {
    const { network, read } = await setUp();
    const inside = await network.serve("inside.test", PRIVATE, says("private"));
    await network.serve("hop.test", PUBLIC, (request, response) =>
      redirectsTo(request.url.slice(1))(request, response),
    );
    network.names.set("mixed.test", [PUBLIC, PRIVATE]).set("link-local.test", ["169.254.7.7"]);
    const hosts = [
      "inside.test",
      "mixed.test",
      "link-local.test",
      PRIVATE,
      "167772161",
      "0xa.1",
      "[::ffff:a00:1]",
      "[fe80::7]",
    ];
    for (const host of hosts) {
      await expect(read(`http://${host}/`), host).rejects.toThrow("is a private address");
      await expect(read(`http://hop.test/http://${host}/`), host).rejects.toThrow("is a private address");
    }
    expect(inside.requests).toEqual([]);
    expect(new Set(network.connections)).toEqual(new Set([`${PUBLIC}:80`]));
  });

  test("to the address that it checked, when a name changes its answer", async () => {
    const { network, read } = await setUp();
    await network.serve("inside.test", PRIVATE, says("private"));
    await network.serve("rebind.test", PUBLIC, (_, response) =>
      response.setHeader("connection", "close").end("public"),
    );
    vi.spyOn(network, "resolve").mockResolvedValueOnce([PUBLIC]).mockResolvedValue([PRIVATE]);
    expect(await read("http://rebind.test/")).toBe("public");
    await expect(read("http://rebind.test/")).rejects.toThrow("is a private address");
  });

  test("to a private host that its own run named, at that port", async () => {
    const { network, read, page, start } = await setUp({ args: ["http://inside.test/charts"] });
    await network.serve("inside.test", PRIVATE, says("named"));
    await network.serve("inside.test", PRIVATE, says("other port"), 81);
    expect(await read("http://inside.test/")).toBe("named");
    await expect(read("http://inside.test:81/")).rejects.toThrow("--allow-host inside.test:81");

    const second = await start("--port", page.port, "--allow-host", "inside.test:81");
    expect(await second.read("http://inside.test:81/")).toBe("other port");
    await expect(second.read("http://inside.test/")).rejects.toThrow("is a private address");
  });

  test("only to http(s) URLs with no user in them", async () => {
    const { network, read } = await setUp();
    await network.serve("hop.test", PUBLIC, redirectsTo("file:///nothing"));
    for (const url of ["file:///nothing", "ftp://a.test/", "http://me:secret@hop.test/", "http://hop.test/", "/path"]) {
      await expect(read(url), url).rejects.toThrow(/^(?!.*secret).* is not an http\(s\) URL/);
    }
    await expect(read("http://nowhere.test/")).rejects.toThrow(
      "Could not reach nowhere.test: its name does not resolve",
    );
  });
});

describe("how much", () => {
  test("ten redirects", async () => {
    const { network, read } = await setUp();
    const server = await network.serve("loop.test", PUBLIC, redirectsTo("/again"));
    await expect(read("http://loop.test/")).rejects.toThrow("redirects more than 10 times");
    expect(server.requests).toHaveLength(11);
  });

  test("100 MiB, stated or unpacked", async () => {
    const { network, read, ask, token } = await setUp();
    const member = gzipSync(Buffer.alloc(2 ** 24));
    await network.serve("big.test", PUBLIC, ({ url }, response) => {
      if (url === "/stated")
        return response.writeHead(200, { "content-length": LIMITS.archiveBytes + 1 }).flushHeaders();
      response.setHeader("content-encoding", "gzip").end(Buffer.concat(Array(60).fill(member)));
    });
    await expect(read("http://big.test/stated")).rejects.toThrow("exceeds the limit of 100 MiB");
    const { body } = await ask("/api/relay?url=http://big.test/index.yaml", {
      headers: { authorization: `Bearer ${token}` },
    });
    let size = 0;
    await expect(body.pipeTo(new WritableStream({ write: (chunk) => void (size += chunk.length) }))).rejects.toThrow(
      "terminated",
    );
    expect(size / LIMITS.archiveBytes).toBeCloseTo(1, 1);
  });

  test("nothing once the page has left, and a download that breaks off is an error", async () => {
    const { network, read } = await setUp();
    const server = await network.serve("slow.test", PUBLIC, (_, response) => response.write("start"));
    const leave = new AbortController();
    const [left, broken] = [read("http://slow.test/left", leave.signal), read("http://slow.test/broken")];
    await vi.waitFor(() => expect(server.requests).toHaveLength(2));
    const socketOf = (path) => server.requests.find(({ url }) => url === path).socket;
    leave.abort();
    await expect(left).rejects.toThrow("aborted");
    await vi.waitFor(() => expect(socketOf("/left").destroyed).toBe(true));
    socketOf("/broken").destroy();
    await expect(broken).rejects.toThrow("broke off");
  });
});

describe("a repository's password", () => {
  const files = {
    "helm/repositories.yaml": `repositories:
- { name: a, url: "http://charts.test/team", username: me, password: secret, pass_credentials_all: true }
- { name: b, url: "http://charts.test/team/inner/", username: you, password: "0123" }`,
  };

  test("goes to its own origin, and not where that redirects", async () => {
    const { network, read } = await setUp({ files });
    const own = await network.serve("charts.test", PUBLIC, ({ url, headers }, response) => {
      const moves = {
        "/team/moved.tgz": "/team/here",
        "/team/away.tgz": "http://cdn.test/a.tgz",
        "/team/port.tgz": "http://charts.test:81/a.tgz",
      };
      const location = moves[url];
      response
        .writeHead(!headers.authorization && url !== "/open.tgz" ? 401 : location ? 302 : 200, location && { location })
        .end();
    });
    const others = [
      await network.serve("cdn.test", OTHER_PUBLIC, says("")),
      await network.serve("charts.test", PUBLIC, says(""), 81),
    ];
    for (const path of ["team/moved", "team/away", "team/port", "team/inner/a", "open", "beside"])
      await read(`http://charts.test/${path}.tgz`);
    const inner = `Basic ${btoa("you:0123")}`;
    expect(loginsSeenBy(own)).toEqual([LOGIN, LOGIN, LOGIN, LOGIN, inner, undefined, undefined, LOGIN]);
    expect(others.flatMap(loginsSeenBy)).toEqual([undefined, undefined]);
    await expect(read("http://charts.test/team/api-key?a.tgz")).rejects.toThrow("was denied");
  });

  test("does not come back in the body of a refusal, or in the message for a broken file", async () => {
    const { network, ask, token } = await setUp({ files });
    await network.serve("charts.test", PUBLIC, ({ headers }, response) =>
      response.writeHead(403).end(headers.authorization),
    );
    const response = await ask("/api/relay?url=http://charts.test/team/a.tgz", {
      headers: { authorization: `Bearer ${token}` },
    });
    expect([response.headers.get("relayed-status"), await response.text()]).toEqual(["403", ""]);

    const broken = await setUp({ files: { "helm/repositories.yaml": "password: *secret\n" } });
    await expect(broken.read("http://charts.test/index.yaml")).rejects.toThrow(/^line 1 of \S+ is not valid$/);
  });
});

describe("a registry's login", () => {
  const auths = JSON.stringify({
    auths: { localhost: { auth: btoa("me:secret") }, "registry.test": { auth: btoa("me:secret") } },
  });
  const helmLogin = { "helm/registry/config.json": auths };

  /** Its token is only good if it was asked for with the login. */
  const tokenService = ({ headers }, response) =>
    headers.authorization === LOGIN ? response.end('{"token":"granted"}') : response.writeHead(401).end();
  const registry = (realm) => (request, response) => {
    if (request.url.startsWith("/token")) return tokenService(request, response);
    if (request.headers.authorization === "Bearer granted")
      return redirectsTo("http://storage.test/")(request, response);
    response
      .writeHead(401, { "www-authenticate": `Bearer realm="${realm}",service="test",scope="repository:all:push"` })
      .end();
  };

  async function withRegistry(files, name = "localhost", realm = `http://${name}/token`) {
    const given = await setUp({ files, args: ["--allow-host", "localhost"] });
    const own = await given.network.serve(name, PUBLIC, registry(realm));
    const other = await given.network.serve("storage.test", OTHER_PUBLIC, (request, response) =>
      request.url === "/" ? response.end("blob") : tokenService(request, response),
    );
    return { ...given, own, other, readBlob: () => given.read(`http://${name}/v2/team/demo/blobs/sha256:0`) };
  }

  test.each([
    ["Helm's file", helmLogin],
    [
      "Docker's file",
      {
        ".docker/config.json": JSON.stringify(
          { auths: { "https://localhost/v1/": { username: "me", password: "secret" } } },
          null,
          "\t",
        ),
      },
    ],
  ])("from %s buys a token to read, which neither the storage nor the page sees", async (_, files) => {
    const { own, other, read, readBlob } = await withRegistry(files);
    expect([await readBlob(), await readBlob()]).toEqual(["blob", "blob"]);
    expect(loginsSeenBy(own)).toEqual([undefined, LOGIN, "Bearer granted", "Bearer granted"]);
    expect(decodeURIComponent(own.requests[1].url)).toBe("/token?service=test&scope=repository:team/demo:pull");
    expect(loginsSeenBy(other)).toEqual([undefined, undefined]);
    await expect(read("http://localhost/token")).rejects.toThrow("was denied");
  });

  test("may come from a credential helper", async () => {
    const { HOME, readBlob } = await withRegistry({
      ".docker/config.json": '{"credHelpers": {"localhost": "test"}}',
      "docker-credential-test": `#!/bin/sh\nread host\n[ "$1 $host" = "get localhost" ] && echo '{"Username":"me","Secret":"secret"}'`,
    });
    chmodSync(join(HOME, "docker-credential-test"), 0o700);
    expect(await readBlob()).toBe("blob");
  });

  test("does not go to a realm on another host", async () => {
    const { other, readBlob } = await withRegistry(helmLogin, "localhost", "http://storage.test/token");
    await expect(readBlob()).rejects.toThrow("wants your credentials sent to another host, storage.test");
    expect(loginsSeenBy(other)).toEqual([undefined]);
  });

  test("does not go unencrypted to another machine", async () => {
    const { own, readBlob } = await withRegistry(helmLogin, "registry.test");
    await expect(readBlob()).rejects.toThrow("was denied");
    expect(loginsSeenBy(own)).toEqual([undefined, undefined]);
  });

  test("a realm is held to the rule on private addresses", async () => {
    const { network, readBlob } = await withRegistry({}, "registry.test", "http://inside.test/token");
    const inside = await network.serve("inside.test", PRIVATE, says("{}"));
    await expect(readBlob()).rejects.toThrow("is a private address");
    expect(inside.requests).toEqual([]);
  });
});

/** Speaks TLS for charts.test, and answers with the name that it was asked under. */
async function secureServer() {
  const template =
    'v: {{ genSelfSignedCertWithKey "charts.test" nil (list "charts.test") 1 (genPrivateKey "ecdsa") | toJson }}';
  const chart = new Map([
    ["Chart.yaml", Buffer.from(CHART_YAML)],
    ["templates/a.yaml", Buffer.from(template)],
  ]);
  const { Cert: cert, Key: key } = JSON.parse(/^v: (.*)/m.exec((await new Renderer(chart).render({})).manifest)[1]);
  const server = createServer({ cert, key }, ({ headers }, response) => response.end(headers.host)).listen(
    0,
    "127.0.0.1",
  );
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  return { cert, server };
}

test("over TLS, checks the certificate against the name and the repository's own authority", async () => {
  const { cert, server } = await secureServer();
  const { HOME, network, read } = await setUp({ files: { "ca.pem": cert } });
  network.names.set("charts.test", [PUBLIC]).set("other.test", [PUBLIC]);
  vi.spyOn(network, "connect").mockImplementation(() => SYSTEM_NETWORK.connect(["127.0.0.1"], server.address().port));
  await expect(read("https://charts.test/")).rejects.toThrow(/self.signed certificate/);

  const repositories = ["charts", "other"].map((name) => ({
    name,
    url: `https://${name}.test`,
    caFile: join(HOME, "ca.pem"),
  }));
  mkdirSync(join(HOME, "helm"));
  writeFileSync(join(HOME, "helm/repositories.yaml"), JSON.stringify({ repositories }));
  expect(await read("https://charts.test/")).toBe("charts.test");
  await expect(read("https://other.test/")).rejects.toThrow("does not match certificate");
});

test("goes through the user's proxy, which alone may know a name, and still to no private host", async () => {
  const { cert, server } = await secureServer();
  const asked = [];
  const proxy = createPlainServer(({ url, headers }, response) =>
    response.end(`${url} ${headers["proxy-authorization"]}`),
  )
    .on("connect", ({ url, headers }, socket) => {
      asked.push([url, headers["proxy-authorization"]]);
      if (url !== "charts.test:443") return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      server.emit("connection", socket);
    })
    .listen(0, "127.0.0.1");
  onTestFinished(() => void proxy.close().closeAllConnections());
  await once(proxy, "listening");
  const address = "http://me:s%65cret@proxy.test:3128";
  const caFile = join(folderWith({ "ca.pem": cert }), "ca.pem");
  const { network, read } = await setUp({
    files: { "helm/repositories.yaml": JSON.stringify({ repositories: [{ url: "https://charts.test", caFile }] }) },
    variables: { HTTPS_PROXY: address, HTTP_PROXY: address },
  });
  network.names.set("proxy.test", [PRIVATE]).set("inside.test", [PRIVATE]);
  const connect = vi.spyOn(network, "connect");
  connect.mockImplementation(() => SYSTEM_NETWORK.connect(["127.0.0.1"], proxy.address().port));

  expect(await read("https://charts.test/")).toBe("charts.test");
  expect(await read("http://charts.test/a?b")).toBe(`http://charts.test/a?b ${LOGIN}`);
  await expect(read("https://other.test/")).rejects.toThrow("proxy.test:3128 would not reach other.test (HTTP 403)");
  for (const host of ["inside.test", "intranet", PRIVATE])
    await expect(read(`https://${host}/`), host).rejects.toThrow("is a private address");
  expect(asked).toEqual(["charts.test:443", "other.test:443"].map((endpoint) => [endpoint, LOGIN]));
  expect(new Set(connect.mock.calls.map(String))).toEqual(new Set([`${PRIVATE},3128`]));
});
