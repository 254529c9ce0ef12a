import type { ReactNode } from "react";
import type { Report, ReportedProblem } from "../../problems/report.ts";
import { useChecks } from "../../state/output/checks.ts";
import { useChartProblems } from "../../state/output/problems.ts";
import { showProblems } from "../../state/view.ts";
import { placeOf } from "../../ui/DiagnosticView.tsx";
import styles from "./FirstProblem.module.css";
import { FixButtons, ProblemLinks } from "./ProblemLinks.tsx";
import { CheckedFixButton } from "./ProblemPlace.tsx";

function Message({
  problem,
  children,
}: {
  problem: Pick<ReportedProblem, "severity" | "message">;
  children: ReactNode;
}) {
  return (
    <button
      type="button"
      className={styles.message}
      data-severity={problem.severity}
      title="Show the details"
      onClick={showProblems}
    >
      {problem.message} {children && <span className={styles.place}>{children}</span>}
    </button>
  );
}

/** A warning that the chart has by itself is left to the panel. */
const mostUrgent = ({ problems }: Report): ReportedProblem | undefined =>
  problems.find(({ severity, isFromEdits }) => severity === "error" || (severity === "warning" && isFromEdits));

/** One line for the bar of the folded panel, so that a mistake made while typing moves nothing on the page. */
export function FirstProblem() {
  const problems = useChartProblems();
  const checked = useChecks(({ report }) => report && mostUrgent(report));
  const status = useChecks((state) => state.status);
  const warning = checked?.severity === "error" && checked.isFromEdits ? undefined : problems[0];
  const problem = problems.find(({ severity }) => severity === "error") ?? warning;
  return (
    <output className={styles.problem} data-status={problem || !checked ? "current" : status}>
      {problem ? (
        <>
          <Message problem={problem}>{problem.location && placeOf(problem.location)}</Message>
          {problem.severity === "error" ? (
            <ProblemLinks problem={problem} brief />
          ) : (
            problem.fixes?.length === 1 && <FixButtons fixes={problem.fixes} />
          )}
        </>
      ) : (
        checked && (
          <>
            <Message problem={checked}>
              {checked.resource && `${checked.resource.kind} ${checked.resource.name}`}
            </Message>
            {checked.fix && <CheckedFixButton fix={checked.fix} />}
          </>
        )
      )}
    </output>
  );
}
