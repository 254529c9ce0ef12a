import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "@playwright/test";
import { CHROMIUM_FLAGS } from "../scripts/chromium.ts";
import { APP_ADDRESS, PORT, ROOT } from "./support/environment.ts";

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
      args: CHROMIUM_FLAGS,
    },
  },
});
