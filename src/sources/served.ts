import { failure } from "../core/diagnostic.ts";
import { CHANGES_ROUTE, CHART_ROUTE, decodeServed, SAVE_CHART_ROUTE, SAVE_ROUTE } from "./served-protocol.ts";
import type {
  ChartWrite,
  DiskChanges,
  DiskView,
  SaveRequest,
  SaveResult,
  Served,
  ServedFile,
} from "./served-protocol.ts";

async function ask(
  fetch: typeof globalThis.fetch,
  token: string,
  route: string,
  init?: RequestInit,
): Promise<Response> {
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch(route, { ...init, headers, cache: "no-store" }).catch(() => {
    throw failure("chart", "The chartroom command has stopped. Run it again, and open the address that it prints.");
  });
  if (!response.ok) throw failure("chart", await response.text());
  return response;
}

/** The chart and the values files that the command was given, as they are on disk now. */
export async function openServed(fetch: typeof globalThis.fetch, token: string): Promise<Served> {
  const response = await ask(fetch, token, CHART_ROUTE);
  return decodeServed(new Uint8Array(await response.arrayBuffer()));
}

/** `saved` is false if the file has changed on disk since `file.version`, and `force` is not set. */
export async function saveServed(
  fetch: typeof globalThis.fetch,
  token: string,
  file: ServedFile,
  text: string,
  { force = false }: { force?: boolean } = {},
): Promise<SaveResult> {
  const request: SaveRequest = { id: file.id, version: file.version, text, force };
  const response = await ask(fetch, token, SAVE_ROUTE, { method: "POST", body: JSON.stringify(request) });
  return (await response.json()) as SaveResult;
}

/** Gives the paths that have changed on disk. If there are any, nothing was written. */
export async function saveServedChart(
  fetch: typeof globalThis.fetch,
  token: string,
  writes: readonly ChartWrite[],
): Promise<string[]> {
  const response = await ask(fetch, token, SAVE_CHART_ROUTE, { method: "POST", body: JSON.stringify(writes) });
  return (await response.json()) as string[];
}

/** Waits until the disk differs from `view`, or for some seconds. */
export async function servedChanges(
  fetch: typeof globalThis.fetch,
  token: string,
  view: DiskView,
  signal: AbortSignal,
): Promise<DiskChanges> {
  const response = await ask(fetch, token, CHANGES_ROUTE, { method: "POST", body: JSON.stringify(view), signal });
  return (await response.json()) as DiskChanges;
}
