import { defaultRangeExtractor, useVirtualizer, type Range, type VirtualItem } from "@tanstack/react-virtual";
import { useCallback, useDeferredValue, useLayoutEffect, useMemo, useRef, type KeyboardEvent } from "react";
import { useShallow } from "zustand/react/shallow";
import { namesAlong } from "../../fields/path.ts";
import { endTyping } from "../../state/values/edits.ts";
import { useFormActions } from "./context.ts";
import { arrowStep } from "./keys.ts";
import type { Problems } from "./problems.ts";
import { newKeyRowKey, type Row } from "./rows.ts";
import { Crumbs } from "./Signposts.tsx";
import { Slot } from "./Slot.tsx";
import { useAnchor } from "./useAnchor.ts";
import type { FormView, ViewEvent } from "./useFormView.ts";
import { useNotedRows } from "./useNotedRows.ts";
import { useSteady } from "./useSteady.ts";
import styles from "./ValuesForm.module.css";

interface RowListProps {
  problems: Problems;
  rows: readonly Row[];
  view: FormView;
  locked: boolean;
  dispatch: (event: ViewEvent) => void;
  onScrolled: (isScrolled: boolean) => void;
}

const ROW_HEIGHT = 32;
const LINE_HEIGHT = 20;
const LABEL_CHARACTERS = 36;
const FIRST_MATCHES = 7;
const CRUMB_HEIGHT = 28;

/** Too low a guess draws rows that do not fit, only to drop them. A search shows whole paths, which wrap. */
function likelyHeight(row: Row | undefined): number {
  if (row?.kind !== "value") return ROW_HEIGHT;
  const { name, field, shape, children } = row.node;
  const wraps = row.depth === 0 && children.length === 0 ? Math.floor(name.length / LABEL_CHARACTERS) : 0;
  return ROW_HEIGHT + LINE_HEIGHT * (wraps + (field?.help.text || shape?.description ? 1 : 0));
}

/** The row of the path, or else of its nearest parent. The top level has the row that adds to it. */
function rowToFocus(keys: readonly string[], focus: FormView["focus"]): number {
  if (!focus) return -1;
  const names = focus.top === undefined ? namesAlong(focus.path) : [focus.top];
  if (names.length === 0) return keys.length - 1;
  return names.map((name) => keys.indexOf(name)).findLast((index) => index >= 0) ?? -1;
}

export function RowList({ problems, rows, view, locked, dispatch, onScrolled }: RowListProps) {
  const { focus, noted, adding } = view;
  const narrowing = `${view.filter} ${view.query}`;
  const actions = useFormActions();
  const scroller = useRef<HTMLDivElement>(null);
  // Typing changes the rows but not their keys, and so nothing is measured again.
  const keys = useShallow((all: readonly Row[]) => all.map(({ key }) => key))(rows);
  const noting = useNotedRows(keys, noted, (chosen) => dispatch({ type: "note", keys: chosen }));

  // The focused row stays in the page however far it scrolls, and so does one that is about to be focused.
  const focused = useMemo(() => keys.indexOf(noted.at(-1) ?? ""), [keys, noted]);
  const wanted = useMemo(() => rowToFocus(keys, focus), [keys, focus]);
  const asking = useMemo(() => (adding ? keys.indexOf(newKeyRowKey(adding)) : -1), [keys, adding]);
  const rangeExtractor = useCallback(
    (range: Range) =>
      [...new Set([...defaultRangeExtractor(range), focused, wanted, asking])]
        .filter((index) => index >= 0)
        .sort((a, b) => a - b),
    [focused, wanted, asking],
  );
  // oxlint-disable-next-line react/incompatible-library -- we do not use the React compiler
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => keys[index] ?? index, [keys]),
    estimateSize: (index) => likelyHeight(rows[index]),
    rangeExtractor,
    overscan: 1,
    paddingStart: 4,
    paddingEnd: 24,
    scrollPaddingStart: CRUMB_HEIGHT,
  });

  // The best matches of a key are drawn at once, and other new rows a moment later.
  const isCaughtUp = useDeferredValue(narrowing) === narrowing;
  const isDue = ({ index, key }: VirtualItem) =>
    isCaughtUp || index < FIRST_MATCHES || index === wanted || virtualizer.elementsCache.get(key)?.isConnected;

  const anchorAt = useAnchor(virtualizer, narrowing);
  const onUse = useSteady((key: string, isFocused: boolean) => {
    anchorAt(key);
    if (isFocused) noting.onFocus(key);
  });
  useLayoutEffect(() => () => onScrolled(false), [onScrolled]);

  // After each render, since a list that has just appeared draws its rows only once it knows its height.
  const served = useRef<FormView["focus"]>(undefined);
  useLayoutEffect(() => {
    if (served.current === focus) return;
    if (wanted < 0) served.current = focus;
    const row = scroller.current?.querySelector(`[data-index="${wanted}"]`);
    if (!row) return;
    served.current = focus;
    const controls = [...row.querySelectorAll<HTMLElement>("[name]:enabled")];
    (controls.at(-1) ?? row.querySelector<HTMLElement>("button:enabled, h2, h3"))?.focus({ preventScroll: true });
    const isFar = Math.abs(wanted - focused) > 1 && !isInSight(row);
    virtualizer.scrollToIndex(wanted, { align: focus?.top !== undefined ? "start" : isFar ? "center" : "auto" });
  });

  const onKeyDown = (event: KeyboardEvent) => {
    const step = arrowStep(event);
    const { target } = event;
    if (
      step === 0 ||
      event.defaultPrevented ||
      !(target instanceof HTMLElement) ||
      !target.matches("[name]:not(textarea)")
    )
      return;
    event.preventDefault();
    const isValue = ({ kind }: Row) => kind === "value";
    const next = step > 0 ? rows.slice(focused + 1).find(isValue) : rows.slice(0, focused).findLast(isValue);
    if (next) actions.focus(next.node.path);
  };

  const { scrollOffset } = virtualizer;
  const top = scrollOffset
    ? rows[virtualizer.getVirtualItemForOffset(scrollOffset + CRUMB_HEIGHT - 1)?.index ?? 0]
    : undefined;
  return (
    <>
      <div
        ref={scroller}
        className={styles.scroller}
        onKeyDown={onKeyDown}
        onBlur={endTyping}
        onScroll={({ currentTarget }) => onScrolled(currentTarget.scrollTop > 0)}
        role="presentation"
        {...noting.listProps}
      >
        <div className={styles.rows} style={{ height: virtualizer.getTotalSize() }}>
          {virtualizer
            .getVirtualItems()
            .filter(isDue)
            .map(({ index, start }) => {
              const row = rows[index]!;
              return (
                <Slot
                  key={row.key}
                  row={row}
                  index={index}
                  top={start}
                  locked={locked}
                  problems={problems.at.get(row.key)}
                  hides={row.view === "open" ? undefined : problems.above.get(row.key)}
                  showsEffect={noted.includes(row.key)}
                  measure={virtualizer.measureElement}
                  onUse={onUse}
                />
              );
            })}
        </div>
      </div>
      {top && <Crumbs row={top} />}
    </>
  );
}

function isInSight(row: Element): boolean {
  const { top, bottom } = row.getBoundingClientRect();
  const frame = row.parentElement?.parentElement?.getBoundingClientRect();
  return frame !== undefined && top >= frame.top && bottom <= frame.bottom;
}
