import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** Runs `job` in a temporary folder that holds `files`. */
export async function withFiles<T>(
  files: Iterable<readonly [string, string | Uint8Array]>,
  job: (folder: string) => Promise<T>,
): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "chartroom-"));
  try {
    for (const [path, content] of files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    return await job(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
