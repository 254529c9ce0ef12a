import { replaceEqualDeep } from "@tanstack/react-query";
import { create } from "zustand";
import type { Report } from "../../problems/report.ts";
import { useChart } from "../chart/chart.ts";
import { useDefinitions } from "../chart/definitions.ts";
import { useOutput } from "./output.ts";
import { useSettled } from "./settled.ts";

interface Checks {
  /** The latest. It stays while the user types, so that nothing blinks. */
  report: Report | undefined;
  /** `pending`: the report is about earlier values. `stopped`: the worker gave no answer. */
  status: "pending" | "current" | "stopped";
}

/** What Kubernetes would make of the output. It is worked out in the inspector's worker, once typing has paused. */
export const useChecks = create<Checks>(() => ({ report: undefined, status: "pending" }));

let running: AbortController | undefined;

export async function checkAgain(): Promise<void> {
  running?.abort();
  if (useChecks.getState().status !== "pending") useChecks.setState({ status: "pending" });
  const { render } = useSettled.getState();
  if (!render || useOutput.getState().status !== "rendered") return;
  const { signal } = (running = new AbortController());
  const crdFiles = useDefinitions.getState().files.map(({ text }) => text);
  const report = await render.inspector.check(render.current, crdFiles, signal);
  if (signal.aborted) return;
  useChecks.setState((state) =>
    report ? { report: replaceEqualDeep(state.report, report), status: "current" } : { status: "stopped" },
  );
}

useSettled.subscribe(() => void checkAgain());
useDefinitions.subscribe(() => void checkAgain());
// Their code and schemas may have failed to download.
addEventListener("online", () => useChecks.getState().status === "stopped" && void checkAgain());
useChart.subscribe(() => useChecks.setState(useChecks.getInitialState()));
// This module loads with the workbench, perhaps after the first render has settled.
void checkAgain();
