import { memo, useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { OutputLine } from "../../kubernetes/compare.ts";
import type { ResourceDiff } from "../../kubernetes/comparison/model.ts";
import type { Place } from "../../kubernetes/verdict/model.ts";
import { setTopOfDiff } from "../../state/output/rendering.ts";
import { type DiffLayout, offerExplanation } from "../../state/view.ts";
import { useClipping } from "../../ui/code/layout.ts";
import { VirtualRows } from "../../ui/VirtualRows.tsx";
import styles from "./Diff.module.css";
import { type Item, lastingIdOf, listingOf, QUIET_RESOURCES, rowsTouched, type Unfolded } from "./listing.ts";
import { goTo, useDestination } from "./navigation.ts";
import { HEADER_HEIGHT, ResourceHeader } from "./ResourceHeader.tsx";
import { ResourceStrip } from "./ResourceStrip.tsx";
import { comesOrGoes, rowOfLine, showsLines } from "./rows.ts";
import { heightOfRow, type RowActions, RowView } from "./RowView.tsx";
import { Stepper } from "./Stepper.tsx";
import { useDiffSelection } from "./useDiffSelection.ts";

const lineKey = ({ diff, row }: Item): string =>
  row.type === "line" ? `${row.before?.number}:${row.after?.number}:${row.after?.line}:${diff.id}` : "";

const hasOneColumn = ({ diff }: Item, layout: DiffLayout): boolean => layout === "inline" || comesOrGoes(diff);

/** The diffs as they were before the latest edit. */
function useEarlier(diffs: readonly ResourceDiff[]): readonly ResourceDiff[] {
  const [seen, setSeen] = useState({ diffs, earlier: diffs });
  if (seen.diffs === diffs) return seen.earlier;
  setSeen({ diffs, earlier: seen.diffs });
  return seen.diffs;
}

function Pinned({ diff }: { diff: ResourceDiff }) {
  const id = lastingIdOf(diff);
  useEffect(() => {
    setTopOfDiff(id);
    return () => setTopOfDiff(undefined);
  }, [id]);
  return <ResourceHeader diff={diff} />;
}

interface ChangesProps {
  diffs: readonly ResourceDiff[];
  touched: readonly OutputLine[];
  layout: DiffLayout;
}

/** Follows the latest edit, unless the user has since gone to a resource or stepped to a change. */
export const Changes = memo(function Changes({ diffs, touched, layout }: ChangesProps) {
  const [opened, setOpened] = useState<Unfolded>(new Map());
  const { destination, isThere } = useDestination(touched);
  const needsQuiet =
    !opened.has(QUIET_RESOURCES) && diffs.some(({ id, isOnlyNoise }) => isOnlyNoise && id === destination?.id);
  if (needsQuiet) setOpened(new Map(opened).set(QUIET_RESOURCES, new Set()));
  const listing = useMemo(() => listingOf(diffs, layout, opened), [diffs, layout, opened]);
  const { items, sections, steps } = listing;
  const earlier = useEarlier(diffs);
  const latest = useMemo(() => rowsTouched(listing, touched, earlier), [listing, touched, earlier]);
  const { lengthOf, showMore } = useClipping<string>();
  const selection = useDiffSelection(listing);

  const rowOf = ({ id, line, step }: Place & { step?: number }): number => {
    if (step !== undefined) return steps[step] ?? 0;
    const section = sections.get(id);
    return section ? section.first + ((line && rowOfLine(section.rows, line)) ?? 0) : 0;
  };
  const target = destination && rowOf(destination);
  const reveal = destination
    ? ({
        cause: destination,
        rows: [target!],
        align: items[target!]?.row.type === "resource" ? "top" : "third",
      } as const)
    : ({ cause: latest.length > 0 && touched, rows: latest, align: "third" } as const);

  // The summary, whose link led here, has gone with the focus in it.
  const list = useRef<HTMLElement>(null);
  useEffect(() => {
    if (destination && document.activeElement === document.body)
      list.current!.querySelector<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
  }, [destination]);

  const marked = isThere ? target : undefined;
  const here = marked ?? selection.cursor.row ?? -1;
  const step = steps.findLastIndex((row) => row <= here);
  const stepTo = (next: number) => {
    const start = steps[next]!;
    const end = steps[next + 1] ?? items.length;
    const first = items
      .slice(start, end)
      .findIndex(({ row }) => showsLines(row) && (row.type === "field" || row.changed));
    if (first >= 0) selection.select(start + first, "current");
    goTo({ id: items[start]!.diff.id, step: next });
  };

  // Rows keep one object of actions, so that only those that changed are drawn again.
  const fresh: RowActions = {
    select(index, side) {
      selection.select(index, side);
      offerExplanation();
    },
    unfold(diff, key) {
      const owner = key === QUIET_RESOURCES ? key : lastingIdOf(diff);
      setOpened(new Map(opened).set(owner, new Set(opened.get(owner)).add(key)));
    },
    showMore: (index) => showMore(lineKey(items[index]!)),
  };
  const newest = useRef(fresh);
  useLayoutEffect(() => {
    newest.current = fresh;
  });
  const [actions] = useState<RowActions>(() => ({
    select: (index, side) => newest.current.select(index, side),
    unfold: (diff, key) => newest.current.unfold(diff, key),
    showMore: (index) => newest.current.showMore(index),
  }));

  const heightOf = useCallback(
    (index: number, width: number) => {
      const item = items[index]!;
      return heightOfRow(item.row, hasOneColumn(item, layout) ? width : width / 2, () => lengthOf(lineKey(item)));
    },
    [items, layout, lengthOf],
  );
  const renderRow = (index: number, width: number) => {
    const item = items[index]!;
    const isInline = hasOneColumn(item, layout);
    const change = "change" in item.row ? item.row.change : undefined;
    return (
      <RowView
        key={change ? `${lastingIdOf(item.diff)} ${change.key}` : index}
        {...item}
        index={index}
        width={isInline ? width : width / 2}
        isInline={isInline}
        shownLength={lengthOf(lineKey(item))}
        selected={index === selection.cursor.row ? selection.side : undefined}
        isLatest={isThere ? index === marked : latest.includes(index)}
        isStep={index === marked}
        actions={actions}
      />
    );
  };

  return (
    <div className={styles.layer} data-empty={diffs.length === 0 || undefined}>
      <div className={styles.strip}>
        <ResourceStrip diffs={diffs} />
        <Stepper step={step} count={steps.length} onStep={stepTo} />
      </div>
      <section ref={list} className={styles.rows} aria-label="Changes">
        <VirtualRows
          key={layout}
          count={items.length}
          heightOf={heightOf}
          reveal={reveal}
          cursor={selection.cursor}
          onKeyDown={selection.changeSide}
          pinned={{ height: HEADER_HEIGHT, render: (index) => <Pinned diff={items[index]!.diff} /> }}
        >
          {renderRow}
        </VirtualRows>
      </section>
    </div>
  );
});
