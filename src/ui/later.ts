// The line that a key changes is drawn first. Whatever else follows the key would delay it, and so waits for it.
// `useDeferredValue` does not wait: it renders as soon as the page is idle, which is often just before a frame.
import { useEffect, useState } from "react";

function useFramesLater<Value>(value: Value, frames: number): Value {
  const [late, setLate] = useState(value);
  useEffect(() => {
    if (Object.is(late, value)) return undefined;
    let frame: number;
    let afterFrame: ReturnType<typeof setTimeout> | undefined;
    const wait = (left: number) => {
      if (left > 0) frame = requestAnimationFrame(() => wait(left - 1));
      else afterFrame = setTimeout(() => setLate(value));
    };
    wait(frames);
    return () => {
      cancelAnimationFrame(frame);
      clearTimeout(afterFrame);
    };
  }, [late, value, frames]);
  return late;
}

/** For what changes with the output. Follows `value` once the next frame has been drawn. */
export const useFrameLater = <Value>(value: Value): Value => useFramesLater(value, 1);

/** For what changes with the key itself. Follows `value` after two frames, in which the output has nearly always come. */
export const useAfterOutput = <Value>(value: Value): Value => useFramesLater(value, 2);
