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

/** Inputs for the requests and limits that have no row. One stays once it is filled, so that nothing moves. */
export function ResourcesEditor({ node, disabled }: EditorProps) {
  const actions = useFormActions();
  const [offered, setOffered] = useState<readonly Amount[]>([]);
  const shown = AMOUNTS.filter((amount) => offered.includes(amount) || !hasRow(node, amount));
  if (shown.length > offered.length) setOffered(shown);

  const write = ({ keys }: Amount, typed: string) => {
    const path = [...node.path, ...keys];
    if (typed === "") actions.reset(path);
    else actions.type(path, typed);
    actions.setView(node, "open");
  };
  return (
    <>
      {shown.length > 0 && (
        <fieldset className={styles.amounts} aria-label={`Amounts of ${node.name}`} disabled={disabled}>
          {shown.map((amount) => (
            <label key={amount.label} className={styles.amount}>
              <span>{amount.label}</span>
              <TextField
                mono
                placeholder="not set"
                value={textAt(node.value, ...amount.keys)}
                onChange={({ target }) => write(amount, target.value.trim())}
              />
            </label>
          ))}
        </fieldset>
      )}
      <Remarks remarks={guideFor(node)?.remarks} />
    </>
  );
}
