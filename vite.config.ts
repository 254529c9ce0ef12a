import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin, type ViteUserConfig } from "vitest/config";
import { PAGE_POLICY } from "./src/app/page-policy.ts";

/** In the page itself, so that it holds on any static host. The dev server needs inline scripts, so it goes without. */
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: PAGE_POLICY.join("; ") } },
  ],
};

const app: ViteUserConfig = {
  base: "./",
  plugins: [react(), contentSecurityPolicy],
  worker: { format: "es" },
  build: { outDir: "dist/app" },
};

/** The command and the library, bundled with their dependencies so that they start quickly. */
const node: ViteUserConfig = {
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    outDir: "dist/node",
    target: "node20",
    rolldownOptions: {
      input: { index: "src/engine/index.ts", chartroom: "src/cli/main.ts" },
      output: { chunkFileNames: "chunks/[name].js" },
    },
  },
};

export default defineConfig(({ isSsrBuild }) => ({
  ...(isSsrBuild ? node : app),
  test: { include: ["src/**/*.test.ts"], env: { TZ: "UTC" }, testTimeout: 60_000 },
}));
