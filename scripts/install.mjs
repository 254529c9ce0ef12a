// Runs `npm ci` unless node_modules already holds what the lockfile names. Plain JavaScript: nothing is installed yet.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const packagesIn = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {});

const installed = packagesIn("node_modules/.package-lock.json");
const isStale = Object.entries(packagesIn("package-lock.json")).some(
  ([path, { version, optional }]) => path !== "" && !optional && installed[path]?.version !== version,
);
// During `npm install --global`, npm would take this for a global install too.
const command = "npm ci --include=dev --ignore-scripts --global=false --no-audit --no-fund";
if (isStale) process.exitCode = spawnSync(command, { shell: true, stdio: "inherit" }).status ?? 1;
