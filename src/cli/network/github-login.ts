import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Fetch } from "../../sources/download.ts";
import { mayNeedLogin } from "../../sources/github.ts";
import { GITHUB_API, GITHUB_FILES } from "../../sources/reference.ts";
import type { Host } from "../host.ts";

const GH_MS = 30_000;
/** What reading a chart asks for. The same token could show the repository's keys, hooks and variables. */
const READ_ROUTES = ["commits/", "git/trees/", "git/matching-refs/", "tags"];

async function tokenIn(env: Host["env"]): Promise<string | undefined> {
  const askGh = () => promisify(execFile)("gh", ["auth", "token", "--hostname", "github.com"], { env, timeout: GH_MS });
  const token = env.GH_TOKEN || env.GITHUB_TOKEN || (await askGh().catch(() => undefined))?.stdout;
  return token?.trim();
}

/** Signs the reading of one repository, once GitHub has turned a stranger away. */
export function withGitHubLogin(fetch: Fetch, repository: string, env: Host["env"]): Fetch {
  const places = [
    `${GITHUB_FILES}/${repository}/`,
    ...READ_ROUTES.map((route) => `${GITHUB_API}/repos/${repository}/${route}`),
  ];
  let accepted: string | undefined;
  return async (url, options) => {
    const href = URL.parse(url)?.href.toLowerCase() ?? "";
    if (!places.some((place) => href.startsWith(place.toLowerCase()))) return fetch(url, options);
    const signed = (token: string) =>
      fetch(url, { ...options, headers: { ...options.headers, authorization: `Bearer ${token}` } });
    if (accepted) return signed(accepted);

    const anonymous = await fetch(url, options);
    const token = mayNeedLogin(url, anonymous) && (await tokenIn(env));
    const answer = token && (await signed(token));
    // An expired token must not hide what a stranger is told.
    if (!answer || answer.status === 401) return anonymous;
    if (answer.status === 200) accepted = token;
    return answer;
  };
}
