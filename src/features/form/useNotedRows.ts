import { type PointerEvent, useRef } from "react";

/**
 * Chooses the rows that show their effect: the focused one, and earlier ones above it for as long as closing them would
 * pull the list from under the pointer.
 */
export function useNotedRows(keys: readonly string[], noted: readonly string[], note: (keys: string[]) => void) {
  const isPointing = useRef(false);
  const onFocus = (key: string) => {
    if (key === noted.at(-1)) return;
    const above = isPointing.current ? noted.filter((each) => keys.indexOf(each) < keys.indexOf(key)) : [];
    note([...above, key]);
  };
  const listProps = {
    onPointerDownCapture: () => (isPointing.current = true),
    onKeyDownCapture: () => (isPointing.current = false),
    onPointerLeave: ({ pointerType, currentTarget, clientX, clientY }: PointerEvent) => {
      const { left, right, top, bottom } = currentTarget.getBoundingClientRect();
      // A lifted finger leaves too, as does a pointer that a row's menu has opened under.
      if (pointerType === "touch" || (clientX > left && clientX < right && clientY > top && clientY < bottom)) return;
      isPointing.current = false;
      if (noted.length > 1) note(noted.slice(-1));
    },
  };
  return { onFocus, listProps };
}
