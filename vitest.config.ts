import { defineConfig } from "vitest/config";

/** These keep state in their modules, or their tests replace modules and globals. */
const STATEFUL = ["src/{app,features,state,workspace}/**/*.test.ts"];

export default defineConfig({
  test: {
    env: { TZ: "UTC" },
    testTimeout: 60_000,
    maxWorkers: "100%",
    unstubEnvs: true,
    unstubGlobals: true,
    projects: [
      // One process for each core, which loads and compiles the engine once.
      { extends: true, test: { name: "pure", include: ["src/**/*.test.ts"], exclude: STATEFUL, isolate: false } },
      { extends: true, test: { name: "stateful", include: STATEFUL } },
    ],
  },
});
