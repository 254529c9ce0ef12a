import { useEffect, useEffectEvent, useId, useRef, useState } from "react";

import { counted } from "../../../core/wording.ts";
import { pathName } from "../../../fields/path.ts";
import { textAt } from "../../../kubernetes/object.ts";
import { useAnswer } from "../../../state/output/answers.ts";
import { useFieldTree } from "../../../state/chart/chart.ts";
import { applyChanges } from "../../../state/values/edits.ts";
import { Button } from "../../../ui/Button.tsx";
import { TextField } from "../../../ui/TextField.tsx";
import type { Steering } from "../../../worker/inspector/questions.ts";
import type { Fact } from "../facts/fact.ts";
import styles from "./Fact.module.css";

const MOST_SHOWN = 6;

const TYPES: Record<string, string> = { number: "a number", boolean: "true or false" };

function Outcome({ steering }: { steering: Steering }) {
  switch (steering.type) {
    case "fails":
      return `That does not render: ${steering.message}`;
    case "mistyped":
      return `Kubernetes takes ${TYPES[steering.wanted] ?? "text"} here, and the template would not print that.`;
    case "differs":
      return steering.nearest ? (
        <>
          No value gives exactly that. The template would print <code>{steering.nearest}</code>
        </>
      ) : (
        "No value gives exactly that. Try the values below."
      );
    case "found": {
      const { changes, otherLines, otherResources } = steering;
      const besides = [
        ...(otherLines > 0 ? [`${counted(otherLines, "other line")} here`] : []),
        ...(otherResources > 0 ? [counted(otherResources, "other resource")] : []),
      ];
      return (
        <>
          {changes.slice(0, MOST_SHOWN).map(({ path, value }) => (
            <span key={pathName(path)} className={styles.step}>
              Sets <code>{pathName(path)}</code> to <code>{value === "" ? '""' : String(value)}</code>
            </span>
          ))}
          {changes.length > MOST_SHOWN && <span className={styles.step}>and {changes.length - MOST_SHOWN} more.</span>}
          {besides.length > 0 && <span className={styles.besides}>This also changes {besides.join(" and ")}.</span>}
        </>
      );
    }
  }
}

/** The user types what the output should say. Nothing is written until a trial render has given just that. */
export function FactEditor({ fact, label, onDone }: { fact: Fact; label: string; onDone: () => void }) {
  const current = textAt(fact.field.data);
  const [draft, setDraft] = useState(current);
  const [isSubmitted, setSubmitted] = useState(false);
  const text = draft.trim();
  const isEdited = text !== current.trim();
  const about = { id: fact.resource.manifest.id, path: fact.field.path, text };
  const { state, answer } = useAnswer("steering", isEdited ? about : undefined);
  const tree = useFieldTree();
  const outcomeId = useId();

  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // The user may have moved on while the trace was under way.
    if (document.activeElement?.contains(input.current)) input.current?.select();
  }, []);

  const apply = useEffectEvent(() => {
    if (answer?.type !== "found" || !tree) return;
    onDone();
    applyChanges(
      tree.defaults,
      answer.changes.map((change) => ({ ...change, isExample: false })),
    );
  });
  useEffect(() => {
    if (isSubmitted) apply();
  }, [isSubmitted, answer, tree]);

  const isRefused = isEdited && state !== "waiting" && answer?.type !== "found";
  return (
    <form
      className={styles.editor}
      onSubmit={(event) => {
        event.preventDefault();
        if (isEdited) setSubmitted(true);
        else onDone();
      }}
    >
      <TextField
        ref={input}
        mono
        aria-label={label}
        aria-invalid={isRefused}
        aria-describedby={outcomeId}
        value={draft}
        onChange={({ target }) => {
          setDraft(target.value);
          setSubmitted(false);
        }}
      />
      <Button type="submit" variant="primary" disabled={isRefused}>
        Apply
      </Button>
      <output id={outcomeId} className={styles.outcome} data-refused={isRefused || undefined}>
        {!isEdited && "Type what it should be."}
        {isEdited && answer && <Outcome steering={answer} />}
        {isEdited && !answer && (isRefused ? "This could not be tried. Use the values below." : "Trying…")}
      </output>
    </form>
  );
}
