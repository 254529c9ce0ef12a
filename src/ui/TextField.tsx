import type { ComponentProps } from "react";
import { classes } from "./classes.ts";
import styles from "./TextField.module.css";

/** Values are identifiers and code, which the browser should not correct. */
const VERBATIM = { autoComplete: "off", autoCapitalize: "off", spellCheck: false } as const;

export function TextField({ mono, className, ...rest }: ComponentProps<"input"> & { mono?: boolean }) {
  return <input {...VERBATIM} className={classes(styles.field, mono && styles.mono, className)} {...rest} />;
}

export function TextArea({ className, ...rest }: ComponentProps<"textarea">) {
  return <textarea {...VERBATIM} className={classes(styles.field, styles.mono, styles.area, className)} {...rest} />;
}
