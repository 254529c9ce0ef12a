import { FileText, UnfoldVertical } from "lucide-react";
import { memo, type PointerEvent } from "react";
import { shallow } from "zustand/shallow";
import { passFocusOn } from "../../ui/focus.ts";
import type { FileDiff, ResourceDiff } from "../../kubernetes/comparison/model.ts";
import { classes } from "../../ui/classes.ts";
import { CodeLine } from "../../ui/code/CodeLine.tsx";
import { columnsIn, LINE_HEIGHT, lineHeight } from "../../ui/code/layout.ts";
import type { Subject } from "../../worker/inspector/questions.ts";
import { Causes } from "./Causes.tsx";
import type { Item } from "./listing.ts";
import { HEADER_HEIGHT, ResourceHeader } from "./ResourceHeader.tsx";
import styles from "./Rows.module.css";
import type { Half, Row } from "./rows.ts";

type Side = Subject["side"];

const HEIGHTS = { resource: HEADER_HEIGHT, file: 28, gap: 26, remark: 28, schema: LINE_HEIGHT, field: 54 };
/** One element, which React passes over when an edit draws its row again. */
const UNFOLD = <UnfoldVertical />;

export interface RowActions {
  select: (index: number, side: Side) => void;
  unfold: (diff: ResourceDiff, key: string) => void;
  showMore: (index: number) => void;
}

interface RowProps extends Item {
  index: number;
  /** Of one side. */
  width: number;
  isInline: boolean;
  /** How many characters a long line shows. */
  shownLength: number;
  selected: Side | undefined;
  /** The latest edit changed it. */
  isLatest: boolean;
  /** The keys have stepped to it. */
  isStep: boolean;
  actions: RowActions;
}

export function heightOfRow(row: Row, width: number, shownLength: () => number): number {
  if (row.type !== "line") return HEIGHTS[row.type];
  const columns = columnsIn(width);
  const of = (half?: Half) =>
    half && half.text.length > columns ? lineHeight(half.text, half.marks, shownLength(), columns) : LINE_HEIGHT;
  return Math.max(of(row.before), of(row.after));
}

/** Otherwise a drag would select the lines of both sides by turns. */
function keepSelectionInColumn({ currentTarget: pair, target }: PointerEvent<HTMLElement>): void {
  pair.parentElement!.dataset.selecting = pair.firstChild!.contains(target as Node) ? "before" : "after";
}

function LineView({ row, index, width, isInline, shownLength, selected, isLatest, actions }: RowProps) {
  if (row.type !== "line") return null;
  const draw = (half: Half | undefined, side: Side) =>
    half ? (
      <CodeLine
        number={half.number}
        text={half.text}
        marks={half.marks}
        language={row.language}
        change={row.changed ? (side === "current" ? "added" : "removed") : undefined}
        latest={isLatest && (side === "current" || !row.after)}
        selected={isInline ? selected !== undefined : selected === side}
        onSelect={() => actions.select(index, side)}
        columns={columnsIn(width)}
        shownLength={shownLength}
        onShowMore={() => actions.showMore(index)}
      />
    ) : (
      <div className={styles.absent} />
    );
  if (isInline) return row.after ? draw(row.after, "current") : draw(row.before, "baseline");
  return (
    <div className={styles.pair} onPointerDown={keepSelectionInColumn}>
      {draw(row.before, "baseline")}
      {draw(row.after, "current")}
    </div>
  );
}

function FileHeader({ file: { name, before, after } }: { file: FileDiff }) {
  const asides = [
    !before && "added",
    !after && "removed",
    (after ?? before)?.layout === "base64" && "decoded from base64",
  ];
  return (
    <div className={styles.file} style={{ height: HEIGHTS.file }}>
      <FileText />
      <h3>
        <code>{name}</code>
      </h3>
      {asides.filter(Boolean).join(" · ")}
    </div>
  );
}

function FieldView({ diff, row, index, selected, isStep, actions }: RowProps) {
  if (row.type !== "field") return null;
  const cell = (half: Half | undefined, side: Side) => (
    <button
      type="button"
      tabIndex={-1}
      disabled={!half}
      title={half?.text}
      data-change={half && (side === "current" ? "added" : "removed")}
      aria-current={selected === side || undefined}
      onClick={() => actions.select(index, side)}
    >
      {half ? <code>{half.text}</code> : "not set"}
    </button>
  );
  return (
    <div className={classes(styles.field, isStep && styles.step)} style={{ height: HEIGHTS.field }}>
      <div className={styles.fieldName}>
        <code className={styles.clipStart} title={row.field.label}>
          <bdi>{row.field.label}</bdi>
        </code>
        {row.field.type === "moved" && <span className={styles.noCause}>moved</span>}
        <Causes diff={diff} change={row.change} />
      </div>
      {cell(row.before, "baseline")}
      {cell(row.after, "current")}
    </div>
  );
}

const sameHalf = (a: Half | undefined, b: Half | undefined): boolean =>
  a?.text === b?.text && a?.number === b?.number && a?.line === b?.line && String(a?.marks) === String(b?.marks);

/** An edit builds all the rows of its resource again, though it changes few of them. */
function looksTheSame({ diff, row, ...rest }: RowProps, next: RowProps): boolean {
  const isSameLine =
    row.type === "line" &&
    next.row.type === "line" &&
    row.changed === next.row.changed &&
    row.language === next.row.language &&
    sameHalf(row.before, next.row.before) &&
    sameHalf(row.after, next.row.after);
  const isSameFold =
    row.type === "gap" &&
    next.row.type === "gap" &&
    !(row.change ?? next.row.change) &&
    diff.id === next.diff.id &&
    shallow(row.fold, next.row.fold);
  return (
    (row === next.row || isSameLine || isSameFold) &&
    Object.entries(rest).every(([key, value]) => value === next[key as keyof RowProps])
  );
}

export const RowView = memo(function RowView(props: RowProps) {
  const { diff, row, isStep, actions } = props;
  switch (row.type) {
    case "resource":
      return <ResourceHeader diff={diff} />;
    case "file":
      return <FileHeader file={row.file} />;
    case "line":
      return <LineView {...props} />;
    case "field":
      return <FieldView {...props} />;
    case "remark":
      return (
        <p className={styles.remark} style={{ height: HEIGHTS.remark }} title={row.text}>
          {row.text}
        </p>
      );
    case "schema":
      return (
        <p className={classes(styles.schema, styles[row.effect])} title={row.text}>
          <span>{row.effect}</span> <code>{row.text}</code>
        </p>
      );
    case "gap": {
      const { fold, change } = row;
      return (
        <div className={classes(styles.gap, isStep && styles.step)} style={{ height: HEIGHTS.gap }}>
          {fold ? (
            <button
              type="button"
              className={styles.fold}
              onClick={(event) => {
                passFocusOn(event);
                actions.unfold(diff, fold.key);
              }}
            >
              {UNFOLD}
              {fold.label}
            </button>
          ) : (
            <span className={styles.rule} />
          )}
          {change && <Causes diff={diff} change={change} />}
        </div>
      );
    }
  }
}, looksTheSame);
