import { useId, useState, type FormEvent } from "react";
import type { FormNode } from "../../fields/nodes.ts";
import { Button } from "../../ui/Button.tsx";
import { hasDefault } from "./blanks.ts";
import { useFormActions } from "./context.ts";
import styles from "./Controls.module.css";
import { KeyField } from "./KeyField.tsx";

export type Naming = "Rename" | "Duplicate";

interface NamePromptProps {
  node: FormNode;
  naming: Naming;
  onClose: () => void;
}

/** Asks for the key that a value is moved or copied to. */
export function NamePrompt({ node, naming, onClose }: NamePromptProps) {
  const actions = useFormActions();
  const noteId = useId();
  const old = String(node.path.at(-1));
  const [typed, setTyped] = useState(naming === "Rename" ? old : `${old}Copy`);
  const key = typed.trim();
  const target = [...node.path.slice(0, -1), key];
  const isTaken = (actions.read(target) ?? null) !== null;
  const isRefused = isTaken && (key !== old || naming === "Duplicate");

  const close = (path = node.path) => {
    onClose();
    actions.focus(path);
  };
  const submit = (event: FormEvent) => {
    event.preventDefault();
    (naming === "Rename" ? actions.rename : actions.duplicate)(node.path, key);
    close(target);
  };
  return (
    <form className={styles.naming} onSubmit={submit}>
      <KeyField
        aria-label="New name"
        aria-invalid={isRefused}
        aria-describedby={noteId}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onCancel={close}
      />
      <Button type="submit" variant="primary" size="sm" disabled={key === "" || isTaken}>
        {naming}
      </Button>
      <Button variant="ghost" size="sm" onClick={() => close()}>
        Cancel
      </Button>
      <p id={noteId} data-refused={isRefused}>
        {isRefused
          ? `There is already a key called ${key}.`
          : naming === "Rename" &&
            hasDefault(node) &&
            `${old} will be set to null, so that Helm deletes the chart's own.`}
      </p>
    </form>
  );
}
