import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { filesOf, ROLE_FOLDER } from "../../src/engine/conformance/ansible.ts";
import type { Answer } from "../../src/engine/conformance/snippets.ts";

export type AskAnsible = (snippets: readonly string[]) => Promise<Answer[]>;

/** Keeps one process of real Ansible for as long as `job` runs. */
export async function withAnsible(job: (ask: AskAnsible) => Promise<void>): Promise<void> {
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");
  const python = process.env.ANSIBLE_PYTHON ?? join(cache, "chartroom-reference", "ansible", "bin", "python");
  if (!existsSync(python))
    throw new Error("Set ANSIBLE_PYTHON to the path of a Python that has ansible-core 2.20 and passlib.");
  const child = spawn(python, [join(import.meta.dirname, "oracle.py"), ROLE_FOLDER], {
    env: { ...process.env, TZ: "UTC", LC_ALL: "C.UTF-8", PASSLIB_BUILTIN_BCRYPT: "enabled" },
    stdio: ["pipe", "pipe", "ignore"],
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  try {
    await job(async (snippets) => {
      child.stdin.write(snippets.map((snippet) => `${JSON.stringify(filesOf(snippet))}\n`).join(""));
      const answers: Answer[] = [];
      for (const snippet of snippets) {
        const line = await lines.next();
        if (line.done) throw new Error(`Ansible stopped at ${JSON.stringify(snippet)}. Is passlib installed?`);
        answers.push(JSON.parse(line.value) as Answer);
      }
      return answers;
    });
  } finally {
    child.stdin.end();
  }
}
