// Node 20 compiles a program afresh at each start. The build saves V8's bytecode beside each chunk of the command.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Script } from "node:vm";

type Require = (id: string) => unknown;
type ModuleBody = (exports: object, require: Require, filename: string, folder: string) => void;

export const cacheFileOf = (chunk: string): string => `${chunk}.v8`;

/** V8 ignores `cachedData` that another version of it made. */
export function compileChunk(filename: string, cachedData?: Buffer): Script {
  const source = readFileSync(filename, "utf8");
  return new Script(`(function (exports, require, __filename, __dirname) {${source}\n})`, { filename, cachedData });
}

const loaded = new Map<string, object>();

/** `require`, for chunks that have a cache. */
export function loadChunk(path: string): object {
  if (!loaded.has(path)) {
    const folder = dirname(path);
    const require: Require = (id) => (id.startsWith(".") ? loadChunk(join(folder, id)) : createRequire(path)(id));
    const body = compileChunk(path, readFileSync(cacheFileOf(path))).runInThisContext() as ModuleBody;
    loaded.set(path, {});
    body(loaded.get(path)!, require, path, folder);
  }
  return loaded.get(path)!;
}
