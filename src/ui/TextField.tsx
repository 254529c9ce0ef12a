import type { ComponentProps } from "react";
import { classes } from "./classes.ts";
import styles from "./TextField.module.css";

/** Values are identifiers and code, which the browser should not correct. */
const VERBATIM = { autoComplete: "off", autoCapitalize: "off", spellCheck: false } as const;

export function TextField({ mono, className, ...rest }: ComponentProps<"input"> & { mono?: boolean }) {
  return <input {...VERBATIM} className={classes(styles.field, mono && styles.mono, className)} {...rest} />;
}

const MOST_ROWS = 20;

/** Unless it is given `rows` or a height, it grows with its text, also where the browser lacks `field-sizing`. */
export function TextArea({ className, ...rest }: ComponentProps<"textarea">) {
  const rows = String(rest.value ?? "").split("\n", MOST_ROWS).length;
  return (
    <textarea
      rows={rows}
      {...VERBATIM}
      className={classes(styles.field, styles.mono, styles.area, className)}
      {...rest}
    />
  );
}
