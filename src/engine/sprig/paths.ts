import type { ByteString } from "../../core/bytes.ts";
import { fn, type FunctionTable } from "../gotemplate/function.ts";
import { split } from "./splitting.ts";

/** Go's `path.Clean`. */
function cleanPath(path: ByteString): ByteString {
  const root = path[0] === "/" ? "/" : "";
  const kept: ByteString[] = [];
  for (const segment of split(path, "/")) {
    if (segment === "" || segment === ".") continue;
    if (segment === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (segment !== ".." || !root) kept.push(segment);
  }
  return root + kept.join("/") || ".";
}

const base = fn(["string"], (path) => (path === "" ? "." : (split(path, "/").findLast(Boolean) ?? "/")));
const dir = fn(["string"], (path) => cleanPath(path.slice(0, path.lastIndexOf("/") + 1)));
const clean = fn(["string"], cleanPath);
const isAbs = fn(["string"], (path) => path[0] === "/");
const ext = fn(["string"], (path) => {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") ? path.slice(dot) : "";
});

/** The `os` functions behave as on Linux and macOS. */
export const pathFunctions: FunctionTable = {
  base,
  dir,
  clean,
  ext,
  isAbs,
  osBase: base,
  osDir: dir,
  osClean: clean,
  osExt: ext,
  osIsAbs: isAbs,
};
