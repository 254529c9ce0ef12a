import * as v from "valibot";
import { chartFromArchive, chartRoots, type ChartSource } from "./chart-source.ts";
import { digestOf } from "./digest.ts";
import { download, type Remote } from "./download.ts";
import { failedAs, shownUrl, SourceFailure, unlessMissing } from "./failure.ts";
import { digestOfFolder, folderAtCommit, gitHubVersions, listFolder, readFolder } from "./github.ts";
import type { GitHubAddress, GitHubFile, GitHubFolder } from "./github.ts";
import { joinPaths } from "./paths.ts";
import { addressOf, type ChartAddress, labelOf, type PinnedChart, pinnedSchema } from "./reference.ts";
import { blobUrl, locateInRegistry, registryVersions } from "./registry.ts";
import { inRepository, RepositoryIndex } from "./repository-index.ts";
import { type ChartVersion, pickVersion } from "./versions.ts";

type WithOptionalDigest<Chart> = Chart extends unknown ? Omit<Chart, "digest"> & { digest?: string } : never;

/** An exact version. The digest is absent where only the download can tell it. */
export type LocatedChart = WithOptionalDigest<PinnedChart>;

export interface DownloadedChart {
  source: ChartSource;
  /** The .tgz, if it came as one. */
  archive?: Uint8Array;
  digest: string;
}

/** A place that holds several charts. */
export type Shelf = { kind: "index"; url: string } | GitHubAddress;

interface ShelvedChart {
  name: string;
  description: string | undefined;
  address: ChartAddress;
}

const FRESH_FOR_MS = 5 * 60_000;
/** An index may be tens of megabytes. */
const MOST_KEPT = 4;
const ANY_DIGEST = `sha256:${"0".repeat(64)}`;

/** Keeps only what has arrived, so that one job's cancelling never fails another. */
class Recent<Item> {
  readonly #items = new Map<string, { item: Item; until: number }>();

  keep(key: string, item: Item): Item {
    this.#items.delete(key);
    this.#items.set(key, { item, until: Date.now() + FRESH_FOR_MS });
    if (this.#items.size > MOST_KEPT) this.#items.delete(this.#items.keys().next().value!);
    return item;
  }

  async get(key: string, load: () => Promise<Item>): Promise<Item> {
    const known = this.#items.get(key);
    return known && known.until > Date.now() ? known.item : this.keep(key, await load());
  }
}

/** Hosts are strangers, and what they say ends up in links. */
function checked(located: LocatedChart): LocatedChart {
  const { issues } = v.safeParse(pinnedSchema, { ...located, digest: located.digest ?? ANY_DIGEST });
  if (!issues) return located;
  const [issue] = issues;
  throw new SourceFailure(
    `${labelOf(located)} cannot be downloaded: its listed ${v.getDotPath(issue)} ${issue.message}.`,
  );
}

function checkDigest(located: LocatedChart, digest: string): void {
  if (located.digest === undefined || located.digest === digest) return;
  const short = (each: string) => `${each.slice(0, 19)}…`;
  throw new SourceFailure(
    `${labelOf(located)} has changed since its digest was recorded: it was ${short(located.digest)}, and the ` +
      `download is ${short(digest)} Someone may have published other files under the same version.`,
    { reason: "digest", file: webArchiveOf(located) },
  );
}

function webArchiveOf(located: LocatedChart): string | undefined {
  const url = located.kind === "archive" ? located.url : located.kind === "repository" ? located.archive : "";
  return url.startsWith("http") ? url : undefined;
}

const folderKey = ({ repository, version, path }: GitHubFolder): string => `${repository} ${version} ${path}`;

/** Finds and downloads published charts, wherever they are kept. */
export class Catalogue {
  readonly #indexes = new Recent<RepositoryIndex>();
  readonly #folders = new Recent<GitHubFile[]>();

