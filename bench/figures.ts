/** What ten times the input may cost: "about ten times", with room for the collector. */
export const MOST_GROWTH = 13;

export const percentile = (numbers: readonly number[], share: number): number =>
  numbers.toSorted((a, b) => a - b)[Math.min(numbers.length - 1, Math.floor(numbers.length * share))] ?? NaN;

/** Prints a figure beside its target, and makes the run fail if it misses. */
export function report(what: string, figure: string, target: string, isMet: boolean): void {
  console.log(`${isMet ? "ok  " : "MISS"} ${what.padEnd(52)} ${figure.padEnd(44)} target: ${target}`);
  if (!isMet) process.exitCode = 1;
}

export async function millisecondsFor(job: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await job();
  return performance.now() - started;
}

export async function medianMilliseconds(runs: number, job: (run: number) => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) times.push(await millisecondsFor(() => job(run)));
  return percentile(times, 0.5);
}
