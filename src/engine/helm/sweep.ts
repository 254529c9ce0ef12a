import { spend, stepsLeft } from "../../core/budget.ts";
import type { Span } from "../incremental/span.ts";
import type { FileRun, Job } from "./templates.ts";

/**
 * One render's way through the files. It passes over those that no change can reach without looking at them, since in
 * a large chart, fetching each file's reads from memory takes longer than all the rest of an edit.
 */
export class Sweep {
  /** These three go by a file's place, and start as those of the last render. */
  readonly runs: FileRun[];
  readonly outputBytes: number[];
  /** What the run cost, or -1 if it must be looked at in every render. */
  readonly #steps: number[];
  readonly #jobs: readonly Job[];
  readonly #affected: Span;

  constructor(jobs: readonly Job[], affected: Span, last: Sweep | undefined) {
    const same = last && last.#jobs === jobs ? last : undefined;
    this.#jobs = jobs;
    this.#affected = affected;
    this.runs = same ? same.runs.slice() : [];
    this.outputBytes = same ? same.outputBytes : [];
    this.#steps = same ? same.#steps : [];
  }

  /** Whether the last run of that file stands. */
  passOver(place: number): boolean {
    const steps = this.#steps[place] ?? -1;
    if (steps < 0 || steps > stepsLeft() || this.#affected.has(place)) return false;
    spend(steps);
    return true;
  }

  enter(place: number, run: FileRun): void {
    const before = this.runs[place];
    if (run === before) return;
    const { job, reads, writes, steps, outcome } = run;
    // Other writes than the last time may matter to any later file.
    if (writes.length > 0 || before?.writes.length) this.#affected.cover(place, this.#jobs.length);
    // The `.Template` of a chart's last file stays in its context, where a parent can see it.
    const leavesTrace = writes.length > 0 || job.scopePath !== this.#jobs[place + 1]?.scopePath;
    this.runs[place] = run;
    this.outputBytes[place] = outcome.output?.length ?? 0;
    this.#steps[place] = reads && !leavesTrace ? steps : -1;
    if (!reads || leavesTrace) return;
    for (let i = 0; i < reads.cells.length; i++) reads.cells[i]!.readers.cover(place, place);
  }
}
