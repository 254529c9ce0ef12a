import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

/** The headless shell comes first: it draws no browser window, which costs the others a second of CPU for each test. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
export const PLAYWRIGHT = createRequire(import.meta.url).resolve("@playwright/test/cli");

export const CHROMIUM_FLAGS = [
  // Routing does not see where a redirect leads, so no other name or address resolves either.
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  // The headless shell would round each letter's width, as no desktop browser does.
  "--font-render-hinting=none",
];

export const succeeds = (command: string, args: string[], env = process.env): boolean =>
  spawnSync(command, args, { stdio: "inherit", env }).status === 0;

const placesOnPath = (name: string): string[] =>
  (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));

function find(): string | undefined {
  // Ubuntu's package is only a stub for a snap, so being there is not enough.
  const onPath = NAMES.flatMap(placesOnPath).find((path) => spawnSync(path, ["--version"]).status === 0);
  return onPath ?? [chromium.executablePath()].find(existsSync);
}

function installWithApt(): string | undefined {
  if (process.getuid?.() !== 0 || !placesOnPath("apt-get").some(existsSync)) return undefined;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  succeeds("apt-get", ["update"], env);
  succeeds("apt-get", ["install", "--yes", "chromium-headless-shell"], env);
  return find();
}

const installWithPlaywright = (): string | undefined =>
  succeeds(process.execPath, [PLAYWRIGHT, "install", "--no-shell", "chromium"]) ? find() : undefined;

function browser(): string | undefined {
  const chosen = process.env.CHROMIUM;
  if (!chosen) return find() ?? installWithApt() ?? installWithPlaywright();
  return [chosen, ...placesOnPath(chosen)].find(existsSync);
}

/** Finds or installs Chromium, or else says how and exits. */
export function chromiumPath(): string {
  const path = browser();
  if (path) return path;
  console.error(
    process.env.CHROMIUM
      ? `CHROMIUM is set to ${process.env.CHROMIUM}, which does not exist.`
      : "This needs Chromium. Install it (on Debian: sudo apt-get install chromium-headless-shell), or set CHROMIUM to the path of Chromium or Chrome.",
  );
  process.exit(1);
}
