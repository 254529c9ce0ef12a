// Node 20 compiles a program afresh at each start, so V8's bytecode is kept beside each chunk of the command.
import { accessSync, constants, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Script } from "node:vm";

type Require = (id: string) => unknown;
type ModuleBody = (exports: object, require: Require, filename: string, folder: string) => void;

/** V8 does not check that bytecode is for this platform, and may crash on another's. */
const cacheFileOf = (chunk: string): string => `${chunk}.${process.version}-${process.platform}-${process.arch}.v8`;

function compile(filename: string, cachedData?: Buffer): Script {
  const source = readFileSync(filename, "utf8");
  return new Script(`(function (exports, require, __filename, __dirname) {${source}\n})`, { filename, cachedData });
}

export function saveBytecode(chunk: string): Script {
  accessSync(dirname(chunk), constants.W_OK);
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  // V8 compiles a function at its first call unless told not to, and stamps a cache with the flags in force.
  setFlagsFromString("--no-lazy");
  const script = compile(chunk);
  setFlagsFromString("--lazy");
  // Another run may be reading.
  const draft = `${chunk}.${process.pid}.v8`;
  writeFileSync(draft, script.createCachedData());
  renameSync(draft, cacheFileOf(chunk));
  return script;
}

function scriptOf(chunk: string): Script {
  const cache = cacheFileOf(chunk);
  try {
    return existsSync(cache) ? compile(chunk, readFileSync(cache)) : saveBytecode(chunk);
  } catch {
    // The package's folder may be someone else's.
    return compile(chunk);
  }
}

const loaded = new Map<string, object>();

/** `require`, for the command's chunks. */
export function loadChunk(path: string): object {
  if (!loaded.has(path)) {
    const folder = dirname(path);
    const require: Require = (id) => (id.startsWith(".") ? loadChunk(join(folder, id)) : createRequire(path)(id));
    const body = scriptOf(path).runInThisContext() as ModuleBody;
    loaded.set(path, {});
    body(loaded.get(path)!, require, path, folder);
  }
  return loaded.get(path)!;
}
