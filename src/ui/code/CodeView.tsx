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
}

export function CodeView({ label, documentId, lines, language, added, latest }: CodeViewProps) {
  const { lengthOf, showMore } = useClipping<number>();
  const heightOf = useCallback(
    (index: number, width: number) =>
      lineHeight(lines[index]!, added?.get(index) ?? [], lengthOf(index), columnsIn(width)),
    [lines, added, lengthOf],
  );
  const rows = latest ? [Math.min(latest.line, lines.length) - 1] : [];
  return (
    <section className={styles.view} aria-label={label}>
      <VirtualRows count={lines.length} heightOf={heightOf} reveal={{ cause: latest, rows, align: "third" }}>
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
            columns={columnsIn(width)}
            shownLength={lengthOf(index)}
            onShowMore={() => showMore(index)}
          />
        )}
      </VirtualRows>
    </section>
  );
}
