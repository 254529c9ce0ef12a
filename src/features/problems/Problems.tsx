import { Check, CircleCheck } from "lucide-react";
import { useOutput } from "../../state/output.ts";
import { useProblems } from "../../state/problems.ts";
import { showPlace } from "../../state/view.ts";
import { Badge } from "../../ui/Badge.tsx";
import { DiagnosticView } from "../../ui/DiagnosticView.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Paged } from "../../ui/Paged.tsx";
import { ProblemLinks } from "./ProblemLinks.tsx";
import styles from "./Problems.module.css";

export function ProblemCount() {
  const diagnostics = useProblems();
  const hasRendered = useOutput(({ status }) => status === "rendered");
  if (diagnostics.length === 0) return hasRendered && <Check className={styles.clean} aria-label="None" />;
  const failing = diagnostics.some(({ severity }) => severity === "error");
  return <Badge tone={failing ? "danger" : "warning"}>{diagnostics.length}</Badge>;
}

export function Problems() {
  const diagnostics = useProblems();
  if (diagnostics.length === 0) {
    return (
      <EmptyState icon={CircleCheck} title="No problems">
        The chart renders with these values.
      </EmptyState>
    );
  }
  const errorsFirst = diagnostics.toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it
    <div className={styles.problems} tabIndex={0}>
      <Paged items={errorsFirst}>
        {(shown) => (
          <ul aria-label="Problems">
            {shown.map((diagnostic, at) => (
              <li key={at} className={styles.problem}>
                <DiagnosticView
                  diagnostic={diagnostic}
                  folded={diagnostics.length > 1}
                  links={<ProblemLinks problem={diagnostic} />}
                  onOpen={showPlace}
                />
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </div>
  );
}
