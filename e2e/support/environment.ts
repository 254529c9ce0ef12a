import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const PORT = process.env.APP_PORT ?? "4179";

/** The built app. The built command is in the folder `node` beside it. */
export const APP_FOLDER = resolve(ROOT, process.env.APP_FOLDER ?? "dist/app");

/** Not the root, so that every test also shows that the app works under any path. */
export const BASE = "/tools/chartroom/";

export const APP_ADDRESS = `http://127.0.0.1:${PORT}${BASE}`;
