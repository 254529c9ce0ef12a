import { useCallback } from "react";
import { VirtualRows } from "../VirtualRows.tsx";
import { CodeLine } from "./CodeLine.tsx";
import styles from "./CodeView.module.css";
import { columnsIn, lineHeight, useClipping } from "./layout.ts";

type Marks = readonly (readonly [start: number, end: number])[];

interface CodeViewProps {
  label: string;
  documentId?: string;
  lines: readonly string[];
  language: "yaml" | "text";
  /** Lines to show as added, by index, with their changed words. */
  added?: ReadonlyMap<number, Marks>;
  /** Brought into view each time that it is a new object. */
  latest?: { line: number };
  /** A marked line, which is brought into view each time that `cause` changes. */
  selected?: { line: number; cause: unknown };
  /** Lets the user choose a line. */
  onSelect?: (line: number, by: "pointer" | "keys") => void;
  /** Enter was pressed on the chosen line. */
  onOpen?: () => void;
}

export function CodeView({
  label,
  documentId,
  lines,
  language,
  added,
  latest,
  selected,
  onSelect,
  onOpen,
}: CodeViewProps) {
  const { lengthOf, showMore } = useClipping<number>();
  const heightOf = useCallback(
    (index: number, width: number) =>
      lineHeight(lines[index]!, added?.get(index) ?? [], lengthOf(index), columnsIn(width)),
    [lines, added, lengthOf],
  );
  const rows = latest ? [Math.min(latest.line, lines.length) - 1] : [];
  const cursor = onSelect && {
    row: selected && selected.line - 1,
    cause: selected?.cause,
    onMove: (row: number) => onSelect(row + 1, "keys"),
    onOpen,
  };
  const reveal = selected && !onSelect ? { cause: selected.cause, rows: [selected.line - 1] } : { cause: latest, rows };
  return (
    <section className={styles.view} aria-label={label}>
      <VirtualRows count={lines.length} heightOf={heightOf} reveal={{ ...reveal, align: "third" }} cursor={cursor}>
        {(index, width) => (
          <CodeLine
            key={index}
            documentId={documentId}
            number={index + 1}
            text={lines[index]!}
            language={language}
            change={added?.has(index) ? "added" : undefined}
            marks={added?.get(index)}
            latest={index === rows[0] && added?.has(index)}
            selected={index + 1 === selected?.line}
            onSelect={onSelect && (() => onSelect(index + 1, "pointer"))}
            columns={columnsIn(width)}
            shownLength={lengthOf(index)}
            onShowMore={() => showMore(index)}
          />
        )}
      </VirtualRows>
    </section>
  );
}
