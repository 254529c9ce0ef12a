import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const FULL = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The commands to look for, best first. The first is also Debian's package. */
const NAMES = {
  /** What users have, and so what the benchmarks time. */
  full: FULL,
  /** The headless shell draws no browser window, which costs the others a second of CPU for each test. */
  quick: ["chromium-headless-shell", ...FULL],
};

type Kind = keyof typeof NAMES;

export const PLAYWRIGHT = createRequire(import.meta.url).resolve("@playwright/test/cli");

export const CHROMIUM_FLAGS = [
  // No name or address resolves but loopback's, so that no request can leave the machine.
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  // The headless shell would round each letter's width, as no desktop browser does.
  "--font-render-hinting=none",
];

export const succeeds = (command: string, args: string[], env = process.env): boolean =>
  spawnSync(command, args, { stdio: "inherit", env }).status === 0;

const placesOnPath = (name: string): string[] =>
  (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));

function find(kind: Kind): string | undefined {
  // Ubuntu's package is only a stub for a snap, so being there is not enough.
  const onPath = NAMES[kind].flatMap(placesOnPath).find((path) => spawnSync(path, ["--version"]).status === 0);
  return onPath ?? [chromium.executablePath()].find(existsSync);
}

function installWithApt(kind: Kind): string | undefined {
  if (process.getuid?.() !== 0 || !placesOnPath("apt-get").some(existsSync)) return undefined;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  succeeds("apt-get", ["update"], env);
  succeeds("apt-get", ["install", "--yes", NAMES[kind][0]!], env);
  return find(kind);
}

const installWithPlaywright = (kind: Kind): string | undefined =>
  succeeds(process.execPath, [PLAYWRIGHT, "install", "--no-shell", "chromium"]) ? find(kind) : undefined;

function browser(kind: Kind): string | undefined {
  const chosen = process.env.CHROMIUM;
  if (!chosen) return find(kind) ?? installWithApt(kind) ?? installWithPlaywright(kind);
  return [chosen, ...placesOnPath(chosen)].find(existsSync);
}

/** Finds or installs Chromium, or else says how and exits. */
export function chromiumPath(kind: Kind = "quick"): string {
  const path = browser(kind);
  if (path) return path;
  console.error(
    process.env.CHROMIUM
      ? `CHROMIUM is set to ${process.env.CHROMIUM}, which does not exist.`
      : `This needs Chromium. Install it (on Debian: sudo apt-get install ${NAMES[kind][0]}), or set CHROMIUM to the path of Chromium or Chrome.`,
  );
  process.exit(1);
}
