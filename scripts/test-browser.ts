// Runs the browser tests in a Chromium that it finds or installs: npm run test:browser [-- PLAYWRIGHT ARGUMENTS]
import { chromiumPath, PLAYWRIGHT, succeeds } from "./chromium.ts";

const args = [PLAYWRIGHT, "test", "-c", "e2e", ...process.argv.slice(2)];
process.exitCode = succeeds(process.execPath, args, { ...process.env, CHROMIUM: chromiumPath() }) ? 0 : 1;
