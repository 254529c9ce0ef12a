import { exceeded, LimitError, LIMITS, withBudget } from "../../../core/budget.ts";
import { type Failure, failure } from "../../../core/diagnostic.ts";

const MIB = 1024 * 1024;

const refusal = (what: string, limit: number, unit: string): Failure =>
  failure("limit", exceeded(what, limit, unit).message);

/** Holds a chart to the limits, entry by entry, before any of them is read. */
export class ChartQuota {
  #entries = 0;
  #bytes = 0;

  admit(path: string, size: number): void {
    if (size > LIMITS.fileBytes) throw refusal(`the file ${path}`, LIMITS.fileBytes / MIB, "MiB");
    if (++this.#entries > LIMITS.archiveEntries) {
      throw refusal(`at ${path}, the chart`, LIMITS.archiveEntries, "files and folders");
    }
    if ((this.#bytes += size) > LIMITS.archiveBytes) {
      throw refusal(`at ${path}, the chart`, LIMITS.archiveBytes / MIB, "MiB");
    }
  }
}

/** For a host to wrap around its use of .helmignore, whose rules a stranger can multiply. */
export function metered<T>(job: () => T): T {
  try {
    return withBudget(job);
  } catch (error) {
    throw error instanceof LimitError ? refusal("the work of applying .helmignore", LIMITS.steps, "steps") : error;
  }
}

/** For a host to call before it reads a .tgz into memory. */
export function checkArchiveSize(name: string, size: number): void {
  if (size > LIMITS.archiveBytes) throw refusal(`the archive ${name}`, LIMITS.archiveBytes / MIB, "MiB");
}
