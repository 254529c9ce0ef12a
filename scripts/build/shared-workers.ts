import { dirname, resolve } from "node:path";
import type { Plugin } from "vite";

const WORKER_URL = /new URL\("([^"]+\.worker\.ts)", import\.meta\.url\)/g;
const PRELOAD = "export const __vitePreload = ";

/** Vite bundles each worker apart. As entries of the page's own build, they share its chunks and each other's. */
export const sharedWorkers = (): Plugin[] => [
  {
    name: "shared-workers",
    apply: "build",
    enforce: "pre",
    transform: {
      filter: { code: ".worker.ts" },
      handler(code, importer) {
        return code.replace(WORKER_URL, (_, path: string) => {
          const chunk = this.emitFile({
            type: "chunk",
            id: resolve(dirname(importer), path),
            preserveSignature: false,
          });
          return `import.meta.ROLLUP_FILE_URL_${chunk}`;
        });
      },
    },
  },
  {
    // Vite passes each dynamic import through a helper that adds links to the document, and a worker has none.
    name: "shared-workers:preload",
    apply: "build",
    transform: {
      filter: { id: /vite\/preload-helper/ },
      handler(code) {
        if (!code.includes(PRELOAD)) this.error("Vite's preload helper has changed.");
        return code.replace(PRELOAD, `${PRELOAD}typeof document === "undefined" ? (load) => load() : `);
      },
    },
  },
];
