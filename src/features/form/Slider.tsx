import type { FormNode } from "../../fields/nodes.ts";
import { isBlank, isCollection } from "../../fields/value.ts";
import { useFormActions } from "./context.ts";
import styles from "./Controls.module.css";

/** The author's slider, under the value's own control. It cannot show an amount in another unit. */
export function Slider({ node: { name, path, value, shape }, disabled }: { node: FormNode; disabled: boolean }) {
  const actions = useFormActions();
  if (!shape?.slider || isCollection(value)) return null;
  const { minimum, maximum, step, unit } = shape.slider;
  const isText = typeof value === "string" ? shape.types?.includes("string") !== false : shape.types?.[0] === "string";
  const suffix = isText ? unit : "";
  const text = String(value);
  const amount = text.endsWith(suffix) ? Number(text.slice(0, text.length - suffix.length)) : NaN;
  return (
    <input
      type="range"
      className={styles.slider}
      aria-label={`Slider for ${name}`}
      aria-valuetext={isBlank(value) ? "not set" : text}
      data-adrift={Number.isNaN(amount)}
      disabled={disabled}
      min={minimum}
      max={maximum}
      step={step}
      value={Number.isNaN(amount) ? minimum : amount}
      onChange={({ target }) => actions.type(path, isText ? target.value + unit : target.valueAsNumber)}
    />
  );
}
