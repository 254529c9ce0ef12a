import { Failure } from "../core/diagnostic.ts";
import type { Host } from "./host.ts";
import { formatDiagnostics, printable } from "./report.ts";
import { template } from "./template.ts";

interface Command {
  help: () => Promise<string>;
  /** Gives the exit code, or nothing for 0. */
  run: (args: string[], host: Host) => Promise<number | void>;
}

// Only `template` is loaded at the start, since scripts call it in loops.
const COMMANDS = new Map<string | undefined, Command>([
  ["template", { help: async () => (await import("./help.ts")).TEMPLATE_HELP, run: template }],
  [
    "check",
    {
      help: async () => (await import("./check.ts")).CHECK_HELP,
      run: async (args, host) => (await import("./check.ts")).check(args, host),
    },
  ],
  [
    "diff",
    {
      help: async () => (await import("./diff.ts")).DIFF_HELP,
      run: async (args, host) => (await import("./diff.ts")).diff(args, host),
    },
  ],
]);

const SERVE: Command = {
  help: async () => (await import("./help.ts")).HELP,
  run: async (args, host) => (await import("./serve/command.ts")).serve(args, host),
};

async function dispatch(args: string[], host: Host): Promise<number | void> {
  if (args[0] === "help") return dispatch([...args.slice(1, 2).filter((name) => name !== "help"), "--help"], host);
  const named = COMMANDS.get(args[0]);
  const [command, rest] = named ? [named, args.slice(1)] : [SERVE, args];
  if (args.includes("--help") || args.includes("-h")) return host.print(await command.help());
  if (rest.join() === "--version" || args.join() === "version") return host.print((await import("./help.ts")).VERSION);
  return command.run(rest, host);
}

/** Gives the exit code. */
export async function run(args: string[], host: Host): Promise<number> {
  try {
    return (await dispatch(args, host)) ?? 0;
  } catch (error) {
    if (error instanceof Failure) host.printError(formatDiagnostics(error.diagnostics));
    else if (host.env.CHARTROOM_DEBUG) throw error;
    else host.printError(`Error: a bug in Chartroom (CHARTROOM_DEBUG=1 shows where): ${printable(String(error))}`);
    return 1;
  }
}
