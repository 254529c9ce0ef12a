import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import styles from "./Button.module.css";
import { classes } from "./classes.ts";
import { ForPalette, Listed } from "./commands.tsx";
import { Tooltip } from "./Tooltip.tsx";

interface ButtonProps extends ComponentProps<"button"> {
  variant?: "primary" | "secondary" | "ghost" | "danger";
  size?: "sm" | "md";
  icon?: LucideIcon;
  /** The palette offers it too, under this name. */
  command?: string;
}

export function Button(props: ButtonProps) {
  const { variant = "secondary", size = "md", icon: Icon, command, className, children, ...rest } = props;
  return (
    <button type="button" className={classes(styles.button, styles[variant], styles[size], className)} {...rest}>
      {Icon && <Icon />}
      {children}
      {command && !rest.disabled && (
        <ForPalette>
          <Listed section="Actions" icon={Icon}>
            {command}
          </Listed>
        </ForPalette>
      )}
    </button>
  );
}

interface IconButtonProps extends Omit<ButtonProps, "children"> {
  icon: LucideIcon;
  /** The accessible name and the tooltip. */
  label: string;
  shortcut?: string;
}

export function IconButton({ label, shortcut, className, ...rest }: IconButtonProps) {
  return (
    <Tooltip content={label} shortcut={shortcut}>
      <Button variant="ghost" aria-label={label} className={classes(styles.square, className)} {...rest} />
    </Tooltip>
  );
}
