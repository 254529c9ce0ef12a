import { Dialog as Radix } from "radix-ui";
import { type ComponentProps, type ReactNode, useRef } from "react";
import { classes } from "./classes.ts";
import styles from "./Dialog.module.css";
import { returnFocus } from "./focus.ts";

interface ModalProps extends ComponentProps<typeof Radix.Content> {
  onClose: () => void;
  /** It has gone, and the focus is back where it came from. */
  onClosed?: () => void;
}

/** Open for as long as it is rendered. */
export function Modal({ onClose, onClosed, ...rest }: ModalProps) {
  const finish = () => {
    returnFocus();
    onClosed?.();
  };
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className={styles.scrim} />
        <Radix.Content aria-modal onCloseAutoFocus={finish} {...rest} />
      </Radix.Portal>
    </Radix.Root>
  );
}

interface DialogProps {
  title: string;
  description: ReactNode;
  /** The buttons; the first takes the focus, unless the children have a control. */
  actions: ReactNode;
  onClose: () => void;
  className?: string;
  children?: ReactNode;
}

export function Dialog({ title, description, actions, onClose, className, children }: DialogProps) {
  // A stray click beside it must not throw away what was typed.
  const hasInput = useRef(false);
  return (
    <Modal
      className={classes(styles.dialog, className)}
      onClose={onClose}
      onInput={() => (hasInput.current = true)}
      onInteractOutside={(event) => hasInput.current && event.preventDefault()}
    >
      <Radix.Title className={styles.title}>{title}</Radix.Title>
      <Radix.Description className={styles.description}>{description}</Radix.Description>
      {children}
      <div className={styles.actions}>{actions}</div>
    </Modal>
  );
}
