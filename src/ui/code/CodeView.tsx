import { useCallback } from "react";
import { VirtualRows } from "../VirtualRows.tsx";
import { CodeLine } from "./CodeLine.tsx";
import styles from "./CodeView.module.css";
import type { Span } from "./highlight.ts";
import { columnsIn, lineHeight, useClipping } from "./layout.ts";

interface CodeViewProps {
  label: string;
  lines: readonly string[];
  language: "yaml" | "text";
  /** Lines to show as added, by index, with their changed words. */
  added?: ReadonlyMap<number, readonly Span[]>;
  /** Where lines are not the document's own one for one: the line of the document that each stands for. */
  origins?: readonly { line: number; decodedLine?: number }[];
  /** What to highlight. The `current` match is brought into view each time that its `cause` changes. */
  search?: { pattern: RegExp; current?: { row: number; span: Span; cause: unknown } };
  /** Brought into view each time that it is a new object. */
  latest?: { line: number };
  /** A marked line, which is brought into view each time that `cause` changes. */
  selected?: { line: number; cause: unknown };
  /** Lines to mark along with it, by index. */
  linked?: ReadonlySet<number>;
  /** Lets the user choose a line. */
  onSelect?: (line: number, by: "pointer" | "keys") => void;
  /** Enter was pressed on the chosen line. */
  onOpen?: () => void;
}

export function CodeView({
  label,
  lines,
  language,
  added,
  origins,
  search,
  latest,
  selected,
  linked,
  onSelect,
  onOpen,
}: CodeViewProps) {
  const { lengthOf, showMore } = useClipping<number>();
  const current = search?.current;
  const heightOf = useCallback(
    (index: number, width: number) => {
      const inSight = index === current?.row ? [current.span] : (added?.get(index) ?? []);
      return lineHeight(lines[index]!, inSight, lengthOf(index), columnsIn(width));
    },
    [lines, added, lengthOf, current],
  );
  const rows = latest ? [Math.min(latest.line, lines.length) - 1] : [];
  const cursor = onSelect && {
    row: selected && selected.line - 1,
    cause: selected?.cause,
    onMove: (row: number) => onSelect(row + 1, "keys"),
    onOpen,
  };
  const quoted = selected && !onSelect ? { cause: selected.cause, rows: [selected.line - 1] } : undefined;
  const reveal = current ? { cause: current.cause, rows: [current.row] } : (quoted ?? { cause: latest, rows });
  return (
    <section className={styles.view} aria-label={label}>
      <VirtualRows count={lines.length} heightOf={heightOf} reveal={{ ...reveal, align: "third" }} cursor={cursor}>
        {(index, width) => (
          <CodeLine
            key={index}
            number={origins?.[index]?.line ?? index + 1}
            isDecoded={origins?.[index]?.decodedLine !== undefined}
            search={search?.pattern}
            currentMatch={index === current?.row ? current.span : undefined}
            text={lines[index]!}
            language={language}
            change={added?.has(index) ? "added" : undefined}
            marks={added?.get(index)}
            latest={index === rows[0] && added?.has(index)}
            selected={index + 1 === selected?.line || linked?.has(index)}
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
