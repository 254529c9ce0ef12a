import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "@playwright/test";
import { CHROMIUM_FLAGS } from "../scripts/chromium.ts";
import { APP_ADDRESS, PORT, ROOT } from "./support/environment.ts";

/** A test's page does not live long enough to repay the top compiler, parallel collection or further processes. */
const THRIFTY_FLAGS = [
  "--js-flags=--max-opt=2 --single-threaded-gc --min-semi-space-size=32",
  "--enable-features=NetworkServiceInProcess2",
  "--in-process-gpu",
];

export default defineConfig({
  outputDir: join(ROOT, "test-results", PORT),
  reporter: "list",
  fullyParallel: true,
  // A test spends about a third of its time waiting.
  workers: Math.min(availableParallelism() + 1, 6),
  forbidOnly: Boolean(process.env.CI),
  timeout: 90_000,
  expect: { timeout: 20_000 },
  globalSetup: "./support/static-host.ts",
  projects: [
    { name: "app", grepInvert: /@corpus/ },
    { name: "corpus", grep: /@corpus/ },
  ],
  use: {
    baseURL: APP_ADDRESS,
    viewport: { width: 1440, height: 900 },
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
    // Each test would fill the offline cache anew. The test of it turns them on.
    serviceWorkers: "block",
    launchOptions: {
      // Set by scripts/test-browser.ts.
      executablePath: process.env.CHROMIUM,
      args: [...CHROMIUM_FLAGS, ...THRIFTY_FLAGS],
    },
  },
});
