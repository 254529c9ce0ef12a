import { OpenOverlays } from "../features/open/OpenOverlays.tsx";
import { StartPage } from "../features/open/StartPage.tsx";
import { ThemeMenu } from "../features/settings/ThemeMenu.tsx";
import { useChart } from "../state/chart.ts";
import { NoticeToast } from "./NoticeToast.tsx";
import { QuestionDialog } from "./QuestionDialog.tsx";
import { Workbench } from "./Workbench.tsx";

export function App() {
  const chart = useChart((state) => state.chart);
  return (
    <>
      <title>{chart ? `${chart.description.name} · Chartroom` : "Chartroom"}</title>
      {chart ? <Workbench key={chart.id} chart={chart.description} /> : <StartPage actions={<ThemeMenu />} />}
      <OpenOverlays />
      <QuestionDialog />
      <NoticeToast />
    </>
  );
}
