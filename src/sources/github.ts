// A chart's folder on GitHub. Two requests to the API list it, and the files come from the host that has no such quota.
import * as v from "valibot";
import { LIMITS } from "../core/budget.ts";
import { chartFromFolder, type ChartSource } from "./chart-source.ts";
import { digestOf } from "./digest.ts";
import { type Answer, download, downloadPages, jsonIn, type Remote } from "./download.ts";
import { SourceFailure, unlessMissing } from "./failure.ts";
import { joinPaths } from "./paths.ts";
import { type ChartAddress, GITHUB_API, GITHUB_FILES, labelOf } from "./reference.ts";
import { type ChartVersion, newestFirst } from "./versions.ts";

export type GitHubAddress = Extract<ChartAddress, { kind: "github" }>;

/** A folder at a commit. */
export type GitHubFolder = GitHubAddress & { version: string };

const COMMIT = /^[0-9a-f]{40}$/;
const LINK_MODE = "120000";
const PARALLEL_DOWNLOADS = 12;
/** Each request counts against an hourly quota of 60. */
const MOST_TAG_PAGES = 5;
const MOST_SLASHES_IN_BRANCH = 3;

const entrySchema = v.object({
  path: v.string(),
  mode: v.string(),
  type: v.string(),
  sha: v.string(),
  size: v.optional(v.number(), 0),
});
const treeSchema = v.object({ tree: v.array(entrySchema), truncated: v.boolean() });

export type GitHubFile = v.InferOutput<typeof entrySchema>;

/** To a stranger, GitHub answers for a private repository as for none. It also allows strangers fewer requests. */
export const mayNeedLogin = (url: string, { status }: Answer): boolean =>
  [403, 404, 429].includes(status) && [GITHUB_API, GITHUB_FILES].some((origin) => url.startsWith(`${origin}/`));

const escaped = (path: string): string => path.split("/").map(encodeURIComponent).join("/");

export const rawFileUrl = ({ repository, version = "HEAD" }: GitHubAddress, path: string): string =>
  `${GITHUB_FILES}/${repository}/${escaped(version)}/${escaped(path)}`;

/** A URL does not say where a branch such as `release/2.x` ends and the folder starts, so each split is tried. */
export async function folderAtCommit(remote: Remote, address: GitHubAddress): Promise<GitHubFolder> {
  const { repository, version = "HEAD" } = address;
  if (COMMIT.test(version)) return { ...address, version };
  const segments = address.path.split("/").filter(Boolean);
  const most = version === "HEAD" ? 0 : Math.min(segments.length, MOST_SLASHES_IN_BRANCH);
  for (let taken = 0; taken <= most; taken++) {
    const name = [version, ...segments.slice(0, taken)].join("/");
    const url = `${GITHUB_API}/repos/${repository}/commits/${encodeURIComponent(name)}`;
    const found = await unlessMissing(
      download(remote, url, { accept: "application/vnd.github.sha", isOpenHost: true }),
    );
    const commit = found && new TextDecoder().decode(found.bytes).trim();
    if (commit && COMMIT.test(commit)) return { ...address, path: segments.slice(taken).join("/"), version: commit };
  }
  const what = version === "HEAD" ? "" : ` with a branch, tag or commit "${version}"`;
  throw new SourceFailure(
    `GitHub has no public repository ${repository}${what}. If it is private, sign in with \`gh auth login\` or set ` +
      "GH_TOKEN, and give its address to the chartroom command.",
    { reason: "missing" },
  );
}

export async function listFolder(remote: Remote, { repository, path, version }: GitHubFolder): Promise<GitHubFile[]> {
  const url = `${GITHUB_API}/repos/${repository}/git/trees/${version}${path && `:${escaped(path)}`}?recursive=1`;
  const found = await unlessMissing(download(remote, url, { label: "the list of files", isOpenHost: true }));
  if (!found) {
    throw new SourceFailure(`${repository} has no folder /${path} at ${version.slice(0, 7)}.`, { reason: "missing" });
  }
  const { tree, truncated } = jsonIn(found.bytes, treeSchema, url);
  if (truncated)
    throw new SourceFailure(`/${path} in ${repository} is too large to list. Name the chart's own folder.`);
  return tree.filter((entry) => entry.type === "blob" && joinPaths(entry.path) === entry.path);
}

export function digestOfFolder(files: readonly GitHubFile[]): Promise<string> {
  const lines = files.toSorted((a, b) => (a.path < b.path ? -1 : 1)).map(({ sha, path }) => `${sha} ${path}\n`);
  return digestOf(new TextEncoder().encode(lines.join("")));
}

async function readFile(remote: Remote, folder: GitHubFolder, { path, mode }: GitHubFile): Promise<Uint8Array> {
  const read = async (inRepository: string) =>
    (await download(remote, rawFileUrl(folder, inRepository), { limit: LIMITS.fileBytes, isOpenHost: true })).bytes;
  const own = joinPaths(folder.path, path)!;
  const content = await read(own);
  if (mode !== LINK_MODE) return content;
  const link = new TextDecoder().decode(content);
  const target = !link.startsWith("/") && joinPaths(own, "..", link);
  const linked = target && (await unlessMissing(read(target)));
  if (linked) return linked;
  throw new SourceFailure(`${path} is a link to ${link}, which is no file in the repository. Clone it, and open that.`);
}

export function readFolder(remote: Remote, folder: GitHubFolder, files: readonly GitHubFile[]): Promise<ChartSource> {
  const lanes: Promise<unknown>[] = Array.from({ length: PARALLEL_DOWNLOADS }, () => Promise.resolve());
  const progress = { label: labelOf(folder), unit: "files" as const, done: 0, total: 0 };
  const read = async (file: GitHubFile): Promise<Uint8Array> => {
    const lane = progress.total++ % lanes.length;
    const reading = lanes[lane]!.then(() => readFile(remote, folder, file));
    lanes[lane] = reading;
    const content = await reading;
    remote.onProgress?.({ ...progress, done: ++progress.done });
    return content;
  };
  return chartFromFolder(files.map((file) => ({ path: file.path, size: file.size, read: () => read(file) })));
}

const refsSchema = v.array(v.object({ ref: v.string() }));
const tagsSchema = v.array(v.object({ name: v.string() }));

/** A repository of many charts tags each release as `NAME-VERSION`. Failing such tags, all are listed. */
export async function gitHubVersions(remote: Remote, address: GitHubAddress): Promise<ChartVersion[]> {
  const api = `${GITHUB_API}/repos/${address.repository}`;
  const prefix = `${labelOf(address)}-`;
  const options = { pages: MOST_TAG_PAGES, isOpenHost: true };
  const refs = await downloadPages(remote, `${api}/git/matching-refs/tags/${escaped(prefix)}`, refsSchema, options);
  const own = refs
    .map(({ ref }) => ref.replace("refs/tags/", ""))
    .filter((tag) => /^v?\d/.test(tag.slice(prefix.length)));
  const tags =
    own.length > 0
      ? own
      : (await downloadPages(remote, `${api}/tags?per_page=100`, tagsSchema, options)).map(({ name }) => name);
  return newestFirst(
    tags.map((version) => ({ version })),
    (tag) => /\d+\.\d.*/.exec(tag)?.[0] ?? "",
  );
}
