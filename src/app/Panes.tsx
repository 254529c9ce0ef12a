import { useEffect, useSyncExternalStore } from "react";
import { usePanelRef } from "react-resizable-panels";
import { ProblemCount } from "../features/problems/Problems.tsx";
import { showPane, useView } from "../state/view.ts";
import { SegmentedControl } from "../ui/SegmentedControl.tsx";
import { Split } from "../ui/Split.tsx";
import styles from "./Panes.module.css";
import { ResultsColumn } from "./ResultsColumn.tsx";
import { ValuesPane } from "./ValuesPane.tsx";

const PERCENT_FOR_FILES = 60;

/** The style sheets have the same width. */
const narrow = matchMedia("(width < 760px)");

function watchWidth(onChange: () => void): () => void {
  narrow.addEventListener("change", onChange);
  return () => narrow.removeEventListener("change", onChange);
}

// Made once, so that a change of pane does not draw them again.
const [VALUES, RESULTS] = [<ValuesPane key="values" />, <ResultsColumn key="results" />];

/** For the values pane, which is wider while it holds a tree and a template. */
function useRoomForFiles() {
  const panel = usePanelRef();
  const showsFiles = useView((view) => view.valuesTab === "files");
  useEffect(() => {
    const handle = panel.current;
    const before = handle?.getSize().asPercentage ?? PERCENT_FOR_FILES;
    if (!showsFiles || before >= PERCENT_FOR_FILES) return undefined;
    handle?.resize(`${PERCENT_FOR_FILES}%`);
    // oxlint-disable-next-line react/exhaustive-deps -- it has no handle if it has gone with the workbench
    return () => panel.current?.resize(`${before}%`);
  }, [panel, showsFiles]);
  return panel;
}

function SideBySide() {
  const panelRef = useRoomForFiles();
  return (
    <Split
      id="workbench"
      label="Resize the values pane"
      first={{ content: VALUES, defaultSize: "40%", minSize: 320, panelRef }}
      second={{ content: RESULTS, minSize: 360 }}
    />
  );
}

const PANES = [
  { value: "values", label: "Values", content: VALUES },
  {
    value: "output",
    label: (
      <>
        Output <ProblemCount />
      </>
    ),
    content: RESULTS,
  },
] as const;

/** On a phone, or zoomed in. The other pane keeps its place out of sight. */
function OneAtATime() {
  const pane = useView((view) => view.pane);
  return (
    <div className={styles.single}>
      {PANES.map(({ value, content }) => (
        <div key={value} className={styles.pane} inert={value !== pane}>
          {content}
        </div>
      ))}
      <div className={styles.switcher}>
        <SegmentedControl label="Pane" options={PANES} value={pane} onChange={showPane} />
      </div>
    </div>
  );
}

export const Panes = () => (useSyncExternalStore(watchWidth, () => narrow.matches) ? <OneAtATime /> : <SideBySide />);
