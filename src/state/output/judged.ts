import { create } from "zustand";
import type { RenderRequest } from "../../worker/protocol.ts";
import type { OpenChart } from "../chart/chart.ts";
import { useOutput } from "./output.ts";

interface Judged {
  /** Counts all that leads to a render. */
  revision: number;
  /** Counts charts and baselines. */
  series: number;
  chart: OpenChart;
  request: RenderRequest;
}

/** What the verdict should be about. It follows a new chart or baseline at once, and edits when they pause. */
export const useJudged = create<{ judged?: Judged; awaitsPause: boolean }>(() => ({ awaitsPause: false }));

export const judge = (judged: Judged): void => useJudged.setState({ judged, awaitsPause: false });

function setAwaitsPause(awaitsPause: boolean): void {
  if (useJudged.getState().awaitsPause !== awaitsPause) useJudged.setState({ awaitsPause });
}

/** A verdict that is under way is about earlier values, and would compete with the render for the processor. */
export const judgeAfterPause = (): void => setAwaitsPause(true);

// An edit that does not render gets no verdict, so the one before it is still wanted.
useOutput.subscribe(({ status }) => (status === "failed" || status === "stopped") && setAwaitsPause(false));
