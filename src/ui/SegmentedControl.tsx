import { RadioGroup } from "radix-ui";
import type { ReactNode } from "react";
import styles from "./SegmentedControl.module.css";

interface SegmentedControlProps<Value> {
  label: string;
  options: readonly { value: Value; label: ReactNode }[];
  value: Value;
  onChange: (value: Value) => void;
}

export function SegmentedControl<Value extends string>(props: SegmentedControlProps<Value>) {
  return (
    <RadioGroup.Root
      className={styles.group}
      aria-label={props.label}
      value={props.value}
      onValueChange={(value) => props.onChange(value as Value)}
    >
      {props.options.map(({ value, label }) => (
        <RadioGroup.Item key={value} value={value} className={styles.segment}>
          {label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
