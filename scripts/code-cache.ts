import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import type { Plugin } from "vite";
import { cacheFileOf, compileChunk } from "../src/cli/code-cache.ts";

/** Finishes the build of the command: marks its chunks as CommonJS, and saves their bytecode. */
export const codeCache = (): Plugin => ({
  name: "code-cache",
  writeBundle({ dir }, bundle) {
    writeFileSync(join(dir!, "package.json"), JSON.stringify({ type: "commonjs" }));
    for (const { fileName } of Object.values(bundle).filter(({ name }) => name !== "chartroom")) {
      const chunk = join(dir!, fileName);
      // V8 compiles a function at its first call unless told not to, and stamps a cache with the flags in force.
      setFlagsFromString("--no-lazy");
      const script = compileChunk(chunk);
      setFlagsFromString("--lazy");
      writeFileSync(cacheFileOf(chunk), script.createCachedData());
    }
  },
});