  #index(remote: Remote, repository: string): Promise<RepositoryIndex> {
    return this.#indexes.get(repository, async () => {
      const url = inRepository(repository, "index.yaml")!;
      const found = await unlessMissing(download(remote, url, { label: "the repository’s index" }));
      if (found) return new RepositoryIndex(found.bytes, repository);
      const message = `${shownUrl(repository)} is not a Helm repository: there is no index.yaml in it.`;
      throw new SourceFailure(message, { reason: "missing" });
    });
  }

  #files(remote: Remote, folder: GitHubFolder): Promise<GitHubFile[]> {
    return this.#folders.get(folderKey(folder), () => listFolder(remote, folder));
  }

  async charts(remote: Remote, shelf: Shelf): Promise<ShelvedChart[]> {
    if (shelf.kind === "index") {
      const charts = (await this.#index(remote, shelf.url)).charts();
      return charts.map((chart) => ({ ...chart, address: { kind: "repository", url: shelf.url, name: chart.name } }));
    }
    const folder = await folderAtCommit(remote, shelf);
    return chartRoots(await this.#files(remote, folder)).map((root) => {
      const address = { ...folder, path: joinPaths(folder.path, root)! };
      return { name: labelOf(address), description: `/${address.path}`, address };
    });
  }

  /** Newest first. */
  async versions(remote: Remote, address: ChartAddress): Promise<ChartVersion[]> {
    if (address.kind === "archive") return [];
    if (address.kind === "oci") return registryVersions(remote, address);
    if (address.kind === "github") return gitHubVersions(remote, address);
    return (await this.#index(remote, address.url)).versions(address.name);
  }

  async locate(remote: Remote, address: ChartAddress): Promise<LocatedChart> {
    if (address.kind === "archive") return address;
    if (address.kind === "oci") return checked({ ...address, ...(await locateInRegistry(remote, address)) });
    if (address.kind === "github") return checked(await this.#locateOnGitHub(remote, address));

    const entries = (await this.#index(remote, address.url)).versions(address.name);
    const { version, archive, digest } = pickVersion(entries, address.version, address.name);
    const [, url, tag = version] = /^(oci:\/\/[^/]+\/[^:@]+)(?::([^@]+))?/.exec(archive) ?? [];
    if (url === undefined) return checked({ ...address, version, archive, digest });
    checked({ ...address, version, archive: url });
    const layer = await locateInRegistry(remote, { kind: "oci", url, version: tag });
    return checked({ ...address, version, archive: url, digest: layer.digest });
  }

  async #locateOnGitHub(remote: Remote, address: GitHubAddress): Promise<LocatedChart> {
    const named = await folderAtCommit(remote, address);
    const all = await this.#files(remote, named);
    const roots = chartRoots(all);
    // With no chart or several, reading the folder says which.
    const root = roots.length === 1 ? roots[0]! : "";
    const folder = { ...named, path: joinPaths(named.path, root)! };
    const files = all.flatMap((file) =>
      file.path.startsWith(root) ? { ...file, path: file.path.slice(root.length) } : [],
    );
    return { ...folder, digest: await digestOfFolder(this.#folders.keep(folderKey(folder), files)) };
  }

  /** Checks the digest, if `located` has one. */
  async download(remote: Remote, located: LocatedChart): Promise<DownloadedChart> {
    if (located.kind === "github") {
      const files = await this.#files(remote, located);
      const digest = await digestOfFolder(files);
      checkDigest(located, digest);
      return { source: await readFolder(remote, located, files), digest };
    }
    const archive = await this.#archive(remote, located).catch(async (error: unknown) => {
      if (!failedAs(error, "missing") || located.kind === "archive") throw error;
      // An old reference: the file has moved, or the version has been replaced.
      return this.#archive(remote, await this.locate(remote, addressOf(located)));
    });
    const digest = await digestOf(archive);
    checkDigest(located, digest);
    return { source: chartFromArchive(archive, labelOf(located)), archive, digest };
  }

  async #archive(remote: Remote, located: LocatedChart): Promise<Uint8Array<ArrayBuffer>> {
    const file = webArchiveOf(located);
    const inRegistry = located.kind === "repository" ? ({ kind: "oci", url: located.archive } as const) : located;
    const url = inRegistry.kind === "oci" && !file ? blobUrl(inRegistry, located.digest!) : file!;
    const { bytes } = await download(remote, url, { label: labelOf(located) }).catch((error: unknown) => {
      throw failedAs(error, "blocked") ? new SourceFailure(error.message, { ...error.trouble, file }) : error;
    });
    return bytes;
  }
}
