import { useId, useState } from "react";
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
  /** Why a name will not do, if it will not. */
  faultIn?: (name: string) => string | undefined;
  onConfirm: (name: string) => void;
}

interface NameDialogProps extends NameQuestion {
  onClose: () => void;
}

function NameDialog({ title, description, confirm, initial, taken, faultIn, onConfirm, onClose }: NameDialogProps) {
  const id = useId();
  const [typed, setTyped] = useState(initial);
  const name = typed.trim();
  const fault = taken.includes(name) ? "That name is taken." : name === "" ? undefined : faultIn?.(name);
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={id} disabled={name === "" || fault !== undefined}>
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
          maxLength={Math.max(100, initial.length * 2)}
          aria-invalid={fault !== undefined}
          onChange={(event) => setTyped(event.target.value)}
        />
        {fault && <p role="alert">{fault}</p>}
      </form>
    </Dialog>
  );
}

/** For a menu whose items ask for a name. */
export function useNameDialog() {
  const [question, ask] = useState<NameQuestion>();
  return { ask, dialog: question && <NameDialog {...question} onClose={() => ask(undefined)} /> };
}
