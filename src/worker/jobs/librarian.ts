import { type Diagnostic, Failure } from "../../core/diagnostic.ts";
import { commandFor } from "../../sources/address-text.ts";
import { Catalogue, type LocatedChart, type Shelf } from "../../sources/catalogue.ts";
import type { Progress } from "../../sources/download.ts";
import { failedAs, SourceFailure, type Trouble } from "../../sources/failure.ts";
import { type HubSearch, searchHub } from "../../sources/hub.ts";
import { type PageRemote, pageRemote } from "../../sources/page-fetch.ts";
import type { ChartAddress } from "../../sources/reference.ts";
import type { Release } from "../../sources/release.ts";

const PROGRESS_EVERY_MS = 100;

const catalogue = new Catalogue();

/** The command gets past a host that refuses pages, and has the user's credentials. */
const offeringCommand = <T>({ hasRelay }: PageRemote, target: ChartAddress | Shelf, job: Promise<T>): Promise<T> =>
  job.catch((error: unknown) => {
    if (!failedAs(error, "blocked") && (hasRelay || !failedAs(error, "denied"))) throw error;
    throw new SourceFailure(error.message, { ...error.trouble, command: commandFor(target) });
  });

const JOBS = {
  understand: async (_: PageRemote, text: string) =>
    (await import("../../sources/pasted/understand.ts")).understand(text),
  layers: async (remote: PageRemote, release: Release, chartFiles: ReadonlyMap<string, Uint8Array>) =>
    (await import("../../sources/release.ts")).layersOf(remote, release, chartFiles),
  search: (remote: PageRemote, search: HubSearch, offset: number) => searchHub(remote, search, offset),
  charts: (remote: PageRemote, shelf: Shelf) => offeringCommand(remote, shelf, catalogue.charts(remote, shelf)),
  versions: (remote: PageRemote, address: ChartAddress) =>
    offeringCommand(remote, address, catalogue.versions(remote, address)),
  locate: (remote: PageRemote, address: ChartAddress) =>
    offeringCommand(remote, address, catalogue.locate(remote, address)),
  download: (remote: PageRemote, located: LocatedChart) =>
    offeringCommand(remote, located, catalogue.download(remote, located)),
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> =
  Parameters<(typeof JOBS)[Name]> extends [PageRemote, ...infer Rest] ? Rest : never;
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

export interface Job {
  id: number;
  name: JobName;
  input: unknown[];
  /** Of the run of the command that served the page. */
  token: string | undefined;
}

/** An error loses its class and its fields on the way to the page. */
type Outcome = { result: unknown } | { diagnostics: readonly Diagnostic[]; trouble: Trouble | undefined };

/** Does all the page's work with published charts, so that a large index or archive never holds up the page. */
export class Librarian {
  readonly #running = new Map<number, AbortController>();
  #network: { token: string | undefined; remote: PageRemote } | undefined;

  async run({ id, name, input, token }: Job, report: (progress: Progress) => void): Promise<Outcome> {
    if (!this.#network || this.#network.token !== token) this.#network = { token, remote: pageRemote(fetch, token) };
    const running = new AbortController();
    this.#running.set(id, running);
    let reported = -Infinity;
    const onProgress = (progress: Progress): void => {
      if (performance.now() - reported < PROGRESS_EVERY_MS) return;
      reported = performance.now();
      report(progress);
    };
    try {
      const job = JOBS[name] as (remote: PageRemote, ...input: unknown[]) => Promise<unknown>;
      return { result: await job({ ...this.#network.remote, signal: running.signal, onProgress }, ...input) };
    } catch (error) {
      // Anything thrown ends the worker, and with it the other jobs.
      if (running.signal.aborted) return { result: undefined };
      if (!(error instanceof Failure)) throw error;
      return { diagnostics: error.diagnostics, trouble: error instanceof SourceFailure ? error.trouble : undefined };
    } finally {
      // After a failure, downloads that ran beside it may still be under way.
      this.cancel(id);
    }
  }

  cancel(id: number): void {
    this.#running.get(id)?.abort();
    this.#running.delete(id);
  }
}
