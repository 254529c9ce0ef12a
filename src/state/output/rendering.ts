import { replaceEqualDeep } from "@tanstack/react-query";
import { memoized } from "../../core/memoized.ts";
import type { RenderedDocument, ValuesLayer } from "../../engine/dialect.ts";
import { knownIn } from "../../fields/credentials.ts";
import type { DiffsStep } from "../../worker/handles/chart-worker.ts";
import type { BaselineSource, RenderInput, RenderRequest } from "../../worker/protocol.ts";
import { renderOfBaseline, sourceOfBaseline } from "./baseline-source.ts";
import { useBaseline } from "./baseline.ts";
import { startEditing } from "../chart/chart-files.ts";
import { type OpenChart, useChart, useChartEdits } from "../chart/chart.ts";
import { knownCredentials, useMasking, valuesShape } from "./credentials.ts";
import "../disk/following.ts";
import { judge, judgeAfterPause, useJudged } from "./judged.ts";
import { useLayers } from "../values/layers.ts";
import { showMoreDiffs, showReply, showStopped, useOutput } from "./output.ts";
import { queryClient } from "../queries.ts";
import { useCopies } from "../disk/saving.ts";
import { useSettings } from "../values/settings.ts";
import { settleSoon, unsettle, useSettled } from "./settled.ts";
import { useView } from "../view.ts";

/** The first changed resource has a frame to itself. */
const SCREEN_AFTER_MILLISECONDS = 17;
/** Quick typing never waits behind the diffs that are out of sight. */
const REST_AFTER_MILLISECONDS = 120;

/** For so long, the output of an earlier edit may stay on screen unmarked. */
const BEHIND_AFTER_MILLISECONDS = 600;

let [revision, series] = [0, 0];
let top: string | undefined;

/** Names the resource that is compared first after an edit. */
export function setTopOfDiff(id: string | undefined): void {
  top = id;
}

/** Keeps the output in step with the edits. One render runs at a time; edits made meanwhile become one more. */
class RenderLoop {
  readonly #chart: OpenChart;
  #firstWorkingValues: readonly ValuesLayer[] | undefined;
  #source: BaselineSource | undefined;
  #running = false;
  #outdated = false;

  constructor(chart: OpenChart) {
    this.#chart = chart;
  }

