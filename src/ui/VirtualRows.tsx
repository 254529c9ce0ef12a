import { type ComponentProps, type ReactNode, useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { classes } from "./classes.ts";
import styles from "./VirtualRows.module.css";

/** Drawn above and below what is visible, in pixels. */
const OVERSCAN = 160;

interface VirtualRowsProps extends Omit<ComponentProps<"div">, "children"> {
  count: number;
  /** Heights are worked out, not measured, so a list of 100,000 lines is laid out in a millisecond or two. */
  heightOf: (index: number, width: number) => number;
  children: (index: number, width: number) => ReactNode;
  /**
   * Each time that `cause` changes, and unless one of these rows is already in view, scrolls to the first.
   * A `step` scrolls no further than it must if the row is close.
   */
  reveal?: { cause: unknown; rows: readonly number[]; align: "top" | "third" | "step" };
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

export function VirtualRows({ count, heightOf, children, reveal, pinned, className, ...rest }: VirtualRowsProps) {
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

  const scrollToRevealed = useEffectEvent(() => {
    const first = reveal?.rows[0];
    if (!reveal || first === undefined) return;
    const inView = (row: number) => offsets[row]! >= top + (pinned?.height ?? 0) && offsets[row + 1]! <= top + height;
    if (reveal.align !== "top" && reveal.rows.some(inView)) return;
    const [rowTop, rowBottom] = [offsets[first]!, offsets[first + 1]!];
    const third = rowTop - height / 3;
    const edge = rowTop < top ? rowTop : rowBottom - height;
    const step = Math.abs(edge - top) < OVERSCAN ? edge : third;
    const target = Math.max(0, { top: rowTop, third, step }[reveal.align]);
    scroller.current!.scrollTop = target;
    setScrollTop(target);
  });
  const measured = width > 0;
  useLayoutEffect(() => {
    // oxlint-disable-next-line react/set-state-in-effect -- the rows must be there in this frame, before the scroll event
    if (measured) scrollToRevealed();
  }, [reveal?.cause, measured]);

  const start = rowAt(offsets, top - OVERSCAN);
  const end = measured && count > 0 ? rowAt(offsets, top + height + OVERSCAN) + 1 : start;
  return (
    <div
      ref={scroller}
      className={classes(styles.scroller, className)}
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it
      tabIndex={0}
      onScroll={({ currentTarget }) => flushSync(() => setScrollTop(currentTarget.scrollTop))}
      {...rest}
    >
      {pinned && top > 0 && <div className={styles.pinned}>{pinned.render(rowAt(offsets, top))}</div>}
      <div style={{ height: total, paddingTop: offsets[start] }}>
        {Array.from({ length: end - start }, (_, at) => children(start + at, width))}
      </div>
    </div>
  );
}
