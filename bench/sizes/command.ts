import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { overriding } from "../../scripts/corpus.ts";
import { runHelm } from "../../scripts/helm/binary.ts";
import { withFiles } from "../../scripts/helm/scratch.ts";
import { millisecondsFor } from "../figures.ts";
import type { Subject, Times } from "./subject.ts";

const COMMAND = join(import.meta.dirname, "../../dist/node/chartroom.js");

/** `check` exits 1 for what it finds, so only a message tells of a failure. */
async function chartroom(...args: string[]): Promise<void> {
  const child = spawn(process.execPath, [COMMAND, ...args], { stdio: ["ignore", "ignore", "pipe"] });
  const [errors] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
  if (errors.length > 0) throw new Error(errors.join(""));
}

export function timeCommand({ folder, field }: Subject): Promise<Times> {
  return withFiles([["edit.yaml", overriding(field.split("."), "edit")]], async (scratch) => {
    const edit = join(scratch, "edit.yaml");
    return new Map([
      ["helm template, to compare", await millisecondsFor(() => runHelm(4, ["template", "."], folder))],
      ["template", await millisecondsFor(() => chartroom("template", folder))],
      ["check", await millisecondsFor(() => chartroom("check", folder))],
      ["diff", await millisecondsFor(() => chartroom("diff", folder, folder, "--new-values", edit))],
    ]);
  });
}
