import type { App } from "../e2e/pages/app.ts";
import { percentile, report } from "./figures.ts";

const PAUSE_BETWEEN_KEYS = 120;

declare global {
  var searchTimes: number[];
}

/** Runs in the page. Times each key from its going down until the first frame with other rows has been drawn. */
function watchSearch(values: Element): void {
  globalThis.searchTimes = [];
  let pressedAt: number | undefined;
  addEventListener("keydown", (event) => (pressedAt = event.timeStamp), true);
  new MutationObserver(() => {
    const since = pressedAt;
    if (since === undefined) return;
    pressedAt = undefined;
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => searchTimes.push(performance.now() - since);
    requestAnimationFrame(() => port2.postMessage(null));
  }).observe(values, { childList: true, characterData: true, subtree: true });
}

/** Types the last key of each path into the form's search, a letter at a time. */
export async function benchSearch(app: App, chart: string, paths: readonly string[]): Promise<void> {
  const search = app.values.root.getByRole("searchbox", { name: "Search values" });
  await app.values.root.evaluate(watchSearch);
  for (const path of paths) {
    await search.fill("");
    await app.page.evaluate(() => new Promise(requestAnimationFrame));
    await search.pressSequentially(path.slice(path.lastIndexOf(".") + 1), { delay: PAUSE_BETWEEN_KEYS });
  }
  const times = await app.page.evaluate(() => searchTimes);
  const slow = percentile(times, 0.95);
  const figure = `${slow.toFixed(0)} ms (median ${percentile(times, 0.5).toFixed(0)}, worst ${Math.max(...times).toFixed(0)}; ${times.length} keys)`;
  report(`${chart}: search, 95th percentile`, figure, "within 50 ms", slow <= 50);
}
