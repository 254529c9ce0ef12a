import { type KeyboardEvent, useMemo } from "react";
import type { ManifestDiff } from "../../kubernetes/compare.ts";
import { type SelectedLine, selectLine, useSelection } from "../../state/selection.ts";
import { showExplanation } from "../../state/view.ts";
import type { Row } from "./rows.ts";

export interface Item {
  diff: ManifestDiff;
  row: Row;
}

type Side = SelectedLine["side"];

function lineIn(item: Item | undefined, side: Side): SelectedLine | undefined {
  if (item?.row.type !== "line") return undefined;
  const { diff, row } = item;
  const [id, half] = side === "current" ? [diff.id, row.after] : [diff.idBefore, row.before];
  return id !== undefined && half ? { side, id, kind: diff.kind, name: diff.name, line: half.number } : undefined;
}

/** Where the selected line stands among the diff's rows, and how the pointer and the keys choose another. */
export function useDiffSelection(items: readonly Item[]) {
  const selected = useSelection((state) => state.selected);
  const side = selected?.side ?? "current";
  const row = useMemo(() => {
    if (!selected || selected.isGone) return undefined;
    const index = items.findIndex((item) => {
      const line = lineIn(item, selected.side);
      return line?.line === selected.line && line.id === selected.id;
    });
    return index < 0 ? undefined : index;
  }, [items, selected]);

  /** A row with only one side gives that one. */
  const select = (index: number, wanted: Side) => {
    const line = lineIn(items[index], wanted) ?? lineIn(items[index], wanted === "current" ? "baseline" : "current");
    if (line) selectLine(line);
  };
  const cursor = {
    row,
    canRest: (index: number) => items[index]?.row.type === "line",
    onMove: (index: number) => select(index, side),
    onOpen: showExplanation,
  };
  const changeSide = ({ key, shiftKey }: KeyboardEvent) => {
    if (row !== undefined && !shiftKey && (key === "ArrowLeft" || key === "ArrowRight"))
      select(row, key === "ArrowLeft" ? "baseline" : "current");
  };
  return { side, cursor, select, changeSide };
}
