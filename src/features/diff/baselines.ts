import { create } from "zustand";
import { parseVersion, compareVersions } from "../../engine/sprig/semver/version.ts";
import { type Baseline, compareWith, type OtherVersion, useBaseline } from "../../state/output/baseline.ts";
import { editedChart } from "../../state/chart/chart-files.ts";
import { type LoadedChart, type OpenChart, useChart } from "../../state/chart/chart.ts";
import { currentConventions } from "../../state/chart/conventions.ts";
import { useLayers } from "../../state/values/layers.ts";
import { copyText, notify } from "../../state/notice.ts";
import { replaceChart, showOpenFailure } from "../../state/chart/opening.ts";
import { useOutput } from "../../state/output/output.ts";
import { currentRequest } from "../../state/output/rendering.ts";
import { useSettings } from "../../state/values/settings.ts";
import { showOutputTab, useView } from "../../state/view.ts";
import { ChartWorker, warmUp } from "../../worker/handles/chart-worker.ts";
import { inOtherHelm } from "../../worker/protocol.ts";
import type { ChartDescription } from "../../engine/dialect.ts";

const titleOf = ({ name, version }: ChartDescription): string => `${name} ${version}`;

const currentValues = () => useLayers.getState().layers.map(({ name, text }) => ({ name, text }));

/** What the two sides are called. */
export function namesOf(baseline: Baseline): { before: string; after: string } {
  const [{ profile, profiles }, settings] = [useLayers.getState(), useSettings.getState()];
  const { words } = currentConventions();
  const after = "Your values";
  switch (baseline.type) {
    case "defaults": {
      const state = useOutput.getState().output?.comparison.state.type;
      return {
        before: state === "first-working" || state === "requested" ? "First working values" : words.defaults,
        after,
      };
    }
    case "opened":
      return { before: "Files as opened", after };
    case "profile":
      return {
        before: `Profile ${profiles.find(({ id }) => id === baseline.profileId)?.name}`,
        after: `Profile ${profile.name}`,
      };
    case "other-helm":
      return { before: `Helm ${inOtherHelm(settings).helmVersion}`, after: `Helm ${settings.helmVersion}` };
    case "snapshot":
      return { before: baseline.label, after };
    case "version":
      return { before: baseline.label, after: titleOf(useChart.getState().chart!.description) };
    case "unedited":
      return { before: `Unedited ${words.subject}`, after: `Edited ${words.subject}` };
    case "pasted":
      return { before: "Pasted manifests", after };
  }
}

/** The dialog that asks for a baseline, if one is open. Its answer may open another chart, which drops the focus. */
export const useBaselineDialog = create<{ dialog?: "version" | "pasted"; wantsFocus?: boolean }>(() => ({}));

export function askForBaseline(dialog: "version" | "pasted"): void {
  showOutputTab("diff");
  useBaselineDialog.setState({ dialog });
}

export function pinSnapshot(): void {
  const label = `Snapshot of ${new Date().toLocaleString(undefined, { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" })}`;
  compareWith({ type: "snapshot", label, values: currentValues(), settings: useSettings.getState() });
}

/** Whether the other version is rendered with values that have been edited since. */
export const useHasEarlierValues = (baseline: Baseline): boolean =>
  useLayers(
    ({ layers }) =>
      baseline.type === "version" &&
      (layers.length !== baseline.values.length || layers.some(({ text }, at) => text !== baseline.values[at]!.text)),
  );

/** Has the other version rendered with the values as they are now. */
export const repin = (version: OtherVersion): void => compareWith({ ...version, values: currentValues() });

function compareWithVersion(
  { input, reference, saved }: LoadedChart,
  description: ChartDescription,
  values = currentValues(),
): void {
  compareWith({ type: "version", label: titleOf(description), input, reference, saved, values });
  useView.setState({ showsSummary: true });
  useBaselineDialog.setState({ wantsFocus: true });
}

/** Opens `next` under the user's values, and compares it with the chart that was open. */
async function moveTo(name: string, next: LoadedChart, open: OpenChart, values = currentValues()): Promise<void> {
  const held = await editedChart(open);
  if (!(await replaceChart(name, async () => next))) return;
  compareWithVersion(held, open.description, values);
  notify("success", `Now editing ${name}, compared with ${titleOf(open.description)}`);
}

export async function swapVersions(): Promise<void> {
  const [{ baseline }, { chart }] = [useBaseline.getState(), useChart.getState()];
  if (baseline.type === "version" && chart) await moveTo(baseline.label, baseline, chart, [...baseline.values]);
}

function isNewer(picked: ChartDescription, open: ChartDescription): boolean {
  const [a, b] = [picked, open].map(({ version }) => parseVersion(version));
  return picked.name === open.name && a !== undefined && b !== undefined && compareVersions(a, b) > 0;
}

/** The newer of the two becomes the open chart, since that is the one that the values must suit. */
export async function compareVersionWithOpen(picked: LoadedChart & { name: string }): Promise<void> {
  const open = useChart.getState().chart;
  const reader = new ChartWorker(picked.input);
  // For the picked chart, should it be the one that opens.
  warmUp();
  try {
    const description = await reader.describe().finally(() => reader.close());
    if (!open || open.id !== useChart.getState().chart?.id) return;
    if (isNewer(description, open.description)) await moveTo(titleOf(description), picked, open);
    else compareWithVersion(picked, description);
  } catch (error) {
    showOpenFailure(picked.name, error);
  }
}

async function markdown(): Promise<string> {
  const request = currentRequest();
  const names = namesOf(useBaseline.getState().baseline);
  const text = request && (await useChart.getState().chart?.worker.inspector.markdown(request, names));
  if (text === undefined) throw new Error("Both sides must render first.");
  return text;
}

export const copyMarkdown = (): Promise<void> =>
  copyText("the comparison as Markdown, without credentials", markdown());
