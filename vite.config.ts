import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin, type UserConfig } from "vite";
import { openingChunks } from "./scripts/build/chunks.ts";
import { codeCache } from "./scripts/build/code-cache.ts";
import { manual } from "./scripts/build/manual.ts";
import { notices } from "./scripts/build/notices.ts";
import { sharedWorkers } from "./scripts/build/shared-workers.ts";
import { serviceWorker } from "./scripts/service-worker.ts";
import { PAGE_POLICY } from "./src/sources/page-policy.ts";

/** In the page itself, so that it holds on any static host. The dev server needs inline scripts, so it goes without. */
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: PAGE_POLICY.join("; ") } },
  ],
};

/** What one host loads on demand, another needs at its start. */
const checks = { ineffectiveDynamicImport: false, pluginTimings: false };

const app: UserConfig = {
  base: "./",
  plugins: [react(), sharedWorkers(), contentSecurityPolicy, notices(), manual(), serviceWorker()],
  envPrefix: "CHARTROOM_PUBLIC_",
  worker: { format: "es" },
  build: {
    outDir: "dist/app",
    // The policy allows no font from a data: URL.
    assetsInlineLimit: 0,
    // Monaco, which loads on demand.
    chunkSizeWarningLimit: 4000,
    reportCompressedSize: false,
    rolldownOptions: { checks, output: { codeSplitting: { groups: [openingChunks()] } } },
  },
};

/** Bundled with its dependencies, so that it starts quickly. Their builds for browsers run in Node too. */
const library: UserConfig = {
  publicDir: false,
  plugins: [notices()],
  ssr: { noExternal: true, target: "webworker" },

  build: {
    outDir: "dist/library",
    // A chart's first render compiles most of the engine, and short text compiles sooner.
    minify: true,
    target: "node20",
    rolldownOptions: {
      checks,
      input: { index: "src/engine/index.ts" },
      output: { chunkFileNames: "chunks/[name].js", codeSplitting: true },
    },
  },
};

/** CommonJS, since Node takes longer to start an ES module and cannot give one a code cache. */
const command: UserConfig = {
  publicDir: false,
  plugins: [notices(), codeCache()],
  ssr: { noExternal: true },
  build: {
    outDir: "dist/node",
    minify: true,
    target: "node20",
    rolldownOptions: {
      checks,
      input: { chartroom: "src/cli/launcher.ts", main: "src/cli/main.ts" },
      output: {
        format: "cjs",
        strict: true,
        entryFileNames: "[name].js",
        chunkFileNames: "[name].js",
        dynamicImportInCjs: false,
      },
    },
  },
};

export default defineConfig(({ isSsrBuild, mode, command: job }) => ({
  // A build lists some two hundred files.
  logLevel: job === "build" ? "warn" : "info",
  ...(isSsrBuild ? (mode === "command" ? command : library) : app),
}));
