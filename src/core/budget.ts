const MIB = 1024 * 1024;

/** Every limit on a stranger's input. docs/limits.md states them. */
export const LIMITS = {
  steps: 50_000_000,
  callDepth: 100_000,
  stringBytes: 64 * MIB,
  outputBytes: 128 * MIB,
  listItems: 2_000_000,
  nesting: 500,
  valueNodes: 1_000_000,
  documentBytes: 16 * MIB,
  yamlAliasNodes: 1_000_000,
  fileBytes: 5 * MIB,
  archiveBytes: 100 * MIB,
  archiveEntries: 20_000,
  subchartLevels: 32,
  subcharts: 2000,
  templates: 50_000,
} as const;

/** Text that is built or scanned costs one step for this many bytes. */
const BYTES_PER_STEP = 16;

/** Functions that swallow their own errors let this one through. */
export class LimitError extends Error {}

export const exceeded = (what: string, limit: number, unit: string): LimitError =>
  new LimitError(`${what} exceeds the limit of ${limit.toLocaleString("en-US")} ${unit}`);

// Templates run synchronously, so one meter serves them all and need not be handed to every function.
// In an object, V8 would keep these as floats for the sake of `Infinity`, and box one at each step.
let left = Infinity;
let nodesLeft = Infinity;

/** Runs one synchronous job on a fresh budget of steps. */
export function withBudget<T>(job: () => T): T {
  const outer = { left, nodesLeft };
  left = LIMITS.steps;
  nodesLeft = Infinity;
  try {
    return job();
  } finally {
    ({ left, nodesLeft } = outer);
  }
}

export const stepsLeft = (): number => left;

/** What was spent since `stepsLeft()` gave `before`. Outside a budget nothing is. */
export const stepsSince = (before: number): number => (before === Infinity ? 0 : before - left);

/** A step is about 50 ns of work or 16 bytes of memory. Call it in any loop whose length a chart decides. */
export function spend(steps: number): void {
  if ((left -= steps) < 0) throw exceeded("the work of this render", LIMITS.steps, "steps");
}

export const spendOnBytes = (bytes: number): void => spend(Math.floor(bytes / BYTES_PER_STEP));

/** Call before building a string that can be far larger than its ingredients. */
export function checkStringSize(bytes: number): void {
  if (bytes > LIMITS.stringBytes) throw exceeded("a string", LIMITS.stringBytes / MIB, "MiB");
}

/** Call before building a list that can be far larger than its ingredients. */
export function checkListSize(items: number): void {
  if (items > LIMITS.listItems) throw exceeded("a list", LIMITS.listItems, "items");
}

/** Call for each node of a recursive walk: it stops values that contain themselves or share exponentially. */
export function visit(depth: number): void {
  if (depth > LIMITS.nesting)
    throw exceeded("the nesting of a value (does it contain itself?)", LIMITS.nesting, "levels");
  if (--nodesLeft < 0) throw exceeded("a value, with shared parts counted at each use,", LIMITS.valueNodes, "nodes");
  spend(4);
}

/** Limits the walks from here on, such as those of one function call, or with `Infinity` stops limiting them. */
export function limitNodes(count: number = LIMITS.valueNodes): void {
  nodesLeft = count;
}

/** What an empty map weighs, in steps. */
export const STEPS_PER_MAP = 20;

/** Call before reading YAML or JSON, whose tree is many times the size of its text. */
export function checkDocumentSize(bytes: number): void {
  if (bytes > LIMITS.documentBytes) throw exceeded("a YAML or JSON document", LIMITS.documentBytes / MIB, "MiB");
}
