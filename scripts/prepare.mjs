// Builds for `npm pack`, `npm link` and an install from Git. npm also runs it when it only installs our dependencies.
import { spawnSync } from "node:child_process";

const { npm_command: command, npm_config_global: isGlobal, INIT_CWD: startedIn } = process.env;

if (!["install", "ci"].includes(command) || isGlobal || startedIn !== process.cwd()) {
  // `npm pack` prints only the tarball's name to standard output.
  const { status } = spawnSync("node scripts/install.mjs && npm run build", { shell: true, stdio: [0, 2, 2] });
  process.exitCode = status ?? 1;
}
