import { NotepadText } from "lucide-react";
import { useMemo } from "react";
import { maskText } from "../../credentials/mask.ts";
import { linesOf } from "../../kubernetes/lines.ts";
import { knownInSecrets } from "../../kubernetes/masking.ts";
import { useHiddenCredentials } from "../../state/output/credentials.ts";
import { useOutput } from "../../state/output/output.ts";
import { CodeView } from "../../ui/code/CodeView.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";

export function Notes({ notes }: { notes: string }) {
  const hidden = useHiddenCredentials();
  const manifests = useOutput(({ output }) => output?.manifests);
  const lines = useMemo(() => {
    // Notes often print the password that the chart has generated.
    const known = hidden && [...hidden, ...knownInSecrets(manifests ?? [], hidden)];
    return linesOf(known ? maskText(notes.trim(), known) : notes.trim());
  }, [notes, hidden, manifests]);
  if (lines.length === 0) {
    return (
      <EmptyState icon={NotepadText} title="No notes">
        What a chart’s templates/NOTES.txt tells you after an install shows here. This one prints nothing.
      </EmptyState>
    );
  }
  return <CodeView label="Release notes" lines={lines} language="text" />;
}
