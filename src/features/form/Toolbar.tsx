import { createContext, memo, type KeyboardEvent, use } from "react";
import type { ChartText } from "../../engine/dialect.ts";
import { useAfterOutput } from "../../ui/later.ts";
import { SearchField } from "../../ui/SearchField.tsx";
import { SegmentedControl } from "../../ui/SegmentedControl.tsx";
import { Outline } from "./Outline.tsx";
import type { Row } from "./rows.ts";
import { QuietOffer } from "./StartingPoints.tsx";
import type { Filter, ViewEvent } from "./useFormView.ts";
import styles from "./ValuesForm.module.css";

interface ToolbarProps {
  query: string;
  filter: Filter;
  changes: number;
  problems: number;
  points: readonly ChartText[];
  /** The rows of the whole form. */
  listAll: () => readonly Row[];
  dispatch: (event: ViewEvent) => void;
  onJump: (row: Row) => void;
  onChoosePoint: (point: ChartText) => void;
  /** The user moves on from the search box to its first match. */
  onEnter: () => void;
}

const Changes = createContext(0);

function ChangeCount() {
  const changes = use(Changes);
  return changes > 0 && <span className={styles.count}>{changes}</span>;
}

/** The first key in a field changes the count, so it bypasses the controls. */
export const Toolbar = ({ changes, ...rest }: ToolbarProps) => (
  <Changes value={useAfterOutput(changes)}>
    <Controls {...rest} />
  </Changes>
);

/** Its menus are costly to draw, so typing a value must leave its props as they are. */
const Controls = memo(function Controls(props: Omit<ToolbarProps, "changes">) {
  const { query, filter, problems, points, listAll, dispatch, onJump, onChoosePoint, onEnter } = props;
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    onEnter();
  };
  const changed = (
    <>
      Changed
      <ChangeCount />
    </>
  );
  const troubled = (
    <>
      Problems
      {problems > 0 && <span className={styles.problemCount}>{problems}</span>}
    </>
  );
  return (
    <div className={styles.toolbar}>
      <Outline listAll={listAll} onJump={onJump} />
      <SearchField
        label="Search values"
        className={styles.search}
        value={query}
        onChange={(event) => dispatch({ type: "narrow", query: event.target.value })}
        onKeyDown={onKeyDown}
      />
      <SegmentedControl<Filter>
        label="Values to show"
        value={filter}
        onChange={(chosen) => dispatch({ type: "narrow", filter: chosen })}
        options={[
          { value: "all", label: "All" },
          { value: "changed", label: changed },
          { value: "active", label: <span title="The values that this render reads">Active</span> },
          { value: "problems", label: troubled },
        ]}
      />
      <QuietOffer points={points} onChoose={onChoosePoint} />
    </div>
  );
});
