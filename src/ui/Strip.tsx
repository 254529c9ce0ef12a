import type { LucideIcon } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { announce } from "./announce.ts";
import { classes } from "./classes.ts";
import styles from "./Strip.module.css";

interface StripProps {
  label: string;
  tone: "accent" | "warning";
  icon: LucideIcon;
  message: ReactNode;
  actions: ReactNode;
  /** Shown below the message. */
  children?: ReactNode;
}

/** A notice across the page, which stays until it is dealt with and blocks nothing. */
export function Strip({ label, tone, icon: Icon, message, actions, children }: StripProps) {
  const text = useRef<HTMLParagraphElement>(null);
  // A live region says only what changes after it has appeared.
  useEffect(() => announce(text.current!.textContent), []);
  return (
    <section className={classes(styles.strip, styles[tone])} aria-label={label}>
      <div className={styles.line}>
        <Icon />
        <p ref={text} aria-live="polite">
          {message}
        </p>
        {actions}
      </div>
      {children}
    </section>
  );
}
