import { type RefObject, useLayoutEffect, useRef, useState } from "react";

/** Two columns of code do not fit in less. */
export const NARROW = 520;

/** Whether the element that gets the ref is too narrow for two columns: on a phone, or in a pane that was dragged shut. */
export function useIsNarrow(): [RefObject<HTMLDivElement | null>, boolean] {
  const element = useRef<HTMLDivElement>(null);
  const [isNarrow, setNarrow] = useState(innerWidth < NARROW);
  useLayoutEffect(() => {
    // A hidden pane has no width.
    const observer = new ResizeObserver(([entry]) => setNarrow((entry!.contentRect.width || innerWidth) < NARROW));
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);
  return [element, isNarrow];
}
