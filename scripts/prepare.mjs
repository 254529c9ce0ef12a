// Builds for `npm pack`, `npm link` and an install from Git. npm also runs it when it only installs our dependencies.
import { spawnSync } from "node:child_process";
import { lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { env, platform } = process;
const isGlobal = env.npm_config_global === "true";
/** To install from Git, npm runs `npm install` in a temporary clone, and then prepares and packs that. */
const isFirstStepFromGit = Boolean(env._PACOTE_NO_PREPARE_);
const isForDependencies = ["install", "ci"].includes(env.npm_command) && env.INIT_CWD === process.cwd() && !isGlobal;

if (isFirstStepFromGit && isGlobal) {
  // That step inherits --global, and puts a link to the clone where the package is to go. It would be left dangling.
  const place = join(env.npm_config_global_prefix, platform === "win32" ? "" : "lib", "node_modules/chartroom");
  if (lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink() && realpathSync(place) === process.cwd()) {
    unlinkSync(place);
    mkdirSync(place);
  }
} else if (!isForDependencies) {
  // `npm pack` prints only the tarball's name to standard output.
  const { status } = spawnSync("node scripts/install.mjs && npm run build", { shell: true, stdio: [0, 2, 2] });
  process.exitCode = status ?? 1;
}
