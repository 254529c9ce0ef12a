import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import { saveBytecode } from "../../src/cli/code-cache.ts";

/** Finishes the build of the command: marks its chunks as CommonJS, and saves their bytecode. */
export const codeCache = (): Plugin => ({
  name: "code-cache",
  writeBundle({ dir }, bundle) {
    writeFileSync(join(dir!, "package.json"), JSON.stringify({ type: "commonjs" }));
    for (const { type, name, fileName } of Object.values(bundle)) {
      if (type === "chunk" && name !== "chartroom") saveBytecode(join(dir!, fileName));
    }
  },
});
