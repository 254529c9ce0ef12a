import { spend } from "../../../core/budget.ts";
import { BoundedCache } from "../../../core/cache.ts";

const CACHED_BYTES = 500_000;
const BYTES_PER_RESULT = 4000;

/**
 * A file is rendered again at each edit, so slow results are kept. Each is paid for every time, so that a chart is
 * within the budget or beyond it whatever was rendered before.
 */
export function costlyResults<T>(): (steps: number, key: readonly string[], compute: () => T) => T {
  const results = new BoundedCache<string, T>(CACHED_BYTES, (_, key) => key.length + BYTES_PER_RESULT);
  return (steps, parts, compute) => {
    spend(steps);
    const key = parts.map((part) => `${part.length}:${part}`).join("");
    return results.get(key) ?? results.set(key, compute());
  };
}
