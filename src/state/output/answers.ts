import { skipToken, useQuery } from "@tanstack/react-query";
import type { About, Answer, Subject, Topic } from "../../worker/inspector/questions.ts";
import { useBaseline } from "./baseline.ts";
import { useChart, useChartEdits } from "../chart/chart.ts";
import { useOutput } from "./output.ts";
import { sideOf, useSettled } from "./settled.ts";
import { useView } from "../view.ts";

/** `stale`: the latest edit does not render, so there is nothing current to explain. */
export type Inquiry<Result> =
  | { state: "answered"; answer: Result }
  | { state: "waiting" | "stale"; answer?: undefined }
  | { state: "unanswered"; answer?: undefined; askAgain: () => void };

export const WHY_NO_ANSWER = {
  waiting: "Tracing…",
  stale: "The latest edit does not render, so there is nothing to trace.",
  unanswered: "This could not be traced.",
};

/** Asks about the render on screen for as long as it is there. An edit withdraws the question and drops its answer. */
export function useAnswer<T extends Topic>(
  topic: T,
  about: About<T> | undefined,
  side: Subject["side"] = "current",
): Inquiry<Answer<T>> {
  const render = useSettled((state) => (about === undefined ? undefined : state.render));
  const isStale = useOutput(({ status }) => status === "failed" || status === "stopped");
  const { data, refetch } = useQuery({
    queryKey: ["answer", isStale ? undefined : render?.id, side, topic, about],
    queryFn:
      render && !isStale && about !== undefined
        ? async ({ signal }) => {
            const asked = sideOf(render, side);
            return { answer: await asked?.inspector.ask(asked.subject, topic, about, signal) };
          }
        : skipToken,
    gcTime: 0,
  });
  if (isStale) return { state: "stale" };
  if (!data) return { state: "waiting" };
  if (data.answer === undefined) return { state: "unanswered", askAgain: () => void refetch() };
  return { state: "answered", answer: data.answer };
}

/** Of the version that the link led into. Undefined while it loads, and null if the chart has no such file. */
export function useChartFile(file: string): string | null | undefined {
  const chart = useChart((state) => state.chart);
  const isOfBaseline = useView(({ source }) => source?.side === "baseline");
  const baseline = useBaseline((state) => (isOfBaseline ? state.baseline : undefined));
  const { unedited, edition } = useChartEdits();
  const version = baseline?.type === "version" ? baseline : undefined;
  const other = baseline?.type === "unedited" ? unedited : version?.input;
  return useQuery({
    queryKey: ["file", chart?.id, edition, baseline?.type, version?.label, file],
    queryFn: async () => (await chart?.worker.inspectorOf(other).fileText(file)) ?? null,
    gcTime: 0,
  }).data;
}