  async render(): Promise<void> {
    revision++;
    unsettle();
    this.#outdated = true;
    if (this.#running) return;
    this.#running = true;
    while (this.#outdated && this.#isCurrent()) {
      this.#outdated = false;
      await this.#renderOnce();
    }
    this.#running = false;
    if (!this.#isCurrent()) return;
    const { status, isBehind, output } = useOutput.getState();
    if (isBehind) useOutput.setState({ isBehind: false });
    if (status === "stopped") return;
    if (output?.comparison.isPartial) await this.#finishThenSettle();
    else this.#settle();
  }

  print(): Promise<string | undefined> {
    return this.#chart.worker.print(this.#input());
  }

  documents(): Promise<readonly RenderedDocument[] | undefined> {
    return this.#chart.worker.documents(this.#input());
  }

  judge(): void {
    if (useJudged.getState().judged?.revision === revision) return;
    judge({ revision, series, chart: this.#chart, request: this.request() });
  }

  request(): RenderRequest {
    const baseline = this.#baselineSource();
    const known = [...knownCredentials(), ...credentialsIn(baseline)];
    return { ...this.#input(), baseline, known, top, showsCredentials: useMasking.getState().showsCredentials };
  }

  async #renderOnce(): Promise<void> {
    const request = this.request();
    const { baseline } = useBaseline.getState();
    const slow = setTimeout(() => useOutput.setState({ isBehind: true }), BEHIND_AFTER_MILLISECONDS);
    const isDiffHidden = useView.getState().outputTab !== "diff";
    const reply = await this.#chart.worker.render({ ...request, isDiffHidden }).catch((error: Error) => error);
    clearTimeout(slow);
    if (!this.#isCurrent()) return;
    if (reply instanceof Error) return showStopped(reply.message);
    if (reply.update?.baseline.type === "requested") this.#firstWorkingValues = request.values;
    // Errors about text that has changed since would point at the wrong place. Output builds on the reply before.
    if (reply.update || !this.#outdated) showReply(reply, request, baseline);
  }

  async #finishThenSettle(): Promise<void> {
    const started = revision;
    const isLatest = () => started === revision && this.#isCurrent();
    /** Tells whether those were the last. */
    const showMore = async (step: DiffsStep, after: number): Promise<boolean> => {
      await new Promise((resume) => setTimeout(resume, after));
      const more = isLatest() ? await this.#chart.worker.moreDiffs(step) : undefined;
      if (more && this.#isCurrent()) showMoreDiffs(more);
      return more?.isPartial === false;
    };
    const isWhole =
      (useView.getState().outputTab === "diff" && (await showMore("screenOfDiffs", SCREEN_AFTER_MILLISECONDS))) ||
      (await showMore("restOfDiffs", REST_AFTER_MILLISECONDS));
    if (!isLatest()) return;
    // The worker has ended, and left diffs of an earlier edit on screen. A new one compares everything.
    if (!isWhole && useOutput.getState().status === "rendered") return this.render();
    this.#settle();
  }

  #settle(): void {
    const { worker } = this.#chart;
    const input = this.#input();
    const defaultsRender = useOutput.getState().output?.comparedWithDefaults ?? false;
    const baseline = renderOfBaseline(this.#baselineSource(), input, defaultsRender);
    settleSoon({
      inspector: worker.inspector,
      current: { ...input, side: "current" },
      baseline: baseline && { subject: baseline.subject, inspector: worker.inspectorOf(baseline.chart) },
    });
  }

  #isCurrent(): boolean {
    return useChart.getState().chart?.id === this.#chart.id;
  }

  #input(): RenderInput {
    const { layers: values, profile } = useLayers.getState();
    return { settings: useSettings.getState(), seed: profile.seed, now: this.#chart.now, values };
  }

  /** The same object for as long as it is equal, so that it is sent and rendered once. */
  #baselineSource(): BaselineSource {
    const source = sourceOfBaseline(useBaseline.getState().baseline, this.#firstWorkingValues);
    if (replaceEqualDeep(this.#source, source) !== this.#source) this.#source = source;
    return this.#source!;
  }
}

const credentialsIn = memoized((source: BaselineSource) => {
  const values = source.type === "defaults" ? source.firstWorkingValues : "values" in source ? source.values : [];
  return knownIn(values?.map(({ text }) => text) ?? [], valuesShape());
});

let loop: RenderLoop | undefined;

export const renderAgain = (): void => void loop?.render();

function renderEdit(): void {
  renderAgain();
  judgeAfterPause();
}

function renderAndJudge(): void {
  series++;
  renderAgain();
  loop?.judge();
}

/** Renders the values as they are now, whatever the page is showing. Undefined where Helm fails. */
export const printManifest = async (): Promise<string | undefined> => loop?.print();

/** As `printManifest`, and with those of the crds/ folders. */
export const latestDocuments = async (): Promise<readonly RenderedDocument[] | undefined> => loop?.documents();

/** Of the values and the baseline as they are now. */
export const currentRequest = (): RenderRequest | undefined => loop?.request();

useChart.subscribe(({ chart }, previous) => {
  if (chart && chart.id === previous.chart?.id) return renderAgain();
  unsettle();
  startEditing(chart);
  previous.chart?.worker.close();
  useOutput.setState(useOutput.getInitialState());
  useJudged.setState({ judged: undefined });
  loop = chart && new RenderLoop(chart);
  renderAndJudge();
});
useLayers.subscribe(({ layers, profile }, previous) => {
  if (layers !== previous.layers || profile.seed !== previous.profile.seed) renderEdit();
});
useChartEdits.subscribe(({ edition }) => edition > 0 && renderEdit());
useSettings.subscribe(renderEdit);
useMasking.subscribe(renderAgain);
useBaseline.subscribe(({ baseline }, previous) => baseline !== previous.baseline && renderAndJudge());
useCopies.subscribe(() => useBaseline.getState().baseline.type === "opened" && renderAgain());
useSettled.subscribe(({ render }) => render && useOutput.getState().status === "rendered" && loop?.judge());

// Its code may have been what it lacked.
addEventListener("online", () => useOutput.getState().status === "stopped" && renderAgain());

// More credentials come to light once it is known where values land.
let shape = valuesShape();
queryClient.getQueryCache().subscribe(() => {
  if (shape === valuesShape()) return;
  shape = valuesShape();
  if (useOutput.getState().output?.comparison.diffs.length) renderAgain();
});
