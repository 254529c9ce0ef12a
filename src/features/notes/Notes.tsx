import { NotepadText } from "lucide-react";
import { useMemo } from "react";
import { linesOf } from "../../kubernetes/lines.ts";
import { CodeView } from "../../ui/code/CodeView.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";

export function Notes({ notes }: { notes: string }) {
  const lines = useMemo(() => linesOf(notes.trim()), [notes]);
  if (lines.length === 0) {
    return (
      <EmptyState icon={NotepadText} title="No notes">
        What a chart’s templates/NOTES.txt tells you after an install shows here. This one prints nothing.
      </EmptyState>
    );
  }
  return <CodeView label="Release notes" lines={lines} language="text" />;
}
