import { ChevronDown, Plus } from "lucide-react";
import { useState, type FormEvent } from "react";
import type { FormNode } from "../../fields/nodes.ts";
import { childShape } from "../../fields/shape.ts";
import { startingValue } from "../../fields/starting-value.ts";
import { childOf } from "../../fields/value.ts";
import { Button } from "../../ui/Button.tsx";
import { Menu, MenuChoices } from "../../ui/Menu.tsx";
import { useFormActions } from "./context.ts";
import controlStyles from "./Controls.module.css";
import { KeyField } from "./KeyField.tsx";
import { kindOf, KINDS, type Kind } from "./kinds.ts";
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

const MAX_SUGGESTIONS = 12;

/** The keys that the shape has and the map lacks, the required ones first. */
function missingKeys({ shape, value }: FormNode, typed: string): string[] {
  const sought = typed.toLowerCase();
  return [...(shape?.properties ?? [])]
    .filter(([key]) => (childOf(value, key) ?? null) === null && key.toLowerCase().includes(sought))
    .sort(([, a], [, b]) => Number(b.isRequired ?? false) - Number(a.isRequired ?? false))
    .map(([key]) => key);
}

function KeyPrompt({ parent, onClose }: { parent: FormNode; onClose: () => void }) {
  const actions = useFormActions();
  const [typed, setTyped] = useState("");
  const [chosen, setChosen] = useState<Kind>();
  const key = typed.trim();
  const startOf = (name: string) => chosen?.initial ?? startingValue(childShape(parent.shape, name)) ?? "";
  const kind = kindOf(startOf(key));
  const suggestions = missingKeys(parent, key);

  const add = (name: string) => {
    const path = [...parent.path, name];
    // A key that exists keeps its value.
    if ((childOf(parent.value, name) ?? null) === null) actions.set(path, startOf(name));
    onClose();
    actions.focus(path);
  };
  const submit = (event: FormEvent) => {
    event.preventDefault();
    add(key);
  };
  const cancel = () => {
    onClose();
    actions.focus(parent.path);
  };
  return (
    <>
      <form className={styles.prompt} onSubmit={submit}>
        <KeyField
          aria-label="New key"
          placeholder="New key"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onCancel={cancel}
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
            options={KINDS.map(({ label }) => ({ label, value: label }))}
            value={kind.label}
            onChange={(label) => setChosen(KINDS.find((each) => each.label === label))}
          />
        </Menu>
        <Button type="submit" variant="primary" size="sm" disabled={key === ""}>
          Add
        </Button>
        <Button variant="ghost" size="sm" onClick={cancel}>
          Cancel
        </Button>
      </form>
      {suggestions.length > 0 && (
        <fieldset className={controlStyles.suggestions} aria-label="Suggested keys">
          {suggestions.slice(0, MAX_SUGGESTIONS).map((name) => (
            <button
              key={name}
              type="button"
              title={childShape(parent.shape, name)?.description}
              onClick={() => add(name)}
            >
              {name}
            </button>
          ))}
          {suggestions.length > MAX_SUGGESTIONS && `Type to find ${suggestions.length - MAX_SUGGESTIONS} more`}
        </fieldset>
      )}
    </>
  );
}
