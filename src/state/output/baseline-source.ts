import { type BaselineSource, type ChartInput, inOtherHelm, type RenderInput } from "../../worker/protocol.ts";
import type { Subject } from "../../worker/inspector/questions.ts";
import { type Baseline, compareWith, useBaseline } from "./baseline.ts";
import { useChart, useChartEdits } from "../chart/chart.ts";
import { useLayers } from "../values/layers.ts";
import { useCopies } from "../disk/saving.ts";
import { filesOf } from "../values/profile-model.ts";

type Values = RenderInput["values"];

/** The files of the current profile as they were opened or last saved. One that was made in the page was empty. */
export function openedValues(): Values {
  const { copies } = useCopies.getState();
  return useLayers.getState().layers.map(({ id, name }) => ({ name, text: copies.get(id)?.text ?? "" }));
}

/** What a worker needs to render the baseline. */
export function sourceOfBaseline(baseline: Baseline, firstWorkingValues: Values | undefined): BaselineSource {
  switch (baseline.type) {
    case "defaults":
      return { type: "defaults", firstWorkingValues };
    case "opened":
      return { type: "pinned", values: openedValues() };
    case "profile": {
      const { profiles, files } = useLayers.getState();
      const profile = profiles.find(({ id }) => id === baseline.profileId);
      return { type: "live", values: profile ? filesOf(profile, files) : [] };
    }
    case "snapshot":
      return { type: "pinned", values: baseline.values, settings: baseline.settings };
    case "version":
      return { type: "pinned", values: baseline.values, chart: baseline.input };
    case "unedited":
      return { type: "unedited", chart: useChartEdits.getState().unedited };
    default:
      return baseline;
  }
}

/** The render that gave the baseline, and its chart if that is not the open one. */
export function renderOfBaseline(
  source: BaselineSource,
  current: RenderInput,
  defaultsRender: boolean,
): { subject: Subject; chart?: ChartInput } | undefined {
  const subject = (change: Partial<RenderInput>): Subject => ({ ...current, ...change, side: "baseline" });
  switch (source.type) {
    case "defaults":
      return { subject: subject({ values: defaultsRender ? [] : (source.firstWorkingValues ?? []) }) };
    case "pinned": {
      const { values, settings = current.settings, chart } = source;
      return { subject: subject({ values, settings }), chart };
    }
    case "live":
      return { subject: subject({ values: source.values }) };
    case "other-helm":
      return { subject: subject({ settings: inOtherHelm(current.settings) }) };
    case "unedited":
      return { subject: subject({}), chart: source.chart };
    case "pasted":
      return undefined;
  }
}

// A profile is never compared with itself, or with one that has been deleted.
useLayers.subscribe(({ profiles, profileId }, previous) => {
  const { baseline } = useBaseline.getState();
  if (baseline.type !== "profile" || !useChart.getState().chart) return;
  const other = baseline.profileId === profileId ? previous.profileId : baseline.profileId;
  if (other === profileId || !profiles.some(({ id }) => id === other)) compareWith({ type: "defaults" });
  else if (other !== baseline.profileId) compareWith({ type: "profile", profileId: other });
});
