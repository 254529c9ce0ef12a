// What the page opens by itself: a link, the command's chart, or the workspace that this tab had before a reload.
import { followServedChart } from "../features/open/open-served.ts";
import { isWorkAtRisk, markPlace, tabState } from "../state/saved/keeping.ts";
import { notify } from "../state/notice.ts";
import { useOpening } from "../state/chart/opening.ts";
import { openLinkInAddress } from "../state/saved/receiving.ts";
import { reopen } from "../state/saved/recent.ts";
import { linkFragment } from "../workspace/fragment.ts";
import { type Place, tidy } from "../workspace/store.ts";
import { keepForOffline } from "./offline.ts";

/** By then the first chart has usually opened. */
const TIDY_AFTER_MILLISECONDS = 3000;

/** If the command has stopped or its chart is broken, the copy that this browser kept takes its place. */
function fallBackOn(place: Place): void {
  const stop = useOpening.subscribe(({ failed }) => {
    stop();
    if (!failed) return;
    void reopen(place).then((isOpen) => {
      if (isOpen) notify("danger", `This is the copy that your browser kept. ${failed.diagnostics[0]?.message}`);
      else if (!useOpening.getState().pending) useOpening.setState({ failed });
    });
  });
}

export function start(): void {
  const { place, isServed } = tabState() ?? { isServed: true };
  followServedChart({ resume: isServed && !linkFragment(location.hash) });
  const isServing = useOpening.getState().pending !== undefined;
  if (linkFragment(location.hash)) void openLinkInAddress();
  else if (place && !isServing) void reopen(place);
  else if (place && isServed) fallBackOn(place);

  addEventListener("hashchange", () => void openLinkInAddress());
  addEventListener("popstate", markPlace);
  addEventListener("beforeunload", (event) => {
    if (isWorkAtRisk()) event.preventDefault();
  });
  // Where storage is denied, the first save says so.
  setTimeout(() => void tidy().catch(() => undefined), TIDY_AFTER_MILLISECONDS);
  keepForOffline();
}
