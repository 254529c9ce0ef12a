import * as v from "valibot";
import { exceeded, LIMITS } from "../core/budget.ts";
import { shownUrl, SourceFailure } from "./failure.ts";
import { hostOf } from "./reference.ts";

const MIB = 1024 * 1024;

export interface GetOptions {
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** As much of a `Response` as sources use. Node takes 50 ms to load the class itself. */
export interface Answer {
  status: number;
  headers: Pick<Headers, "get">;
  body: ReadableStream<Uint8Array> | null;
}

/** As much of `fetch` as sources use. It follows redirects, and throws a `SourceFailure` if no answer comes. */
export type Fetch = (url: string, options: GetOptions) => Promise<Answer>;

export interface Progress {
  label: string;
  unit: "bytes" | "files";
  done: number;
  total: number | undefined;
}

/** The network, as one job sees it. */
export interface Remote {
  fetch: Fetch;
  /** For Artifact Hub and GitHub, which answer any page and so need no relay. */
  fetchOpenHost: Fetch;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export const tooLarge = (url: string, limit: number): SourceFailure =>
  new SourceFailure(exceeded(shownUrl(url), limit / MIB, "MiB").message);

/** Such as "in 12 minutes". */
function whenToRetry(headers: Answer["headers"]): string {
  const seconds = Number(headers.get("retry-after") ?? Number(headers.get("x-ratelimit-reset")) - Date.now() / 1000);
  return seconds > 60 ? `in ${Math.ceil(seconds / 60)} minutes` : "in a minute";
}

function refusalOf(url: string, { status, headers }: Answer): SourceFailure {
  const isSpent = headers.get("x-ratelimit-remaining") === "0" || headers.get("retry-after") !== null;
  if (status === 429 || (status === 403 && isSpent)) {
    return new SourceFailure(`${hostOf(url)} has had too many requests from you. Try again ${whenToRetry(headers)}.`);
  }
  if (status === 401 || status === 403) {
    return new SourceFailure(
      `Access to ${shownUrl(url)} was denied (HTTP ${status}). Check the name. If it is private, sign in with ` +
        "`helm repo add` or `helm registry login`: the chartroom command uses Helm's credentials.",
      { reason: "denied" },
    );
  }
  // GitHub answers 422 for a branch that it does not have.
  if ([404, 410, 422].includes(status)) {
    return new SourceFailure(`There is nothing at ${shownUrl(url)} (HTTP ${status}).`, { reason: "missing" });
  }
  return new SourceFailure(`${shownUrl(url)} answered with HTTP ${status}. Try again later.`);
}

interface DownloadOptions {
  accept?: string;
  /** Names it in the progress. Small things go without. */
  label?: string;
  limit?: number;
  isOpenHost?: boolean;
}

export async function download(
  remote: Remote,
  url: string,
  { accept = "*/*", label, limit = LIMITS.archiveBytes, isOpenHost }: DownloadOptions = {},
): Promise<{ bytes: Uint8Array<ArrayBuffer>; headers: Answer["headers"] }> {
  const { signal, onProgress } = remote;
  const response = await (isOpenHost ? remote.fetchOpenHost : remote.fetch)(url, { headers: { accept }, signal });
  const { headers } = response;
  const stated = Number(headers.get("content-length")) || undefined;
  const reader = response.body?.getReader();
  const chunks: Uint8Array[] = [];
  let done = 0;
  try {
    if (response.status !== 200) throw refusalOf(url, response);
    if (stated && stated > limit) throw tooLarge(url, limit);
    for (let chunk; (chunk = (await reader?.read())?.value);) {
      chunks.push(chunk);
      if ((done += chunk.length) > limit) throw tooLarge(url, limit);
      // A compressed answer states its size before it is unpacked.
      if (label) onProgress?.({ label, unit: "bytes", done, total: stated && stated >= done ? stated : undefined });
    }
  } catch (error) {
    void reader?.cancel().catch(() => {});
    signal?.throwIfAborted();
    if (error instanceof SourceFailure) throw error;
    throw new SourceFailure(`The download of ${shownUrl(url)} broke off. Check your connection and try again.`);
  }
  const bytes = new Uint8Array(done);
  chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
  return { bytes, headers };
}

export function jsonIn<Schema extends v.GenericSchema>(
  bytes: Uint8Array,
  schema: Schema,
  url: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), new TextDecoder().decode(bytes));
  if (result.success) return result.output;
  throw new SourceFailure(`${shownUrl(url)} gave an answer that is not of the kind expected there.`);
}

const MOST_PAGES = 100;

/** Follows `Link: <…>; rel="next"` on the same host, for `pages` pages at most. */
export async function downloadPages<Item>(
  remote: Remote,
  first: string,
  schema: v.GenericSchema<unknown, Item[]>,
  { pages = MOST_PAGES, ...options }: DownloadOptions & { pages?: number } = {},
): Promise<Item[]> {
  const found: Item[][] = [];
  for (let url = first; found.length < pages;) {
    const { bytes, headers } = await download(remote, url, { limit: LIMITS.fileBytes, ...options });
    found.push(jsonIn(bytes, schema, url));
    const next = /<([^<>]*)>\s*;\s*rel="?next\b/.exec(headers.get("link") ?? "")?.[1];
    if (!next || !URL.canParse(next, url) || new URL(next, url).origin !== new URL(first).origin) break;
    url = new URL(next, url).href;
  }
  return found.flat();
}
