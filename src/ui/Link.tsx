import type { ComponentProps } from "react";
import { classes } from "./classes.ts";
import styles from "./Link.module.css";

/** Text that leads to another place in the page. */
export function Link({ className, ...rest }: ComponentProps<"button">) {
  return <button type="button" className={classes(styles.link, className)} {...rest} />;
}
