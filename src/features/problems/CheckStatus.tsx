import { FilePlus2 } from "lucide-react";
import { counted } from "../../core/wording.ts";
import { versionNote } from "../../problems/report.ts";
import { checkAgain, useChecks } from "../../state/output/checks.ts";
import { useDefinitions } from "../../state/chart/definitions.ts";
import { useOutput } from "../../state/output/output.ts";
import { Button } from "../../ui/Button.tsx";
import { CrdsButton, CrdsDialogSlot } from "./CrdsButton.tsx";
import styles from "./Problems.module.css";

/** What the list above was checked against, and whether it is about the values as they are now. */
export function CheckStatus() {
  const { report, status } = useChecks();
  const renders = useOutput((state) => state.status !== "failed" && state.status !== "stopped");
  const added = useDefinitions((state) => state.files.length);
  const describe = () => {
    if (!renders)
      return report
        ? "These checks are of the last values that rendered."
        : "Kubernetes checks wait until there is output.";
    if (status === "stopped") return "The checks were stopped before they finished.";
    return report && `Checked ${counted(report.resources, "resource")} against ${versionNote(report)}.`;
  };
  return (
    <footer className={styles.status}>
      <p title={describe()}>{describe()}</p>
      {renders && report && status === "pending" && <span className={styles.checking}>Checking…</span>}
      {renders && status === "stopped" && (
        <Button size="sm" onClick={() => void checkAgain()}>
          Check again
        </Button>
      )}
      <CrdsButton command="Add CRDs…" variant="ghost" icon={FilePlus2}>
        {added > 0 ? `Added CRDs (${added})` : "Add CRDs"}
      </CrdsButton>
      <CrdsDialogSlot />
    </footer>
  );
}
