import type { ComponentProps, KeyboardEvent } from "react";
import { TextField } from "../../ui/TextField.tsx";
import styles from "./Row.module.css";

function takeFocus(input: HTMLInputElement | null): void {
  input?.focus();
  input?.select();
}

/** Asks for the name of a key. */
export function KeyField({ onCancel, ...rest }: ComponentProps<"input"> & { onCancel: () => void }) {
  const onKeyDown = (event: KeyboardEvent) => {
    // The key is not in the file yet, so undo here is the text box's own.
    if (/^[yz]$/i.test(event.key)) event.stopPropagation();
    if (event.key === "Escape") onCancel();
  };
  return <TextField ref={takeFocus} mono className={styles.input} onKeyDown={onKeyDown} {...rest} />;
}
