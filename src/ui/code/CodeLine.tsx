import { memo, type MouseEvent } from "react";
import { classes } from "../classes.ts";
import styles from "./CodeLine.module.css";
import { piecesOf, type Span } from "./highlight.ts";
import { shownSpan, wrapOffset } from "./layout.ts";

interface CodeLineProps {
  number: number;
  /** It is a line of the file that line `number` encodes, and shows no number of its own. */
  isDecoded?: boolean;
  text: string;
  language: "yaml" | "text";
  change?: "added" | "removed";
  marks?: readonly Span[];
  /** What to highlight, and the one match that the user has stepped to. */
  search?: RegExp;
  currentMatch?: Span;
  /** The latest edit changed it. */
  latest?: boolean;
  selected?: boolean;
  onSelect?: () => void;
  columns: number;
  shownLength: number;
  onShowMore: () => void;
}

const NO_MARKS: readonly Span[] = [];

type PiecesProps = Pick<CodeLineProps, "text" | "language" | "change" | "search" | "currentMatch"> & {
  from: number;
  to: number;
  marks: readonly Span[];
};

/** An edit changes few of the lines on screen, and the others are not coloured again. */
const Pieces = memo(function Pieces({ text, from, to, marks, language, change, search, currentMatch }: PiecesProps) {
  const Mark = change === "removed" ? "del" : "ins";
  return piecesOf(text, [from, to], marks, language, search).map(({ text, token, marked, match }, at) => {
    if (!token && !marked && !match) return text;
    const Tag = match ? "mark" : marked ? Mark : "span";
    const isCurrent = match !== undefined && match[0] === currentMatch?.[0];
    return (
      <Tag key={at} className={token && styles[token]} data-current={isCurrent || undefined}>
        {text}
      </Tag>
    );
  });
});

export function CodeLine(props: CodeLineProps) {
  const { number, text, language, change, marks = NO_MARKS, latest, columns, shownLength, onShowMore } = props;
  const { selected, onSelect, isDecoded, search, currentMatch } = props;
  // A drag that selects text ends in a click too.
  const onClick = ({ target }: MouseEvent) =>
    !(target instanceof HTMLButtonElement) && getSelection()?.isCollapsed !== false && onSelect?.();
  const [from, to] = shownSpan(text, currentMatch ? [currentMatch] : marks, shownLength);
  const offset = wrapOffset(text, columns);
  const more = (label: string) => (
    <button type="button" className={styles.more} aria-label="Show more of this line" onClick={onShowMore}>
      {label}
    </button>
  );
  return (
    // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/no-noninteractive-element-interactions -- the list has the keys
    <code
      className={classes(
        styles.line,
        change && styles[change],
        latest && styles.latest,
        onSelect && styles.selectable,
        isDecoded && styles.decoded,
      )}
      aria-current={selected || undefined}
      onClick={onClick}
      data-line={number}
      data-number={isDecoded || number === 0 ? "" : number}
      data-change={change}
      style={{ paddingLeft: offset, textIndent: -offset }}
    >
      {from > 0 && more("…")}
      <Pieces
        {...{ text, from, to, language, change, search, currentMatch }}
        marks={marks.length > 0 ? marks : NO_MARKS}
      />
      {to < text.length && more("… more")}
    </code>
  );
}
