import { useState, type FocusEvent } from "react";

/** Whether the user is at work in an element: the focus is in it, or the pointer has moved there and not left. */
export function useEngagement() {
  const [isPointing, setPointing] = useState(false);
  const [hasFocus, setFocus] = useState(false);
  const props = {
    onPointerMove: () => setPointing(true),
    onPointerLeave: () => setPointing(false),
    onFocus: () => setFocus(true),
    onBlur: ({ currentTarget, relatedTarget }: FocusEvent) => setFocus(currentTarget.contains(relatedTarget)),
  };
  return { isEngaged: isPointing || hasFocus, props };
}

/** `value`, or what it was when the hold began. */
export function useHeld<T>(value: T, isHeld: boolean): T {
  const [held, setHeld] = useState(value);
  if (!isHeld && held !== value) setHeld(value);
  return isHeld ? held : value;
}
