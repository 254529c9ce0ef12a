// What the command's server and its page agree on.
import type { ChartSource } from "./chart-source.ts";
import type { Encoding } from "./values-text.ts";

export const CHART_ROUTE = "/api/chart";
export const SAVE_ROUTE = "/api/save";

export interface ServedFile {
  /** Stands for the file's path, in every run. */
  id: string;
  /** Stands for its content. */
  version: string;
}

export interface ServedLayer {
  name: string;
  text: string;
  encoding: Encoding;
  file: ServedFile;
}

export interface Served {
  source: ChartSource;
  layers: ServedLayer[];
}

export interface SaveRequest extends ServedFile {
  text: string;
  force: boolean;
}

export type SaveResult = { saved: true; version: string } | { saved: false };

interface Index {
  sizes: [path: string, size: number][];
  packaged: boolean;
  layers: ServedLayer[];
}

/** One line of JSON, then the bytes of each file. */
export function encodeServed({ source: { files, packaged }, layers }: Served): Uint8Array[] {
  const index: Index = { sizes: Array.from(files, ([path, bytes]) => [path, bytes.length]), packaged, layers };
  return [new TextEncoder().encode(`${JSON.stringify(index)}\n`), ...files.values()];
}

export function decodeServed(body: Uint8Array): Served {
  let offset = body.indexOf(0x0a) + 1;
  const { sizes, packaged, layers } = JSON.parse(new TextDecoder().decode(body.subarray(0, offset))) as Index;
  const files = new Map(sizes.map(([path, size]) => [path, body.slice(offset, (offset += size))]));
  return { source: { files, packaged }, layers };
}
