import { UnfoldVertical } from "lucide-react";
import { useCallback, useMemo, useState } from "react";
import type { ManifestDiff } from "../../kubernetes/compare.ts";
import type { Output } from "../../state/output.ts";
import { offerExplanation } from "../../state/view.ts";
import { CodeLine } from "../../ui/code/CodeLine.tsx";
import { columnsIn, LINE_HEIGHT, lineHeight, useClipping } from "../../ui/code/layout.ts";
import { VirtualRows } from "../../ui/VirtualRows.tsx";
import styles from "./DiffRows.module.css";
import { HEADER_HEIGHT, ResourceHeader } from "./ResourceHeader.tsx";
import { type LineRow, type Row, rowOfLine, rowsOf, type Side } from "./rows.ts";
import { type Item, useDiffSelection } from "./useDiffSelection.ts";

const FOLD_HEIGHT = 26;
const NONE_UNFOLDED: readonly number[] = [];

/** The rows of the resources that an edit leaves alone are not built again. */
const built = new WeakMap<ManifestDiff, { unfolded: readonly number[]; rows: Row[] }>();

function layOut({ diffs, manifests }: Output, unfoldedById: ReadonlyMap<string, readonly number[]>) {
  const texts = new Map(manifests.map(({ id, text }) => [id, text]));
  const sections = new Map<string, { first: number; rows: Row[] }>();
  const items: Item[] = [];
  for (const diff of diffs) {
    const unfolded = unfoldedById.get(diff.id) ?? NONE_UNFOLDED;
    const known = built.get(diff);
    const rows = known?.unfolded === unfolded ? known.rows : rowsOf(diff, texts.get(diff.id) ?? "", unfolded);
    built.set(diff, { unfolded, rows });
    sections.set(diff.id, { first: items.length, rows });
    for (const row of rows) items.push({ diff, row });
  }
  return { sections, items };
}

const lineKey = (diff: ManifestDiff, { before, after }: LineRow): string =>
  `${before?.number}:${after?.number}:${diff.id}`;

/** Follows the latest edit, unless the user has since chosen a resource to `jump` to. */
export function DiffRows({ output, jump }: { output: Output; jump: { id: string } | undefined }) {
  const [unfolded, setUnfolded] = useState<ReadonlyMap<string, readonly number[]>>(new Map());
  const { lengthOf, showMore } = useClipping<string>();
  const { sections, items } = useMemo(() => layOut(output, unfolded), [output, unfolded]);
  const selection = useDiffSelection(items);

  const heightOf = useCallback(
    (index: number, width: number) => {
      const { diff, row } = items[index]!;
      if (row.type !== "line") return row.type === "header" ? HEADER_HEIGHT : FOLD_HEIGHT;
      const columns = columnsIn(width / 2);
      const of = (side?: Side) =>
        side && side.text.length > columns
          ? lineHeight(side.text, side.marks, lengthOf(lineKey(diff, row)), columns)
          : LINE_HEIGHT;
      return Math.max(of(row.before), of(row.after));
    },
    [items, lengthOf],
  );

  const latest = output.touched.flatMap(({ id, line }) => {
    const section = sections.get(id);
    const at = section && rowOfLine(section.rows, line);
    return section && at !== undefined ? section.first + at : [];
  });
  const reveal = jump
    ? ({ cause: jump, rows: [sections.get(jump.id)?.first ?? 0], align: "top" } as const)
    : ({ cause: output.touched, rows: latest, align: "third" } as const);

  const renderRow = (index: number, width: number) => {
    const { diff, row } = items[index]!;
    if (row.type === "header") return <ResourceHeader key={index} diff={diff} />;
    if (row.type === "fold") {
      const unfold = () => setUnfolded(new Map(unfolded).set(diff.id, [...(unfolded.get(diff.id) ?? []), row.start]));
      return (
        <button key={index} type="button" className={styles.fold} style={{ height: FOLD_HEIGHT }} onClick={unfold}>
          <UnfoldVertical />
          {row.count} {row.changed ? "more" : "unchanged"} lines
        </button>
      );
    }
    const key = lineKey(diff, row);
    const half = (side: Side | undefined, change: "added" | "removed") => {
      const render = change === "added" ? "current" : "baseline";
      const onSelect = () => {
        selection.select(index, render);
        offerExplanation();
      };
      return side ? (
        <CodeLine
          {...side}
          documentId={change === "added" ? diff.id : undefined}
          language="yaml"
          change={row.changed ? change : undefined}
          latest={latest.includes(index) && (change === "added" || !row.after)}
          selected={index === selection.cursor.row && render === selection.side}
          onSelect={onSelect}
          columns={columnsIn(width / 2)}
          shownLength={lengthOf(key)}
          onShowMore={() => showMore(key)}
        />
      ) : (
        <div className={styles.absent} />
      );
    };
    return (
      <div key={index} className={styles.pair}>
        {half(row.before, "removed")}
        {half(row.after, "added")}
      </div>
    );
  };

  return (
    <VirtualRows
      count={items.length}
      heightOf={heightOf}
      reveal={reveal}
      cursor={selection.cursor}
      onKeyDown={selection.changeSide}
      pinned={{ height: HEADER_HEIGHT, render: (index) => <ResourceHeader diff={items[index]!.diff} /> }}
    >
      {renderRow}
    </VirtualRows>
  );
}
