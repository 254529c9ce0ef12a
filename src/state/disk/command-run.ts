// The run of the command that served this page. Only this tab can read its token.
import type { Admission } from "../../sources/served-protocol.ts";

type CommandRun = Omit<Admission, "rest">;

const KEY = "chartroom-run";

/** All that there is where the user has blocked site data, which makes `sessionStorage` throw. */
let inMemory: CommandRun | undefined;

export function commandRun(): CommandRun | undefined {
  try {
    return inMemory ?? (JSON.parse(sessionStorage.getItem(KEY) ?? "null") as CommandRun | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export function keepCommandRun(run: CommandRun): void {
  inMemory = run;
  try {
    sessionStorage.setItem(KEY, JSON.stringify(run));
  } catch {
    // A reload will need the command's address again.
  }
}
