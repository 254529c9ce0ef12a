import { useEffect, useState } from "react";

/** Follows `value` once a frame has been drawn, so that what depends on it never delays that frame. */
export function useFrameLater<Value>(value: Value): Value {
  const [late, setLate] = useState(value);
  useEffect(() => {
    // Unlike `useDeferredValue`, which renders as soon as the page is idle, and so often just before the frame.
    let afterFrame: ReturnType<typeof setTimeout> | undefined;
    const frame = requestAnimationFrame(() => (afterFrame = setTimeout(() => setLate(value))));
    return () => {
      cancelAnimationFrame(frame);
      clearTimeout(afterFrame);
    };
  }, [value]);
  return late;
}
