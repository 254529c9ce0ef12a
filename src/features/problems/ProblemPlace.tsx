import { ArrowLeft, Wrench } from "lucide-react";
import { pathName } from "../../fields/path.ts";
import type { Fix } from "../../problems/fix.ts";
import type { ProblemResource, ReportedProblem } from "../../problems/report.ts";
import { useChecks } from "../../state/output/checks.ts";
import { applyFix } from "../../state/output/problems.ts";
import { useReveal } from "../../state/values/reveal.ts";
import { showLine } from "../../state/output/selection.ts";
import { showPlace } from "../../state/view.ts";
import { Button } from "../../ui/Button.tsx";
import { placeOf, shortPlaceOf } from "../../ui/DiagnosticView.tsx";
import { Link } from "../../ui/Link.tsx";
import links from "./ProblemLinks.module.css";
import styles from "./ReportView.module.css";

/** A fix was confirmed for the values that were checked, so it waits while those are not the ones on screen. */
export function CheckedFixButton({ fix }: { fix: Fix }) {
  const isCurrent = useChecks(({ status }) => status === "current");
  return (
    <Button
      size="sm"
      icon={Wrench}
      className={links.link}
      title={pathName(fix.to)}
      aria-disabled={!isCurrent}
      onClick={({ currentTarget }) => {
        if (!isCurrent) return;
        // The button is about to go, and the keyboard should stay in the list.
        currentTarget.closest<HTMLElement>("[tabindex='0']")?.focus({ preventScroll: true });
        applyFix(fix);
      }}
    >
      <span>{fix.label}</span>
    </Button>
  );
}

/** The end of a long path says the most, and the part up to a pod's spec is always the same. */
const shortField = (field: string): string => field.replace(/^spec\.(?:jobTemplate\.spec\.)?template\.spec\./, "");

function ResourceName({ resource: { kind, name, output } }: { resource: ProblemResource }) {
  const text = (
    <>
      <span className={styles.kind}>{kind}</span> {name}
    </>
  );
  if (!output) return <span className={styles.resource}>{text}</span>;
  return (
    <Link className={styles.resource} title="Show it in the output" onClick={() => showLine(output)}>
      {text}
    </Link>
  );
}

/** Where one problem is: in the output, in the values and in the chart. */
export function ProblemPlace({ problem: { resource, location, values, fix } }: { problem: ReportedProblem }) {
  const reveal = useReveal((state) => state.reveal);
  return (
    <li className={styles.place}>
      <span className={styles.trail}>
        {resource && <ResourceName resource={resource} />}
        {resource?.field && (
          <code className={styles.field} title={resource.field}>
            {shortField(resource.field)}
          </code>
        )}
        <span className={styles.origin}>
          {resource && (location || values.length > 0) && <ArrowLeft aria-label="from" />}
          {values.map(({ path }) => (
            <Link key={pathName(path)} title="Go to its field" onClick={() => reveal({ valuePath: path })}>
              <code>{pathName(path)}</code>
            </Link>
          ))}
          {location && (
            <Link className={styles.template} title={placeOf(location)} onClick={() => showPlace(location)}>
              <code>{shortPlaceOf(location)}</code>
            </Link>
          )}
        </span>
      </span>
      {fix && <CheckedFixButton fix={fix} />}
    </li>
  );
}
