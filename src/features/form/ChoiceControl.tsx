import { ChevronDown } from "lucide-react";
import type { Scalar } from "../../fields/value.ts";
import { classes } from "../../ui/classes.ts";
import fieldStyles from "../../ui/TextField.module.css";
import { blankLabel } from "./blanks.ts";
import { useFormActions } from "./context.ts";
import styles from "./Controls.module.css";
import type { ControlProps } from "./ScalarControl.tsx";

interface ChoiceProps extends ControlProps {
  value: Scalar;
  choices: readonly Scalar[];
}

/** One of the allowed values. The current one and the default are listed even if they are none of them. */
export function ChoiceControl({ node, value, choices, ...rest }: ChoiceProps) {
  const actions = useFormActions();
  const { name, path, inherited } = node;
  const options = [...new Set([value, ...(inherited === "" ? [""] : []), ...choices])].sort(
    (a, b) => choices.indexOf(a) - choices.indexOf(b),
  );
  // The number 1 and the text "1" must not look alike.
  const textOf = (option: Scalar) =>
    typeof option === "string" && options.some((other) => other !== option && String(other) === option)
      ? JSON.stringify(option)
      : String(option);
  const labelOf = (option: Scalar) => {
    if (option === null || option === "") return option === value ? blankLabel(node) : option === "" ? "empty" : "null";
    return choices.includes(option) ? textOf(option) : `${textOf(option)} (not a choice)`;
  };
  return (
    <div className={styles.adorned}>
      <select
        {...rest}
        name={name}
        aria-label={name}
        className={classes(fieldStyles.field, fieldStyles.mono, styles.select)}
        data-blank={value === null || value === ""}
        value={textOf(value)}
        onChange={(event) => actions.set(path, options[event.target.selectedIndex] ?? null)}
      >
        {options.map((option) => (
          <option key={textOf(option)} value={textOf(option)}>
            {labelOf(option)}
          </option>
        ))}
      </select>
      <ChevronDown className={styles.chevron} />
    </div>
  );
}
