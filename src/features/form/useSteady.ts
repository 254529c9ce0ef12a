import { useCallback, useLayoutEffect, useRef } from "react";

/** One function for good, which calls the latest `handler`. So a memoized component need not draw again for it. */
export function useSteady<Arguments extends unknown[], Result>(handler: (...given: Arguments) => Result) {
  const latest = useRef(handler);
  useLayoutEffect(() => void (latest.current = handler));
  return useCallback((...given: Arguments) => latest.current(...given), []);
}
