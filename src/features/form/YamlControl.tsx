import { useState } from "react";
import { merge } from "../../fields/merge.ts";
import { printDocument } from "../../fields/print.ts";
import { readValue, type ReadError } from "../../fields/read.ts";
import { isBlank } from "../../fields/value.ts";
import { activeText, useLayers } from "../../state/values/layers.ts";
import { Button } from "../../ui/Button.tsx";
import { TextArea } from "../../ui/TextField.tsx";
import { useFormActions } from "./context.ts";
import styles from "./Row.module.css";
import type { ControlProps } from "./ScalarControl.tsx";

interface Draft {
  text: string;
  error: ReadError | undefined;
  /** The draft stands for as long as nothing else changes the file. */
  file: string;
  layer: number;
}

/** A whole subtree as text. What differs from the defaults is written to the file as it is typed. */
export function YamlControl({ node, ...rest }: ControlProps) {
  const actions = useFormActions();
  const file = useLayers(activeText);
  const [latest, setDraft] = useState<Draft>();
  const active = useLayers((state) => state.active);
  const draft = latest?.file === file && latest.layer === active ? latest : undefined;

  // What a higher layer sets is left out, or it would be copied down into this one.
  const shown =
    (node.setBy ?? active) > active && !rest.disabled ? merge(node.inherited, node.layers[active]) : node.value;

  const write = (text: string) => {
    const { value, error } = readValue(text);
    const isEmptied = text.trim() === "" && isBlank(node.inherited);
    if (value !== undefined) actions.type(node.path, isEmptied ? (node.inherited ?? null) : value);
    setDraft({ text, error, file: activeText(useLayers.getState()), layer: active });
  };
  const close = () => {
    actions.setView(node, "open");
    actions.focus(node.path);
  };
  return (
    <div className={styles.yaml}>
      <TextArea
        {...rest}
        name={node.name}
        aria-label={node.name}
        aria-invalid={draft?.error !== undefined || rest["aria-invalid"]}
        className={styles.area}
        wrap="off"
        placeholder={node.field?.help.example}
        value={draft?.text ?? (isBlank(shown) ? "" : `${printDocument(shown ?? null)}\n`)}
        onChange={(event) => write(event.target.value)}
        onKeyDown={(event) => event.key === "Escape" && !draft?.error && close()}
      />
      <output className={draft?.error && styles.error}>
        {draft?.error
          ? `Line ${draft.error.line}: ${draft.error.message}`
          : "Changed values go to your file; comments typed here do not."}
      </output>
      <Button size="sm" onClick={close}>
        {draft?.error ? "Discard" : "Done"}
      </Button>
    </div>
  );
}
