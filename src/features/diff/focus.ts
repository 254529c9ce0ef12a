import type { MouseEvent } from "react";

/** For a button that goes away once it has done its job: the list around it takes the focus, which would be lost. */
export const passFocusOn = ({ currentTarget }: MouseEvent): void =>
  currentTarget.parentElement?.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
