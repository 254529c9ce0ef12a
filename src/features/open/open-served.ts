import { admissionIn, FIND_PARAMETER } from "../../sources/served-protocol.ts";
import { openServed } from "../../sources/served.ts";
import { commandRun, keepCommandRun } from "../../state/disk/command-run.ts";
import { followDisk } from "../../state/disk/disk.ts";
import { openChart } from "../../state/chart/opening.ts";
import { useTextToFind } from "./choice.ts";

/** Moves the token out of the address, which gets copied and bookmarked. Tells whether there was one. */
function takeToken(): boolean {
  const admission = admissionIn(location.hash);
  if (!admission) return false;
  const { rest, ...run } = admission;
  keepCommandRun(run);
  const text = new URLSearchParams(rest).get(FIND_PARAMETER) ?? undefined;
  useTextToFind.setState({ text });
  history.replaceState(history.state, "", location.pathname + location.search + (rest && !text ? `#${rest}` : ""));
  return true;
}

function openServedChart(): void {
  const run = commandRun();
  if (!run?.hasChart) return;
  void openChart("the command's chart", async () => {
    const served = await openServed(fetch, run.token);
    const { id, source, reference, layers } = served;
    followDisk(run.token, served);
    const bound = layers.map(({ file, ...layer }) => ({ ...layer, binding: { token: run.token, file } }));
    return { servedId: id, input: source, reference, layers: bound };
  });
}

/** Opens the command's chart whenever its address is entered in this tab, and after a reload if told to `resume`. */
export function followServedChart({ resume } = { resume: true }): void {
  if (takeToken() || resume) openServedChart();
  addEventListener("hashchange", () => takeToken() && openServedChart());
}
