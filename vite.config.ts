import react from "@vitejs/plugin-react";
import { defineConfig, type ViteUserConfig } from "vitest/config";

const app: ViteUserConfig = {
  base: "./",
  plugins: [react()],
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
