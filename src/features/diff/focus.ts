import type { MouseEvent } from "react";

/** For a button that goes with its neighbours once it has done its job. The list around them takes the focus. */
export const passFocusOn = ({ currentTarget }: MouseEvent): void =>
  currentTarget.parentElement?.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
