import { INTERIM_RELEASES, interimSchemas } from "./interim.ts";
import type { ApiSchemas } from "./schema.ts";

type Loader = () => Promise<{ default: ApiSchemas }>;

/** Oldest first. The file of any release but the newest holds only the types that differ from the newest's. */
const FILES: Record<string, Loader> = {
  "1.20": () => import("./releases/1.20.json"),
  "1.21": () => import("./releases/1.21.json"),
  "1.22": () => import("./releases/1.22.json"),
  "1.23": () => import("./releases/1.23.json"),
  "1.24": () => import("./releases/1.24.json"),
  "1.25": () => import("./releases/1.25.json"),
  "1.29": () => import("./releases/1.29.json"),
  "1.30": () => import("./releases/1.30.json"),
  "1.31": () => import("./releases/1.31.json"),
  "1.32": () => import("./releases/1.32.json"),
  "1.33": () => import("./releases/1.33.json"),
  "1.34": () => import("./releases/1.34.json"),
};

export const RELEASES = Object.keys(FILES);
export const NEWEST_RELEASE = RELEASES.at(-1)!;

/** 33 for `v1.33.2-gke.1`. A later major counts as later than any minor. */
export function minorOf(version: string): number {
  const [, major = "1", minor = "0"] = /(\d+)(?:\.(\d+))?/.exec(version) ?? [];
  return Number(major) > 1 ? Infinity : Number(minor);
}

/** The known release that stands for a version: itself, or else the oldest or the newest. */
export const releaseFor = (version: string): string =>
  [...RELEASES, ...INTERIM_RELEASES].sort().find((release) => minorOf(release) >= minorOf(version)) ?? NEWEST_RELEASE;

export async function loadRelease(release: string): Promise<ApiSchemas> {
  if (INTERIM_RELEASES.includes(release)) return interimSchemas(minorOf(release), await loadRelease("1.29"));
  const [newest, own] = await Promise.all([FILES[NEWEST_RELEASE]!(), FILES[release]!()]);
  return { kinds: own.default.kinds, types: { ...newest.default.types, ...own.default.types } };
}
