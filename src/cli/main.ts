import { join } from "node:path";
import { processHost } from "./host.ts";
import { run } from "./run.ts";

const host = processHost(join(import.meta.dirname, "..", "app"));
void run(process.argv.slice(2), host).then((code) => (process.exitCode = code));
