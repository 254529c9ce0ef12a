import { ChevronDown, ChevronUp } from "lucide-react";
import { useEffect, useRef } from "react";
import { Group, Panel, usePanelRef } from "react-resizable-panels";
import { FirstError } from "../features/problems/FirstError.tsx";
import { ProblemCount, Problems } from "../features/problems/Problems.tsx";
import { useOutput } from "../state/output.ts";
import { showProblems, useView } from "../state/view.ts";
import { IconButton } from "../ui/Button.tsx";
import { Divider } from "../ui/Split.tsx";
import { Tabs } from "../ui/Tabs.tsx";
import { OutputPane } from "./OutputPane.tsx";

/** The height of the tab bar, without its border. */
const FOLDED_HEIGHT = 39;

const DETAILS_TABS = [{ id: "problems", label: "Problems", badge: <ProblemCount />, content: <Problems /> }] as const;

const fold = () => useView.setState({ detailsTab: undefined });

/** The output, above a panel of details that folds down to its bar. */
export function ResultsColumn() {
  const tab = useView((view) => view.detailsTab);
  const open = tab !== undefined;
  const panel = usePanelRef();
  const openSize = useRef("45%");

  useEffect(() => {
    if (!open) panel.current?.collapse();
    else if (panel.current?.isCollapsed()) panel.current.resize(openSize.current);
  }, [open, panel]);

  const onlyProblems = useOutput(({ output, status }) => status === "stopped" || (!output && status === "failed"));
  useEffect(() => {
    if (onlyProblems) showProblems();
  }, [onlyProblems]);

  const followDivider = (_: unknown, { isUserInteraction }: { isUserInteraction: boolean }) => {
    if (!isUserInteraction || !panel.current) return;
    if (panel.current.isCollapsed()) return fold();
    openSize.current = `${panel.current.getSize().asPercentage}%`;
    if (!open) showProblems();
  };

  const actions = open ? (
    <IconButton icon={ChevronDown} label="Fold the panel" onClick={fold} />
  ) : (
    <>
      <FirstError />
      <IconButton icon={ChevronUp} label="Unfold the panel" onClick={showProblems} />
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
        <Tabs
          label="Details"
          tabs={DETAILS_TABS}
          value={tab}
          onChange={(detailsTab) => useView.setState({ detailsTab })}
          actions={actions}
        />
      </Panel>
    </Group>
  );
}
