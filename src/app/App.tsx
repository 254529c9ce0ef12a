import { useState } from "react";
import { create } from "zustand";
import { OpenOverlays } from "../features/open/OpenOverlays.tsx";
import { StartPage } from "../features/open/StartPage.tsx";
import { TroubleView } from "../features/open/TroubleView.tsx";
import { PasteBox } from "../features/paste/PasteBox.tsx";
import { RecentDialog, RecentSection } from "../features/recent/Recent.tsx";
import { ThemeMenu } from "../features/settings/ThemeMenu.tsx";
import { ReceiveDialog } from "../features/share/ReceiveDialog.tsx";
import { useChart } from "../state/chart/chart.ts";
import { useOpening } from "../state/chart/opening.ts";
import { useReceiving } from "../state/saved/receiving.ts";
import { lazyView } from "../ui/lazy.tsx";
import { HelpMenu } from "./HelpMenu.tsx";
import { NoticeToast } from "./NoticeToast.tsx";
import { QuestionDialog } from "./QuestionDialog.tsx";

const Workbench = lazyView(() => import("./Workbench.tsx"));

/** The first sign of a user comes well before their chart, so the workbench can load meanwhile. */
const useIsAttended = create(() => false);
for (const sign of ["pointerdown", "keydown", "dragenter"]) {
  addEventListener(sign, () => useIsAttended.setState(true), { once: true, capture: true });
}

export function App() {
  const chart = useChart((state) => state.chart);
  const opening = useOpening((state) => state.pending !== undefined);
  const loaded = Workbench.usePreload(useIsAttended() || opening || chart !== undefined);
  // A chart is on its way from the first moment, and the start page would only flash by.
  const [isStarting, setStarting] = useState(opening);
  const isAsking = useReceiving((state) => state.step !== undefined);
  if (isStarting && (isAsking || (chart ? loaded : !opening))) setStarting(false);
  const actions = (
    <>
      <HelpMenu />
      <ThemeMenu />
    </>
  );
  const start = !isStarting && <StartPage actions={actions} recent={<RecentSection />} paste={<PasteBox />} />;
  return (
    <>
      <title>{chart ? `${chart.description.name} · Chartroom` : "Chartroom"}</title>
      {chart && loaded ? <Workbench key={chart.id} chart={chart.description} /> : start}
      <OpenOverlays />
      <ReceiveDialog troubleView={TroubleView} />
      <RecentDialog />
      <QuestionDialog />
      <NoticeToast />
    </>
  );
}
