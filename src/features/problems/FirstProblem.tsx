import { useProblems } from "../../state/problems.ts";
import { showProblems } from "../../state/view.ts";
import { placeOf } from "../../ui/DiagnosticView.tsx";
import styles from "./FirstProblem.module.css";
import { FixButtons, ProblemLinks } from "./ProblemLinks.tsx";

/** One line for the bar of the folded panel, so that a mistake made while typing moves nothing on the page. */
export function FirstProblem() {
  const problems = useProblems();
  const problem = problems.find(({ severity }) => severity === "error") ?? problems[0];
  return (
    <output className={styles.problem}>
      {problem && (
        <>
          <button
            type="button"
            className={styles.message}
            data-severity={problem.severity}
            title="Show the details"
            onClick={showProblems}
          >
            {problem.message} {problem.location && <span className={styles.place}>{placeOf(problem.location)}</span>}
          </button>
          {problem.severity === "error" ? (
            <ProblemLinks problem={problem} brief />
          ) : (
            problem.fixes?.length === 1 && <FixButtons fixes={problem.fixes} />
          )}
        </>
      )}
    </output>
  );
}
