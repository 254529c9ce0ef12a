import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Group, Panel, usePanelRef } from "react-resizable-panels";
import { MakeValue } from "../features/authoring/MakeValue.tsx";
import { LineSummary } from "../features/explain/LineSummary.tsx";
import { Why } from "../features/explain/Why.tsx";
import { WithSource } from "../features/explain/WithSource.tsx";
import { FirstProblem } from "../features/problems/FirstProblem.tsx";
import { ProblemCount, Problems } from "../features/problems/Problems.tsx";
import { useOutput } from "../state/output/output.ts";
import { useSelection } from "../state/output/selection.ts";
import { showDetails, useView } from "../state/view.ts";
import { IconButton } from "../ui/Button.tsx";
import { Divider } from "../ui/Split.tsx";
import { Tabs } from "../ui/Tabs.tsx";
import { OutputPane } from "./OutputPane.tsx";
import { PaneBoundary } from "./PaneBoundary.tsx";

/** The height of the tab bar, without its border. */
const FOLDED_HEIGHT = 39;

const framed = (content: ReactNode) => (
  <PaneBoundary>
    <WithSource>{content}</WithSource>
  </PaneBoundary>
);

const DETAILS_TABS = [
  { id: "problems", label: "Problems", badge: <ProblemCount />, content: framed(<Problems />) },
  { id: "why", label: "Why this line?", content: framed(<Why actions={<MakeValue />} />) },
] as const;

const fold = () => showDetails(undefined);

/** The output, above a panel of details that folds down to its bar. */
export function ResultsColumn() {
  const tab = useView((view) => view.detailsTab);
  const open = tab !== undefined;
  const panel = usePanelRef();
  const openSize = useRef("37%");

  useEffect(() => {
    if (!open) panel.current?.collapse();
    else if (panel.current?.isCollapsed()) panel.current.resize(openSize.current);
  }, [open, panel]);

  const onlyProblems = useOutput(({ output, status }) => status === "stopped" || (!output && status === "failed"));
  useEffect(() => {
    // Not `showProblems`, which on a phone would take away the form that is being typed in.
    if (onlyProblems) useView.setState({ detailsTab: "problems", source: undefined });
  }, [onlyProblems]);

  const explains = useSelection(({ selected }) => selected !== undefined && !selected.isGone);
  const renders = useOutput(({ status }) => status === "rendered");
  const summarises = explains && renders && tab !== "problems";
  const unfold = () => showDetails(summarises ? "why" : "problems");

  const followDivider = (_: unknown, { isUserInteraction }: { isUserInteraction: boolean }) => {
    if (!isUserInteraction || !panel.current) return;
    if (panel.current.isCollapsed()) return fold();
    openSize.current = `${panel.current.getSize().asPercentage}%`;
    if (!open) unfold();
  };

  const actions = (
    <>
      {summarises ? <LineSummary /> : tab !== "problems" && <FirstProblem />}
      {open ? (
        <IconButton icon={ChevronDown} label="Fold the panel" onClick={fold} />
      ) : (
        <IconButton icon={ChevronUp} label="Unfold the panel" onClick={unfold} />
      )}
    </>
  );
  return (
    <Group orientation="vertical" onLayoutChanged={followDivider}>
      <Panel minSize={120}>
        <OutputPane />
      </Panel>
      <Divider label="Resize the panel" />
      <Panel
        panelRef={panel}
        collapsible
        collapsedSize={FOLDED_HEIGHT}
        defaultSize={FOLDED_HEIGHT}
        minSize={140}
        groupResizeBehavior="preserve-pixel-size"
      >
        <Tabs label="Details" tabs={DETAILS_TABS} value={tab} onChange={showDetails} actions={actions} />
      </Panel>
    </Group>
  );
}
