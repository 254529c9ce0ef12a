import { type KeyboardEvent, useMemo, useState } from "react";
import { type SelectedLine, selectLine, useSelection } from "../../state/output/selection.ts";
import { showExplanation } from "../../state/view.ts";
import type { Item, Listing } from "./listing.ts";
import { showsLines } from "./rows.ts";

type Side = SelectedLine["side"];

function halfIn(item: Item | undefined, side: Side) {
  if (!item || !showsLines(item.row)) return undefined;
  const { diff, row } = item;
  const [id, half] = side === "current" ? [diff.id, row.after] : [diff.idBefore, row.before];
  return id !== undefined && half ? { ...half, side, id, kind: diff.kind, name: diff.name } : undefined;
}

/** Where the selected line stands among the diff's rows, and how the pointer and the keys choose another. */
export function useDiffSelection({ items }: Listing) {
  const selected = useSelection((state) => state.selected);
  const decodedLine = useSelection((state) => state.decoded?.line);
  /** Tells apart the rows that stand for one line of the document. */
  const [picked, setPicked] = useState<number>();
  const side = selected?.side ?? "current";
  const row = useMemo(() => {
    if (!selected || selected.isGone) return undefined;
    const showsIt = (item: Item | undefined) => {
      if (!item || (item.diff.id !== selected.id && item.diff.idBefore !== selected.id)) return false;
      const half = halfIn(item, selected.side);
      if (half?.id !== selected.id || half.line !== selected.line) return false;
      return decodedLine === undefined || (half.decodedLine ?? decodedLine) === decodedLine;
    };
    const index = picked !== undefined && showsIt(items[picked]) ? picked : items.findIndex(showsIt);
    return index < 0 ? undefined : index;
  }, [items, selected, decodedLine, picked]);

  /** A row with only one side gives that one. */
  const select = (index: number, wanted: Side) => {
    const half = halfIn(items[index], wanted) ?? halfIn(items[index], wanted === "current" ? "baseline" : "current");
    if (half) selectLine(half, half.decodedLine);
    setPicked(index);
  };
  const cursor = {
    row,
    canRest: (index: number) => showsLines(items[index]?.row),
    onMove: (index: number) => select(index, side),
    onOpen: showExplanation,
  };
  const changeSide = ({ key, shiftKey }: KeyboardEvent) => {
    if (row !== undefined && !shiftKey && (key === "ArrowLeft" || key === "ArrowRight"))
      select(row, key === "ArrowLeft" ? "baseline" : "current");
  };
  return { side, cursor, select, changeSide };
}
