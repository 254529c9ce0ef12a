import type { CSSProperties, MouseEvent } from "react";
import { classes } from "../classes.ts";
import styles from "./CodeLine.module.css";
import { piecesOf } from "./highlight.ts";
import { hangingIndent, shownSpan } from "./layout.ts";

interface CodeLineProps {
  /** The id of the rendered document that holds this line, if one does. */
  documentId?: string;
  number: number;
  text: string;
  language: "yaml" | "text";
  change?: "added" | "removed";
  marks?: readonly (readonly [start: number, end: number])[];
  /** The latest edit changed it. */
  latest?: boolean;
  selected?: boolean;
  onSelect?: () => void;
  columns: number;
  shownLength: number;
  onShowMore: () => void;
}

export function CodeLine(props: CodeLineProps) {
  const { documentId, number, text, language, change, marks = [], latest, columns, shownLength, onShowMore } = props;
  const { selected, onSelect } = props;
  // A drag that selects text ends in a click too.
  const onClick = ({ target }: MouseEvent) =>
    !(target instanceof HTMLButtonElement) && getSelection()?.isCollapsed !== false && onSelect?.();
  const [from, to] = shownSpan(text, marks, shownLength);
  const more = (label: string) => (
    <button type="button" className={styles.more} aria-label="Show more of this line" onClick={onShowMore}>
      {label}
    </button>
  );
  const Mark = change === "removed" ? "del" : "ins";
  return (
    // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/no-static-element-interactions -- the list has the keys
    <div
      className={classes(styles.line, change && styles[change], latest && styles.latest, onSelect && styles.selectable)}
      aria-current={selected || undefined}
      onClick={onClick}
      data-document={documentId}
      data-line={number}
      data-change={change}
    >
      <span className={styles.number} data-number={number} aria-hidden />
      <code className={styles.text} style={{ "--hang": `${hangingIndent(text, columns)}ch` } as CSSProperties}>
        {from > 0 && more("…")}
        {piecesOf(text, [from, to], marks, language).map(({ text, token, marked }, at) => {
          const Tag = marked ? Mark : "span";
          return (
            <Tag key={at} className={token && styles[token]}>
              {text}
            </Tag>
          );
        })}
        {to < text.length && more("… more")}
      </code>
    </div>
  );
}
