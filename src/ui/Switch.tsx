import type { ComponentProps } from "react";
import { classes } from "./classes.ts";
import styles from "./Switch.module.css";

interface SwitchProps extends Omit<ComponentProps<"input">, "type" | "onChange"> {
  checked: boolean;
  onCheckedChange: (checked: boolean) => void;
}

/** A native checkbox, so that the visible control is the one that carries `name`. */
export function Switch({ checked, onCheckedChange, className, ...rest }: SwitchProps) {
  return (
    <input
      type="checkbox"
      role="switch"
      aria-checked={checked}
      checked={checked}
      className={classes(styles.switch, className)}
      onChange={(event) => onCheckedChange(event.target.checked)}
      {...rest}
    />
  );
}
