import { memo } from "react";
import { shallow } from "zustand/shallow";
import { NewKeyRow } from "./NewKeyRow.tsx";
import type { Row } from "./rows.ts";
import { Signpost } from "./Signposts.tsx";
import { ValueRow, type RowState } from "./ValueRow.tsx";
import styles from "./ValuesForm.module.css";

interface SlotProps extends RowState {
  row: Row;
  index: number;
  top: number;
  measure: (element: Element | null) => void;
  onUse: (key: string, isFocused: boolean) => void;
}

/** A row in its place in the list. Rows are listed afresh at each key, so they are compared by what they hold. */
export const Slot = memo(
  function Slot({ row, index, top, measure, onUse, ...state }: SlotProps) {
    const { key, kind, node, depth, view } = row;
    return (
      <div
        ref={measure}
        data-index={index}
        className={styles.slot}
        style={{ top }}
        onPointerMove={() => onUse(key, false)}
        onKeyDownCapture={() => onUse(key, false)}
        onFocus={() => onUse(key, true)}
      >
        {kind === "value" ? (
          <ValueRow node={node} depth={depth} view={view} {...state} />
        ) : kind === "new-key" ? (
          <NewKeyRow parent={node} depth={depth} locked={state.locked} />
        ) : (
          <Signpost row={row} />
        )}
      </div>
    );
  },
  ({ row: before, ...old }, { row: after, ...next }) => shallow(before, after) && shallow(old, next),
);
