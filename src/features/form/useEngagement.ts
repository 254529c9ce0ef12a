import { useEffect, useRef, useState, type SyntheticEvent } from "react";

/** Whether the user is at work in an element: it had the latest focus or click, or the pointer is moving in it. */
export function useEngagement() {
  const [isPointing, setPointing] = useState(false);
  const [hasFocus, setFocus] = useState(false);
  // React passes on the events of the element's menus too, which are elsewhere in the page.
  const own = useRef<Event>(undefined);
  const claim = ({ nativeEvent }: SyntheticEvent) => (own.current = nativeEvent);
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["focusin", "pointerdown"])
      addEventListener(type, (event) => setFocus(event === own.current), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  const props = {
    onPointerMove: () => setPointing(true),
    onPointerLeave: () => setPointing(false),
    onFocusCapture: claim,
    onPointerDownCapture: claim,
  };
  return { isEngaged: isPointing || hasFocus, props };
}

/** `value`, or what it was when the hold began. */
export function useHeld<T>(value: T, isHeld: boolean): T {
  const [held, setHeld] = useState(value);
  if (!isHeld && held !== value) setHeld(value);
  return isHeld ? held : value;
}
