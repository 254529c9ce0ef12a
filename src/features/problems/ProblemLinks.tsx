import { FileCode, FileText, TextCursorInput, Wrench } from "lucide-react";
import { pathName } from "../../fields/path.ts";
import { applyFix, type Problem } from "../../state/output/problems.ts";
import { renderAgain } from "../../state/output/rendering.ts";
import { useOutput } from "../../state/output/output.ts";
import { useReveal } from "../../state/values/reveal.ts";
import { showPlace } from "../../state/view.ts";
import { Button } from "../../ui/Button.tsx";
import { shortPlaceOf } from "../../ui/DiagnosticView.tsx";
import styles from "./ProblemLinks.module.css";

export function FixButtons({ fixes = [] }: Pick<Problem, "fixes">) {
  return fixes.map((fix) => (
    <Button key={fix.label} size="sm" icon={Wrench} className={styles.link} onClick={() => applyFix(fix)}>
      <span>{fix.label}</span>
    </Button>
  ));
}

/** Buttons that mend a problem, or lead to the field and the line to mend. `brief` leaves out the chart's own files. */
export function ProblemLinks({
  problem: { valuePath, location, fixes },
  brief = false,
}: {
  problem: Problem;
  brief?: boolean;
}) {
  const reveal = useReveal((state) => state.reveal);
  const stopped = useOutput((state) => state.status === "stopped");
  const layer = location?.layer;
  return (
    <>
      <FixButtons fixes={fixes} />
      {valuePath && valuePath.length > 0 && (
        <Button size="sm" icon={TextCursorInput} className={styles.link} onClick={() => reveal({ valuePath })}>
          <span>Go to {fixes ? "its field" : pathName(valuePath)}</span>
        </Button>
      )}
      {location && layer !== undefined && (
        <Button size="sm" icon={FileText} className={styles.link} onClick={() => showPlace(location)}>
          <span>Go to {location.line ? `line ${location.line}` : location.file}</span>
        </Button>
      )}
      {location && layer === undefined && !brief && (
        <Button size="sm" icon={FileCode} className={styles.link} onClick={() => showPlace(location)}>
          <span>Open {shortPlaceOf(location)}</span>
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
