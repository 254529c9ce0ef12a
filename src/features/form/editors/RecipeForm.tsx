import { useId, useState, type FormEvent, type KeyboardEvent } from "react";
import { faultsIn, objections, type Recipe } from "../../../fields/guides/guide.ts";
import { Button } from "../../../ui/Button.tsx";
import { TextField } from "../../../ui/TextField.tsx";
import { handlePromptKey } from "../keys.ts";
import styles from "./Editors.module.css";
import { Remarks } from "./Remarks.tsx";

interface RecipeFormProps {
  recipe: Recipe;
  name: string;
  action: string;
  onSubmit: (answers: string[]) => void;
  onCancel: () => void;
}

const controlsOf = (form: HTMLElement | null) => form?.querySelectorAll<HTMLElement>("input, select");

const focusFirst = (form: HTMLElement | null) => controlsOf(form)?.[0]?.focus();

export function RecipeForm({ recipe, name, action, onSubmit, onCancel }: RecipeFormProps) {
  const { inputs } = recipe;
  const faultId = useId();
  const [typed, setTyped] = useState(() => inputs.map(({ initial, choices }) => initial ?? choices?.[0] ?? ""));
  const [isChecked, setChecked] = useState(false);
  const answers = typed.map((text, index) => (inputs[index]?.isVerbatim ? text : text.trim()));
  const faults = faultsIn(recipe, answers);
  const faulty = faults.findIndex(Boolean);

  const submit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    if (faulty < 0) return onSubmit(answers);
    setChecked(true);
    controlsOf(event.currentTarget)?.[faulty]?.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => handlePromptKey(event, onCancel);
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- the keys come from its controls
    <form ref={focusFirst} className={styles.form} aria-label={name} onSubmit={submit} onKeyDown={onKeyDown}>
      {inputs.map(({ label, example, choices }, index) => {
        const isFaulty = isChecked && index === faulty;
        const control = {
          value: typed[index],
          onChange: ({ target }: { target: { value: string } }) => setTyped(typed.with(index, target.value)),
        };
        return (
          <label key={label}>
            {label}
            {choices ? (
              <select {...control}>
                {choices.map((choice) => (
                  <option key={choice}>{choice}</option>
                ))}
              </select>
            ) : (
              <TextField
                {...control}
                mono
                placeholder={example}
                aria-invalid={isFaulty}
                aria-describedby={isFaulty ? faultId : undefined}
              />
            )}
          </label>
        );
      })}
      <div className={styles.submit}>
        <Button type="submit" variant="primary" size="sm">
          {action}
        </Button>
        <Button variant="ghost" size="sm" onClick={onCancel}>
          Cancel
        </Button>
      </div>
      <div id={faultId} role="alert" className={styles.fault}>
        <Remarks remarks={objections(isChecked && faults[faulty])} />
      </div>
    </form>
  );
}
