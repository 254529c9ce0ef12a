import type { ByteString } from "../../../core/bytes.ts";

const MOST_ENTRIES = 2000;
const LONGEST_KEY = 1000;

/** Remembers the results for short texts, and forgets them all when there are too many. */
export function memoized<T extends object>(compute: (text: ByteString) => T): (text: ByteString) => T {
  const results = new Map<ByteString, T>();
  return (text) => {
    if (text.length > LONGEST_KEY) return compute(text);
    let result = results.get(text);
    if (result === undefined) {
      if (results.size === MOST_ENTRIES) results.clear();
      results.set(text, (result = compute(text)));
    }
    return result;
  };
}
