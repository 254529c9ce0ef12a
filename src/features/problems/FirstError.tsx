import { Check } from "lucide-react";
import { useDiagnostics } from "../../state/chart.ts";
import { useOutput } from "../../state/output.ts";
import { showProblems } from "../../state/view.ts";
import { placeOf } from "../../ui/DiagnosticView.tsx";
import styles from "./FirstError.module.css";
import { ProblemLinks } from "./ProblemLinks.tsx";

/** One line for the bar of the folded panel, so that an error made while typing moves nothing on the page. */
export function FirstError() {
  const error = useDiagnostics().find(({ severity }) => severity === "error");
  const clean = useOutput(({ status, diagnostics }) => status === "rendered" && diagnostics.length === 0);
  return (
    <output className={styles.error}>
      {clean && (
        <span className={styles.clean}>
          <Check />
          None
        </span>
      )}
      {error && (
        <>
          <button type="button" className={styles.message} title="Show the details" onClick={showProblems}>
            {error.message} {error.location && <span className={styles.place}>{placeOf(error.location)}</span>}
          </button>
          <ProblemLinks diagnostic={error} />
        </>
      )}
    </output>
  );
}
