import { defaultRangeExtractor, useVirtualizer, type Range } from "@tanstack/react-virtual";
import { useCallback, useLayoutEffect, useMemo, useRef, useState, type KeyboardEvent } from "react";
import type { FormNode } from "../../fields/nodes.ts";
import { namesAlong, pathName } from "../../fields/path.ts";
import { endTyping } from "../../state/edits.ts";
import { useProblems } from "../../state/problems.ts";
import { useFormActions } from "./context.ts";
import { NewKeyRow } from "./NewKeyRow.tsx";
import { placeProblems } from "./problems.ts";
import type { Row } from "./rows.ts";
import type { FormView } from "./useFormView.ts";
import { useNotedRows } from "./useNotedRows.ts";
import { ValueRow } from "./ValueRow.tsx";
import styles from "./ValuesForm.module.css";

interface RowListProps {
  root: FormNode;
  rows: readonly Row[];
  /** The list goes back to its top when this changes. */
  scope: string;
  focus: FormView["focus"];
  locked: boolean;
}

const ROW_HEIGHT = 32;
const HELP_HEIGHT = 20;
const CRUMB_HEIGHT = 28;

const valueRowAt = (rows: readonly Row[], name: string): number => rows.findIndex(({ key }) => key === name);

/** The row of the path, or else of its nearest parent. */
function rowToFocus(rows: readonly Row[], focus: FormView["focus"]): number {
  const indexes = namesAlong(focus?.path ?? []).map((name) => valueRowAt(rows, name));
  return indexes.findLast((index) => index >= 0) ?? -1;
}

export function RowList({ root, rows, scope, focus, locked }: RowListProps) {
  const actions = useFormActions();
  const diagnostics = useProblems();
  const problems = useMemo(() => placeProblems(root, diagnostics), [root, diagnostics]);
  const scroller = useRef<HTMLDivElement>(null);
  const noted = useNotedRows(rows);

  // The focused row stays in the page however far it scrolls, and so does one that is about to be focused.
  const [focusedKey, setFocusedKey] = useState("");
  const focused = useMemo(() => valueRowAt(rows, focusedKey), [rows, focusedKey]);
  const wanted = useMemo(() => rowToFocus(rows, focus), [rows, focus]);
  const asking = useMemo(() => rows.findIndex(({ kind, depth }) => kind === "new-key" && depth > 0), [rows]);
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
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    estimateSize: (index) => ROW_HEIGHT + (rows[index]?.node.field?.help.text ? HELP_HEIGHT : 0),
    rangeExtractor,
    overscan: 3,
    paddingStart: 4,
    paddingEnd: 24,
    scrollPaddingStart: CRUMB_HEIGHT,
  });

  useLayoutEffect(() => {
    if (scroller.current) scroller.current.scrollTop = 0;
  }, [scope]);

  // After each render, since a list that has just appeared draws its rows only once it knows its height.
  const served = useRef<FormView["focus"]>(undefined);
  useLayoutEffect(() => {
    if (served.current === focus) return;
    if (wanted < 0) served.current = focus;
    const row = scroller.current?.querySelector(`[data-index="${wanted}"]`);
    if (!row) return;
    served.current = focus;
    const controls = [...row.querySelectorAll<HTMLElement>("[name]:enabled")];
    (controls.at(-1) ?? row.querySelector("button"))?.focus({ preventScroll: true });
    virtualizer.scrollToIndex(wanted, { align: Math.abs(wanted - focused) > 1 && !isInSight(row) ? "center" : "auto" });
  });

  const onKeyDown = (event: KeyboardEvent) => {
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    const { target } = event;
    if (
      step === 0 ||
      event.defaultPrevented ||
      !(target instanceof HTMLElement) ||
      !target.matches("[name]:not(textarea)")
    )
      return;
    event.preventDefault();
    const next = rows[focused + step];
    if (next?.kind === "value") actions.focus(next.node.path);
  };

  const top = virtualizer.scrollOffset ? rows[virtualizer.range?.startIndex ?? 0] : undefined;
  return (
    <>
      <div
        ref={scroller}
        className={styles.scroller}
        onKeyDown={onKeyDown}
        onBlur={endTyping}
        role="presentation"
        {...noted.listProps}
      >
        <div className={styles.rows} style={{ height: virtualizer.getTotalSize() }}>
          {virtualizer.getVirtualItems().map(({ index, start }) => {
            const row = rows[index];
            if (!row) return null;
            const { key, kind, node, depth, view } = row;
            return (
              <div
                key={key}
                ref={virtualizer.measureElement}
                data-index={index}
                className={styles.slot}
                style={{ top: start }}
                onFocus={() => {
                  setFocusedKey(key);
                  noted.onFocus(index);
                }}
              >
                {kind === "new-key" ? (
                  <NewKeyRow parent={node} depth={depth} locked={locked} />
                ) : (
                  <ValueRow
                    node={node}
                    depth={depth}
                    view={view}
                    locked={locked}
                    problems={problems.at.get(key)}
                    hides={view === "open" ? undefined : problems.above.get(key)}
                    showsEffect={noted.isNoted(key)}
                  />
                )}
              </div>
            );
          })}
        </div>
      </div>
      {top && top.depth > 0 && <Crumbs row={top} />}
    </>
  );
}

function isInSight(row: Element): boolean {
  const { top, bottom } = row.getBoundingClientRect();
  const frame = row.parentElement?.parentElement?.getBoundingClientRect();
  return frame !== undefined && top >= frame.top && bottom <= frame.bottom;
}

/** The section whose heading has scrolled away. */
function Crumbs({ row: { kind, node } }: { row: Row }) {
  const actions = useFormActions();
  const path = kind === "value" ? node.path.slice(0, -1) : node.path;
  return (
    <nav className={styles.crumbs} aria-label="Current section">
      {path.map((key, index) => (
        <button
          key={pathName(path.slice(0, index + 1))}
          type="button"
          onClick={() => actions.focus(path.slice(0, index + 1))}
        >
          {typeof key === "number" ? `[${key}]` : key}
        </button>
      ))}
    </nav>
  );
}
