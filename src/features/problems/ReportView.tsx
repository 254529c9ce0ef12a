import { ChevronRight, CircleHelp, CircleX, Lightbulb, TriangleAlert } from "lucide-react";
import { memo, useState } from "react";
import {
  grouped,
  groupKey,
  type ProblemGroup,
  type Report,
  type ReportedProblem,
  type Section,
  sectionOf,
} from "../../problems/report.ts";
import { currentConventions } from "../../state/chart/conventions.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Link } from "../../ui/Link.tsx";
import { Paged } from "../../ui/Paged.tsx";
import { CrdsButton } from "./CrdsButton.tsx";
import { ProblemPlace } from "./ProblemPlace.tsx";
import styles from "./ReportView.module.css";

const SEVERITIES = {
  error: { Icon: CircleX, name: "Error" },
  warning: { Icon: TriangleAlert, name: "Warning" },
  unchecked: { Icon: CircleHelp, name: "Not checked" },
  advice: { Icon: Lightbulb, name: "Advice" },
};

const TITLES: Record<Section, string> = {
  edits: "Caused by your edits",
  defaults: "In the chart itself",
  unchecked: "Not checked",
  advice: "Advice",
};

const PLACES_AT_FIRST = 3;

function Group({ group }: { group: ProblemGroup }) {
  const [showsAll, setShowsAll] = useState(false);
  const { severity, message, rule, isFromEdits } = group[0];
  const { Icon, name } = SEVERITIES[severity];
  // Hiding a single place saves no room.
  const isLong = group.length > PLACES_AT_FIRST + 1;
  return (
    <li className={styles.group} data-severity={severity}>
      <Icon className={styles.icon} aria-label={name} />
      <div className={styles.body}>
        <div className={styles.head}>
          <p>{message}</p>
          {severity === "advice" && isFromEdits && <Badge tone="accent">from your edits</Badge>}
          {rule === "no-schema" && <CrdsButton>Add its CRD</CrdsButton>}
        </div>
        <Paged items={isLong && !showsAll ? group.slice(0, PLACES_AT_FIRST) : group}>
          {(shown) => (
            <ul>
              {shown.map((problem, at) => (
                <ProblemPlace key={at} problem={problem} />
              ))}
            </ul>
          )}
        </Paged>
        {isLong && (
          <Link className={styles.more} onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show fewer" : `Show all ${group.length}`}
          </Link>
        )}
      </div>
    </li>
  );
}

function SectionView({
  title,
  problems,
  startsFolded,
}: {
  title: string;
  problems: ReportedProblem[];
  startsFolded: boolean;
}) {
  const [isOpen, setOpen] = useState(!startsFolded);
  if (problems.length === 0) return null;
  return (
    <section className={styles.section}>
      <h2>
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <ChevronRight />
          {title}
          <Badge>{problems.length}</Badge>
        </button>
      </h2>
      {isOpen && (
        <Paged items={grouped(problems)}>
          {(shown) => (
            <ul aria-label={title}>
              {shown.map((group) => (
                <Group key={groupKey(group[0])} group={group} />
              ))}
            </ul>
          )}
        </Paged>
      )}
    </section>
  );
}

export const ReportView = memo(function ReportView({
  report,
  sections,
}: {
  report: Report;
  sections: readonly Section[];
}) {
  const { offers, words } = currentConventions();
  return sections.map((section) => (
    <SectionView
      key={section}
      title={section === "defaults" && !offers.includes("release") ? words.defaults : TITLES[section]}
      problems={report.problems.filter((problem) => sectionOf(problem) === section)}
      startsFolded={section === "advice"}
    />
  ));
});
