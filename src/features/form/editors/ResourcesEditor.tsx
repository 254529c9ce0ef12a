import { useState } from "react";
import { textAt } from "../../../fields/guides/guide.ts";
import { guideFor } from "../../../fields/guides/index.ts";
import { nodesAlong, type FormNode } from "../../../fields/nodes.ts";
import { TextField } from "../../../ui/TextField.tsx";
import { useFormActions } from "../context.ts";
import styles from "./Editors.module.css";
import type { EditorProps } from "./props.ts";
import { Remarks } from "./Remarks.tsx";

const AMOUNTS = [
  { keys: ["requests", "cpu"], label: "CPU request" },
  { keys: ["limits", "cpu"], label: "CPU limit" },
  { keys: ["requests", "memory"], label: "Memory request" },
  { keys: ["limits", "memory"], label: "Memory limit" },
] as const;

type Amount = (typeof AMOUNTS)[number];

const hasRow = (node: FormNode, { keys }: Amount): boolean => nodesAlong(node, keys).length === keys.length;

/** Inputs for the requests and limits that have no row yet. */
export function ResourcesEditor({ node, disabled }: EditorProps) {
  const lacksOne = !AMOUNTS.every((amount) => hasRow(node, amount));
  // It stays when the last is filled, so that nothing moves under the pointer.
  const [hasLacked, setLacked] = useState(false);
  if (lacksOne && !hasLacked) setLacked(true);
  return (
    <>
      {hasLacked && (
        <fieldset className={styles.amounts} aria-label={`Amounts of ${node.name}`} disabled={disabled}>
          {AMOUNTS.map((amount) => (
            <AmountCell key={amount.label} node={node} amount={amount} />
          ))}
        </fieldset>
      )}
      <Remarks remarks={guideFor(node)?.remarks} />
    </>
  );
}

function AmountCell({ node, amount }: { node: FormNode; amount: Amount }) {
  const actions = useFormActions();
  const [isTyping, setTyping] = useState(false);
  const path = [...node.path, ...amount.keys];
  const text = textAt(node.value, ...amount.keys);

  if (hasRow(node, amount) && !isTyping) {
    const show = () => {
      for (const parent of nodesAlong(node, amount.keys.slice(0, 1))) actions.setView(parent, "open");
      actions.focus(path);
    };
    return (
      <button type="button" className={styles.amount} onClick={show}>
        <span>{amount.label}</span> <code>{text || "not set"}</code>
      </button>
    );
  }
  const write = (typed: string) => {
    setTyping(true);
    if (typed === "") actions.reset(path);
    else actions.type(path, typed);
    actions.setView(node, "open");
  };
  return (
    <label className={styles.amount}>
      <span>{amount.label}</span>
      <TextField
        mono
        placeholder="not set"
        value={text}
        onChange={({ target }) => write(target.value.trim())}
        onBlur={() => setTyping(false)}
      />
    </label>
  );
}
