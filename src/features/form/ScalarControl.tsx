import { useState } from "react";
import type { FormNode } from "../../fields/nodes.ts";
import { typesOf } from "../../fields/starting-value.ts";
import type { Scalar } from "../../fields/value.ts";
import { Switch } from "../../ui/Switch.tsx";
import { blankLabel } from "./blanks.ts";
import { ChoiceControl } from "./ChoiceControl.tsx";
import { useFormActions } from "./context.ts";
import controlStyles from "./Controls.module.css";
import styles from "./Row.module.css";
import { TextControl } from "./TextControl.tsx";

export interface ControlProps {
  node: FormNode;
  disabled: boolean;
  "aria-describedby": string;
  "aria-invalid": boolean | undefined;
}

function isSwitch({ value, shape, chartDefault }: FormNode): boolean {
  if (shape?.choices?.some((choice) => typeof choice === "string")) return false;
  if (value !== null) return typeof value === "boolean";
  return typeof chartDefault === "boolean" || typesOf(shape).join() === "boolean";
}

/** The control that suits a single value and its shape. */
export function ScalarControl({ value, ...props }: ControlProps & { value: Scalar }) {
  const actions = useFormActions();
  // Typing `true` must not turn the box into a switch.
  const [isTyping, setTyping] = useState(false);
  const { node, ...rest } = props;
  const { name, path, shape } = node;

  if (!isTyping && isSwitch(node)) {
    return (
      <div className={styles.control}>
        <Switch
          {...rest}
          name={name}
          aria-label={name}
          checked={value === true}
          onCheckedChange={(checked) => actions.set(path, checked)}
        />
        {value === null && <span className={controlStyles.blank}>{blankLabel(node)}</span>}
      </div>
    );
  }
  const common = { ...props, value, "aria-required": shape?.isRequired };
  return !isTyping && shape?.choices?.length ? (
    <ChoiceControl {...common} choices={shape.choices} />
  ) : (
    <TextControl {...common} onTyping={setTyping} />
  );
}
