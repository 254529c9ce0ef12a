import { Check, CircleCheck } from "lucide-react";
import { isFault } from "../../problems/report.ts";
import { useChecks } from "../../state/output/checks.ts";
import { useOutput } from "../../state/output/output.ts";
import { type Problem, useChartProblems } from "../../state/output/problems.ts";
import { showPlace } from "../../state/view.ts";
import { Badge } from "../../ui/Badge.tsx";
import { DiagnosticView } from "../../ui/DiagnosticView.tsx";
import { Loading } from "../../ui/EmptyState.tsx";
import { Paged } from "../../ui/Paged.tsx";
import { CheckStatus } from "./CheckStatus.tsx";
import { ProblemLinks } from "./ProblemLinks.tsx";
import styles from "./Problems.module.css";
import { ReportView } from "./ReportView.tsx";

/** Errors and warnings, but not those of earlier values once the present ones fail to render. */
function useFaults() {
  const report = useChecks((state) => state.report);
  const renders = useOutput(({ status }) => status === "rendered");
  return [...useChartProblems(), ...(report && renders ? report.problems.filter(isFault) : [])];
}

export function ProblemCount() {
  const faults = useFaults();
  const isChecked = useChecks(({ report, status }) => report !== undefined && status !== "stopped");
  if (faults.length === 0) return isChecked && <Check className={styles.clean} aria-label="None" />;
  const failing = faults.some(({ severity }) => severity === "error");
  return <Badge tone={failing ? "danger" : "warning"}>{faults.length}</Badge>;
}

function ChartProblems({ problems }: { problems: readonly Problem[] }) {
  if (problems.length === 0) return null;
  const errorsFirst = problems.toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
  return (
    <Paged items={errorsFirst}>
      {(shown) => (
        <ul aria-label="Problems">
          {shown.map((problem, at) => (
            <li key={at} className={styles.problem}>
              <DiagnosticView
                diagnostic={problem}
                folded={problems.length > 1}
                links={
                  <span className={styles.links}>
                    <ProblemLinks problem={problem} />
                  </span>
                }
                onOpen={showPlace}
              />
            </li>
          ))}
        </ul>
      )}
    </Paged>
  );
}

const OF_EDITS = ["edits"] as const;
const OF_CHART = ["defaults", "unchecked", "advice"] as const;

/** Why nothing renders comes first. Otherwise what Kubernetes makes of the edits does. */
export function Problems() {
  const { report, status } = useChecks();
  const renders = useOutput((state) => state.status === "rendered");
  const problems = useChartProblems();
  const isClean = useFaults().length === 0;
  return (
    <div className={styles.panel}>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it */}
      <div className={styles.problems} tabIndex={0}>
        {!renders && <ChartProblems problems={problems} />}
        {report && (
          <div className={styles.report} data-status={status}>
            <ReportView report={report} sections={OF_EDITS} />
          </div>
        )}
        {renders && <ChartProblems problems={problems} />}
        {!report && renders && status === "pending" && <Loading>Checking the output…</Loading>}
        {report && (
          <div className={styles.report} data-status={status}>
            {isClean && (
              <p className={styles.allClear}>
                <CircleCheck className={styles.clean} />
                <strong>No problems.</strong> Everything renders, and the checks find no error or likely mistake.
              </p>
            )}
            <ReportView report={report} sections={OF_CHART} />
          </div>
        )}
      </div>
      <CheckStatus />
    </div>
  );
}
