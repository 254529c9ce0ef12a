import { useChart } from "../../state/chart/chart.ts";
import { useWorkspace } from "../../state/saved/document.ts";
import { lazyView } from "../../ui/lazy.tsx";

const WithheldForm = lazyView(() => import("./WithheldForm.tsx"));

/** Its code loads only for a workspace that came without some credentials. */
export function WithheldRequest() {
  const chart = useChart((state) => state.chart);
  const isWanted = useWorkspace(({ withheld }) => withheld.length > 0);
  return isWanted && chart ? <WithheldForm chart={chart} /> : null;
}
