import type { ValuesLayer } from "../engine/dialect.ts";
import type { RenderRequest } from "../worker/protocol.ts";
import { type OpenChart, useChart } from "./chart.ts";
import { useLayers } from "./layers.ts";
import { showReply, showStopped, useOutput } from "./output.ts";
import { useSettings } from "./settings.ts";
import { settleSoon, unsettle } from "./settled.ts";

/** Keeps the output in step with the edits. One render runs at a time; edits made meanwhile become one more. */
class RenderLoop {
  readonly #chart: OpenChart;
  #firstWorkingValues: readonly ValuesLayer[] | undefined;
  #running = false;
  #outdated = false;

  constructor(chart: OpenChart) {
    this.#chart = chart;
  }

  async render(): Promise<void> {
    unsettle();
    this.#outdated = true;
    if (this.#running) return;
    this.#running = true;
    while (this.#outdated && this.#isCurrent()) {
      this.#outdated = false;
      await this.#renderOnce();
    }
    this.#running = false;
    if (this.#isCurrent() && useOutput.getState().status !== "stopped") this.#settle();
  }

  print(): Promise<string | undefined> {
    return this.#chart.worker.print(this.#request());
  }

  async #renderOnce(): Promise<void> {
    const request = this.#request();
    const reply = await this.#chart.worker.render(request).catch((error: Error) => error);
    if (!this.#isCurrent()) return;
    if (reply instanceof Error) return showStopped(reply.message);
    if (reply.update?.baseline === "requested") this.#firstWorkingValues = request.values;
    // Errors about text that has changed since would point at the wrong place. Output builds on the reply before.
    if (reply.update || !this.#outdated) showReply(reply);
  }

  #settle(): void {
    const { firstWorkingValues = [], ...input } = this.#request();
    const baselineValues = useOutput.getState().output?.comparedWithDefaults ? [] : firstWorkingValues;
    settleSoon({
      inspector: this.#chart.worker.inspector,
      current: { ...input, side: "current" },
      baseline: { ...input, side: "baseline", values: baselineValues },
    });
  }

  #isCurrent(): boolean {
    return useChart.getState().chart === this.#chart;
  }

  #request(): RenderRequest {
    const { now } = this.#chart;
    const { layers: values, profile } = useLayers.getState();
    const { seed } = profile;
    return { settings: useSettings.getState(), seed, now, values, firstWorkingValues: this.#firstWorkingValues };
  }
}

let loop: RenderLoop | undefined;

export const renderAgain = (): void => void loop?.render();

/** Renders the values as they are now, whatever the page is showing. Undefined where Helm fails. */
export const printManifest = async (): Promise<string | undefined> => loop?.print();

useChart.subscribe(({ chart }, previous) => {
  unsettle();
  previous.chart?.worker.close();
  useOutput.setState(useOutput.getInitialState());
  loop = chart && new RenderLoop(chart);
  renderAgain();
});
useLayers.subscribe(({ layers, profile }, previous) => {
  if (layers !== previous.layers || profile.seed !== previous.profile.seed) renderAgain();
});
useSettings.subscribe(renderAgain);
