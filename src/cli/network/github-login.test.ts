import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pageRemote } from "../../sources/page-fetch.ts";
import { folderWith } from "../testing.ts";
import { withGitHubLogin } from "./github-login.ts";

const FILE = "https://raw.githubusercontent.com/acme/charts/main/Chart.yaml";

/** Every repository is private. No request is made. */
function setUp(env) {
  const logins = [];
  const gitHub = async (_, { headers: { authorization } = {} }) => {
    logins.push(authorization);
    return new Response("", { status: !authorization ? 404 : authorization === "Bearer good" ? 200 : 401 });
  };
  const fetch = withGitHubLogin(gitHub, "Acme/charts", env);
  return { logins, statusOf: async (url) => (await fetch(url, {})).status };
}

test("signs only the reading of the repository that was named, once a stranger is turned away", async () => {
  const { logins, statusOf } = setUp({ GH_TOKEN: "good" });
  expect(await statusOf("https://api.github.com/repos/acme/charts/commits/HEAD")).toBe(200);
  expect(await statusOf(FILE)).toBe(200);
  expect(logins.splice(0)).toEqual([undefined, "Bearer good", "Bearer good"]);

  const others = [
    "https://api.github.com/repos/acme/charts/hooks",
    "https://api.github.com/repos/acme/charts/commits/%2e%2e/hooks",
    "https://api.github.com/user",
    "https://raw.githubusercontent.com/acme/charts-2/main/Chart.yaml",
    "http://raw.githubusercontent.com/acme/charts/main/Chart.yaml",
  ];
  for (const url of others) await statusOf(url);
  expect(logins).toEqual(others.map(() => undefined));
});

test("asks gh for a token, and does without one that is missing or has expired", async () => {
  const PATH = folderWith({ gh: '#!/bin/sh\n[ "$*" = "auth token --hostname github.com" ] && echo good\n' });
  chmodSync(join(PATH, "gh"), 0o755);
  expect(await setUp({ PATH }).statusOf(FILE)).toBe(200);
  expect(await setUp({ PATH, GITHUB_TOKEN: "old" }).statusOf(FILE)).toBe(404);
  expect(await setUp({ PATH: folderWith({}) }).statusOf(FILE)).toBe(404);
});

test("the page turns to the command when GitHub turns it away", async () => {
  const fetch = async (url) =>
    url.startsWith("/api/")
      ? new Response("", { headers: { "relayed-status": "200" } })
      : new Response("", { status: 404 });
  const statusOf = async (token) => (await pageRemote(fetch, token).fetchOpenHost(FILE, {})).status;
  expect([await statusOf("token"), await statusOf(undefined)]).toEqual([200, 404]);
});
