import type { ComponentProps } from "react";
import { TextField } from "../../ui/TextField.tsx";
import { handlePromptKey } from "./keys.ts";
import styles from "./Row.module.css";

function takeFocus(input: HTMLInputElement | null): void {
  input?.focus();
  input?.select();
}

/** Asks for the name of a key. */
export function KeyField({ onCancel, ...rest }: ComponentProps<"input"> & { onCancel: () => void }) {
  return (
    <TextField
      ref={takeFocus}
      mono
      className={styles.input}
      onKeyDown={(event) => handlePromptKey(event, onCancel)}
      {...rest}
    />
  );
}
