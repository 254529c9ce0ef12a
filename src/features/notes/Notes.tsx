import { NotepadText } from "lucide-react";
import { useMemo } from "react";
import { maskText } from "../../credentials/mask.ts";
import { linesOf } from "../../kubernetes/lines.ts";
import { knownInSecrets } from "../../kubernetes/masking.ts";
import { useHiddenCredentials } from "../../state/output/credentials.ts";
import { useOutput } from "../../state/output/output.ts";
import { CodeView } from "../../ui/code/CodeView.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import styles from "./Notes.module.css";

const LABEL = "Release notes";
/** Longer notes would take too long to lay out whole, so they show as code, whose lines break anywhere. */
const LONGEST_PROSE = 50_000;

export function Notes({ notes }: { notes: string }) {
  const hidden = useHiddenCredentials();
  const manifests = useOutput(({ output }) => output?.manifests);
  const text = useMemo(() => {
    // Notes often print the password that the chart has generated.
    const known = hidden && [...hidden, ...knownInSecrets(manifests ?? [], hidden)];
    return known ? maskText(notes.trim(), known) : notes.trim();
  }, [notes, hidden, manifests]);
  const lines = useMemo(() => (text.length > LONGEST_PROSE ? linesOf(text) : undefined), [text]);
  if (text === "") {
    return (
      <EmptyState icon={NotepadText} title="No notes">
        What a chart’s templates/NOTES.txt tells you after an install shows here. This one prints nothing.
      </EmptyState>
    );
  }
  if (lines) return <CodeView label={LABEL} lines={lines} language="text" />;
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it
    <section className={styles.notes} aria-label={LABEL} tabIndex={0}>
      <pre>{text}</pre>
    </section>
  );
}
