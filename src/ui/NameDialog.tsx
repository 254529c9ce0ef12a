import { type RefObject, useId, useState } from "react";
import { Button } from "./Button.tsx";
import { Dialog } from "./Dialog.tsx";
import styles from "./NameDialog.module.css";
import { TextField } from "./TextField.tsx";

interface NameQuestion {
  title: string;
  description: string;
  /** The label of the button that goes ahead. */
  confirm: string;
  initial: string;
  taken: readonly string[];
  onConfirm: (name: string) => void;
}

interface NameDialogProps extends NameQuestion {
  onClose: () => void;
}

function NameDialog({ title, description, confirm, initial, taken, onConfirm, onClose }: NameDialogProps) {
  const id = useId();
  const [typed, setTyped] = useState(initial);
  const name = typed.trim();
  const isTaken = taken.includes(name);
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={id} disabled={name === "" || isTaken}>
        {confirm}
      </Button>
    </>
  );
  return (
    <Dialog title={title} description={description} actions={actions} onClose={onClose}>
      <form
        id={id}
        className={styles.form}
        onSubmit={(event) => {
          event.preventDefault();
          onConfirm(name);
          onClose();
        }}
      >
        <label htmlFor={`${id}-name`}>Name</label>
        <TextField
          id={`${id}-name`}
          value={typed}
          maxLength={100}
          aria-invalid={isTaken}
          onChange={(event) => setTyped(event.target.value)}
        />
        {isTaken && <p role="alert">That name is taken.</p>}
      </form>
    </Dialog>
  );
}

/** For a menu whose items ask for a name. The focus returns to the menu's trigger. */
export function useNameDialog(trigger: RefObject<HTMLElement | null>) {
  const [question, ask] = useState<NameQuestion>();
  const close = () => {
    ask(undefined);
    requestAnimationFrame(() => trigger.current?.focus());
  };
  return { ask, dialog: question && <NameDialog {...question} onClose={close} /> };
}
