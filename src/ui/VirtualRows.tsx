import {
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import { announce } from "./announce.ts";
import { classes } from "./classes.ts";
import { useFrameLater } from "./later.ts";
import styles from "./VirtualRows.module.css";

/** Drawn above and below what is visible, in pixels. */
const OVERSCAN = 160;

/** An empty list that fills draws so many rows past the revealed one. The rest would delay it, and come a frame later. */
const PROMPT_ROWS = 3;

type Alignment = "top" | "third" | "step";

interface VirtualRowsProps extends Omit<ComponentProps<"div">, "children"> {
  count: number;
  /** Heights are worked out, not measured, so a list of 100,000 lines is laid out in a millisecond or two. */
  heightOf: (index: number, width: number) => number;
  children: (index: number, width: number) => ReactNode;
  /**
   * Each time that `cause` changes, and unless one of these rows is already in view, scrolls to the first.
   * A `step` scrolls no further than it must if the row is close.
   */
  reveal?: { cause: unknown; rows: readonly number[]; align: Alignment };
  /** A chosen row, which the arrow keys move and Enter opens. It is brought into view when `cause` changes. */
  cursor?: {
    row: number | undefined;
    cause?: unknown;
    canRest?: (row: number) => boolean;
    onMove: (row: number) => void;
    onOpen?: () => void;
  };
  /** Stays at the top, and is told which row lies under it. */
  pinned?: { height: number; render: (index: number) => ReactNode };
}

function rowAt(offsets: Float64Array, position: number): number {
  let [low, high] = [0, offsets.length - 2];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (offsets[middle]! <= position) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The focus stays on the list while its cursor moves, so a screen reader would say nothing. */
function readOut(list: HTMLElement | null): void {
  const row = list?.querySelector<HTMLElement>("[aria-current]");
  if (row) announce(`${row.dataset.change ?? ""} ${row.textContent}`.trim());
}

export function VirtualRows({
  count,
  heightOf,
  children,
  reveal,
  cursor,
  pinned,
  className,
  onKeyDown,
  ...rest
}: VirtualRowsProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const [{ width, height }, setSize] = useState({ width: 0, height: 0 });
  const [scrollTop, setScrollTop] = useState(0);

  useLayoutEffect(() => {
    const element = scroller.current!;
    const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight });
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const offsets = useMemo(() => {
    const tops = new Float64Array(count + 1);
    if (width > 0) for (let index = 0; index < count; index++) tops[index + 1] = tops[index]! + heightOf(index, width);
    return tops;
  }, [count, heightOf, width]);
  const total = offsets[count]!;
  const top = Math.max(0, Math.min(scrollTop, total - height));

  const covered = pinned?.height ?? 0;
  const inView = (row: number, within = height) => offsets[row]! >= top + covered && offsets[row + 1]! <= top + within;
  const scrollTo = (rows: readonly number[], align: Alignment) => {
    const first = rows[0];
    if (first === undefined || first >= count || (align !== "top" && rows.some((row) => inView(row)))) return;
    const [rowTop, rowBottom] = [offsets[first]!, offsets[first + 1]!];
    const third = rowTop - height / 3;
    const edge = rowTop < top + covered ? rowTop - covered : rowBottom - height;
    const step = Math.abs(edge - top) < OVERSCAN ? edge : third;
    const target = Math.max(0, { top: rowTop, third, step }[align]);
    scroller.current!.scrollTop = target;
    setScrollTop(target);
  };
  const scrollToRevealed = useEffectEvent(() => reveal && scrollTo(reveal.rows, reveal.align));
  const measured = width > 0;
  useLayoutEffect(() => {
    // oxlint-disable-next-line react/set-state-in-effect -- the rows must be there in this frame, before the scroll event
    if (measured) scrollToRevealed();
  }, [reveal?.cause, measured]);

  const scrollToCursor = useEffectEvent(() => cursor?.row !== undefined && scrollTo([cursor.row], "third"));
  useLayoutEffect(() => {
    // oxlint-disable-next-line react/set-state-in-effect -- as above
    if (measured && cursor?.cause) scrollToCursor();
  }, [cursor?.cause, measured]);

  // A panel that opens below must not cover the row that it was opened for.
  const lastHeight = useRef(0);
  const keepCursor = useEffectEvent(() => {
    if (cursor?.row !== undefined && inView(cursor.row, lastHeight.current)) scrollTo([cursor.row], "step");
    lastHeight.current = height;
  });
  // oxlint-disable-next-line react/set-state-in-effect -- as above
  useLayoutEffect(() => keepCursor(), [height]);

  const moveCursor = (event: KeyboardEvent<HTMLDivElement>) => {
    onKeyDown?.(event);
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (!cursor || step === undefined || event.target !== event.currentTarget || event.shiftKey) return;
    event.preventDefault();
    const { row, canRest = () => true } = cursor;
    const isDrawn = row !== undefined && offsets[row + 1]! > top && offsets[row]! < top + height;
    let next = isDrawn ? row + step : rowAt(offsets, top + covered);
    while (next >= 0 && next < count && !canRest(next)) next += isDrawn && step < 0 ? -1 : 1;
    if (next < 0 || next >= count) return;
    if (next !== row) cursor.onMove(next);
    scrollTo([next], "step");
    if (step === 0) cursor.onOpen?.();
    else requestAnimationFrame(() => readOut(scroller.current));
  };

  const awaited = useFrameLater(count === 0) ? reveal?.rows.find((row) => inView(row)) : undefined;
  const start = rowAt(offsets, top - OVERSCAN);
  const last = Math.min(rowAt(offsets, top + height + OVERSCAN), (awaited ?? count) + PROMPT_ROWS);
  const end = measured && count > 0 ? last + 1 : start;
  return (
    // oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- its keys only move the cursor among its rows
    <div
      ref={scroller}
      className={classes(styles.scroller, className)}
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it
      tabIndex={0}
      onScroll={({ currentTarget }) => flushSync(() => setScrollTop(currentTarget.scrollTop))}
      onKeyDown={moveCursor}
      {...rest}
    >
      {pinned && top > 0 && <div className={styles.pinned}>{pinned.render(rowAt(offsets, top))}</div>}
      <div style={{ height: total, paddingTop: offsets[start] }}>
        {Array.from({ length: end - start }, (_, at) => children(start + at, width))}
      </div>
    </div>
  );
}
