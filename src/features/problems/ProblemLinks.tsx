import { FileText, TextCursorInput } from "lucide-react";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { pathName } from "../../fields/path.ts";
import { renderAgain } from "../../state/rendering.ts";
import { useOutput } from "../../state/output.ts";
import { useReveal } from "../../state/reveal.ts";
import { Button } from "../../ui/Button.tsx";
import styles from "./ProblemLinks.module.css";

/** Buttons that lead to the field and the line to mend. */
export function ProblemLinks({ diagnostic: { valuePath, location } }: { diagnostic: Diagnostic }) {
  const reveal = useReveal((state) => state.reveal);
  const stopped = useOutput((state) => state.status === "stopped");
  const layer = location?.layer;
  return (
    <>
      {valuePath && valuePath.length > 0 && (
        <Button size="sm" icon={TextCursorInput} className={styles.link} onClick={() => reveal({ valuePath })}>
          <span>Go to {pathName(valuePath)}</span>
        </Button>
      )}
      {location && layer !== undefined && (
        <Button
          size="sm"
          icon={FileText}
          className={styles.link}
          onClick={() => reveal({ layer, line: location.line ?? 1, column: location.column })}
        >
          <span>Go to {location.line ? `line ${location.line}` : location.file}</span>
        </Button>
      )}
      {stopped && (
        <Button size="sm" onClick={renderAgain}>
          Restart now
        </Button>
      )}
    </>
  );
}
