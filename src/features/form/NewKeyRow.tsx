import { ChevronDown, Plus } from "lucide-react";
import { useState, type FormEvent, type KeyboardEvent } from "react";
import type { FormNode } from "../../fields/nodes.ts";
import { childOf } from "../../fields/value.ts";
import { Button } from "../../ui/Button.tsx";
import { Menu, MenuChoices } from "../../ui/Menu.tsx";
import { TextField } from "../../ui/TextField.tsx";
import { useFormActions } from "./context.ts";
import { KINDS } from "./kinds.ts";
import styles from "./Row.module.css";
import { indentation } from "./ValueRow.tsx";

interface NewKeyRowProps {
  parent: FormNode;
  depth: number;
  locked: boolean;
}

/** The one for the top level is always at the end of the form, as a button until it is needed. */
export function NewKeyRow({ parent, depth, locked }: NewKeyRowProps) {
  const actions = useFormActions();
  const [isAsking, setAsking] = useState(depth > 0);
  const close = () => {
    setAsking(false);
    actions.askForKey(undefined);
  };
  return (
    <div className={styles.row} style={indentation(depth)}>
      {isAsking && !locked ? (
        <KeyPrompt parent={parent} onClose={close} />
      ) : (
        <Button
          variant="ghost"
          size="sm"
          icon={Plus}
          className={styles.addValue}
          disabled={locked}
          onClick={() => setAsking(true)}
        >
          Add a value
        </Button>
      )}
    </div>
  );
}

const focusOnMount = (input: HTMLInputElement | null) => input?.focus();

function KeyPrompt({ parent, onClose }: { parent: FormNode; onClose: () => void }) {
  const actions = useFormActions();
  const [typed, setTyped] = useState("");
  const [kindIndex, setKindIndex] = useState(0);
  const kind = KINDS[kindIndex] ?? KINDS[0];
  const key = typed.trim();

  const submit = (event: FormEvent) => {
    event.preventDefault();
    const path = [...parent.path, key];
    // A key that exists keeps its value.
    if ((childOf(parent.value, key) ?? null) === null) actions.set(path, kind.initial);
    onClose();
    actions.focus(path);
  };
  const cancel = () => {
    onClose();
    actions.focus(parent.path);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    // The key is not in the file yet, so undo here is the text box's own.
    if (/^[yz]$/i.test(event.key)) event.stopPropagation();
    if (event.key === "Escape") cancel();
  };
  return (
    <form className={styles.prompt} onSubmit={submit}>
      <TextField
        ref={focusOnMount}
        mono
        className={styles.input}
        aria-label="New key"
        placeholder="New key"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <Menu
        trigger={
          <Button size="sm" icon={kind.icon} aria-label={`Kind of value: ${kind.label}`}>
            {kind.label}
            <ChevronDown />
          </Button>
        }
      >
        <MenuChoices
          options={KINDS.map(({ label }, value) => ({ label, value }))}
          value={kindIndex}
          onChange={setKindIndex}
        />
      </Menu>
      <Button type="submit" variant="primary" size="sm" disabled={key === ""}>
        Add
      </Button>
      <Button variant="ghost" size="sm" onClick={cancel}>
        Cancel
      </Button>
    </form>
  );
}
