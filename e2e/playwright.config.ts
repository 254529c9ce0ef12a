import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "@playwright/test";
import { BASE, PORT, ROOT } from "./support/environment.ts";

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
    baseURL: `http://127.0.0.1:${PORT}${BASE}`,
    viewport: { width: 1440, height: 900 },
    contextOptions: { reducedMotion: "reduce" },
    permissions: ["clipboard-read", "clipboard-write"],
    // Each test would fill the offline cache anew. The test of it turns them on.
    serviceWorkers: "block",
    launchOptions: {
      // Set by scripts/test-browser.ts.
      executablePath: process.env.CHROMIUM,
      // Routing does not see where a redirect leads, so no other name or address resolves either.
      args: ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"],
    },
  },
});
