import { Download, X } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import { SourceFailure } from "../../sources/failure.ts";
import { isMissing } from "../../sources/published.ts";
import { hostsOf } from "../../sources/reference.ts";
import type { OpenChart } from "../../state/chart/chart.ts";
import { Button } from "../../ui/Button.tsx";
import { classes } from "../../ui/classes.ts";
import styles from "./ChartNotes.module.css";
import { usePasteNotes } from "./choice.ts";
import { fetchDependencies, whereIs } from "./fetch-dependencies.ts";

/** The id of the chart whose offer the user has closed. */
export const useDeclinedOffer = create<{ chartId?: number }>(() => ({}));

interface CardProps {
  title: string;
  corner: "left" | "right";
  onDismiss: () => void;
  children: ReactNode;
}

function Card({ title, corner, onDismiss, children }: CardProps) {
  return (
    <section className={classes(styles.card, styles[corner])} aria-label={title}>
      <div className={styles.head}>
        <h2>{title}</h2>
        <Button variant="ghost" size="sm" icon={X} aria-label="Dismiss" onClick={onDismiss} />
      </div>
      {children}
    </section>
  );
}

function DependencyOffer({ chart }: { chart: OpenChart }) {
  const missing = chart.description.dependencies
    .filter(isMissing)
    .map((each) => ({ ...each, place: whereIs(each, chart) }));
  const addresses = missing.flatMap(({ place }) => (place instanceof SourceFailure ? [] : place));
  return (
    <Card title="Missing dependencies" corner="left" onDismiss={() => useDeclinedOffer.setState({ chartId: chart.id })}>
      <ul className={styles.list}>
        {missing.map(({ name, locked, constraint, place }, at) => (
          <li key={at}>
            <strong>{name}</strong> {locked ? `${locked}, as locked` : constraint}
            <small>{place instanceof SourceFailure ? place.message : `from ${hostsOf(place).join(" and ")}`}</small>
          </li>
        ))}
      </ul>
      {addresses.length > 0 && (
        <Button variant="primary" icon={Download} onClick={() => void fetchDependencies(chart, addresses)}>
          Fetch dependencies
        </Button>
      )}
    </Card>
  );
}

/** What a newly opened chart still needs of the user. It blocks nothing. */
export function ChartNotes({ chart }: { chart: OpenChart }) {
  const { chartId, notes } = usePasteNotes();
  const isDeclined = useDeclinedOffer((state) => state.chartId === chart.id);
  return (
    <>
      {chartId === chart.id && notes.length > 0 && (
        <Card title="Still to do" corner="right" onDismiss={() => usePasteNotes.setState({ notes: [] })}>
          <ul className={styles.list}>
            {notes.map((note, at) => (
              <li key={at}>{note}</li>
            ))}
          </ul>
        </Card>
      )}
      {!isDeclined && chart.description.dependencies.some(isMissing) && <DependencyOffer chart={chart} />}
    </>
  );
}
