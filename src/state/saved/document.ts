// Between the stores and the saved form of a workspace.
import { create } from "zustand";
import type { ValuesLayer } from "../../engine/dialect.ts";
import type { Settings } from "../../worker/protocol.ts";
import { editedSource } from "../../workspace/chart.ts";
import type { SavedBaseline, SavedChart, SavedHeldBaseline, WorkspaceDocument } from "../../workspace/document.ts";
import { FORMAT } from "../../workspace/document.ts";
import { type Baseline, type HeldBaseline, isHeld, useBaseline } from "../output/baseline.ts";
import { inputOf, savedOpenChart } from "../chart/chart-files.ts";
import { type LoadedChart, savedSource, useChartEdits } from "../chart/chart.ts";
import { useDefinitions } from "../chart/definitions.ts";
import { changeLayers, useLayers } from "../values/layers.ts";
import { type Copy, useCopies } from "../disk/saving.ts";
import { useSettings } from "../values/settings.ts";
import { useView } from "../view.ts";
import { newFile, newProfile, type Profile } from "../values/profile-model.ts";

/** What belongs to the workspace and to no other store. */
export const useWorkspace = create<Pick<WorkspaceDocument, "name" | "withheld" | "receivedAs" | "served">>(() => ({
  name: "",
  withheld: [],
  receivedAs: undefined,
  served: undefined,
}));

/** All that `captureDocument` reads, apart from the chart. */
export const SAVED_STORES = [
  useWorkspace,
  useChartEdits,
  useLayers,
  useCopies,
  useSettings,
  useBaseline,
  useDefinitions,
  useView,
];

// Fields are copied by name, so that nothing which a store gains slips into the format.
const savedTexts = (layers: readonly ValuesLayer[]) => layers.map(({ name, text }) => ({ name, text }));

function savedSettings(settings: Settings): WorkspaceDocument["settings"] {
  const { releaseName, namespace, kubeVersion, helmVersion, apiVersions, isUpgrade, clusterObjects } = settings;
  const picked = settings.skippedTemplates?.length ? { skippedTemplates: settings.skippedTemplates } : {};
  return { releaseName, namespace, kubeVersion, helmVersion, apiVersions, isUpgrade, clusterObjects, ...picked };
}

export const savedChart = ({ input, reference, saved }: LoadedChart): SavedChart =>
  saved ?? { reference, source: savedSource(input), edits: [] };

function savedHeld(held: HeldBaseline): SavedHeldBaseline {
  if (held.type === "pasted") return { type: held.type, text: held.text };
  const common = { label: held.label, values: savedTexts(held.values) };
  return held.type === "snapshot"
    ? { type: held.type, ...common, settings: savedSettings(held.settings) }
    : { type: held.type, ...common, chart: savedChart(held) };
}

function savedBaseline(baseline: Baseline, profiles: readonly Profile[]): SavedBaseline {
  if (isHeld(baseline)) return savedHeld(baseline);
  if (baseline.type !== "profile") return { type: baseline.type };
  const profile = profiles.findIndex(({ id }) => id === baseline.profileId);
  return profile < 0 ? { type: "defaults" } : { type: "profile", profile };
}

function savedView(): WorkspaceDocument["view"] {
  const { profiles, profile } = useLayers.getState();
  const { valuesTab, outputTab, file, detailsTab, workloadsView, diffLayout, showsSummary, selectedManifest } =
    useView.getState();
  return {
    profile: profiles.indexOf(profile),
    editing: profiles.map(({ fileIds, activeId }) => fileIds.indexOf(activeId)),
    valuesTab,
    outputTab,
    file,
    detailsTab: detailsTab === "problems" ? detailsTab : undefined,
    workloadsView,
    diffLayout,
    showsSummary,
    manifest: selectedManifest,
  };
}

/** It runs at every keystroke, and copies no text. */
export function captureDocument(chart: LoadedChart): WorkspaceDocument {
  const { files, profiles } = useLayers.getState();
  const { baseline, shelved } = useBaseline.getState();
  const indexes = new Map(files.map(({ id }, at) => [id, at]));
  return {
    format: FORMAT,
    ...useWorkspace.getState(),
    chart: savedOpenChart(chart),
    files: files.map(({ id, name, text }) => {
      const copy = useCopies.getState().copies.get(id);
      const disk = copy?.binding?.file ?? copy?.disk;
      return {
        name,
        text,
        encoding: copy?.encoding,
        opened: copy?.text,
        disk: disk && { id: disk.id, version: disk.version },
      };
    }),
    profiles: profiles.map(({ name, fileIds, seed }) => ({
      name,
      files: fileIds.map((id) => indexes.get(id)!),
      seed,
    })),
    settings: savedSettings(useSettings.getState()),
    baseline: savedBaseline(baseline, profiles),
    shelved: shelved.map(savedHeld),
    definitions: savedTexts(useDefinitions.getState().files),
    view: savedView(),
  };
}

/** Its edits are laid on once it is open, so that it opens even if they have left it no chart. */
const loadedChart = (saved: SavedChart): LoadedChart => ({
  input: inputOf(saved.source!),
  reference: saved.reference,
  saved: saved.edits.length > 0 ? saved : undefined,
});

async function loadedHeld(held: SavedHeldBaseline): Promise<HeldBaseline> {
  if (held.type !== "version") return held;
  const { chart, ...rest } = held;
  return { ...rest, ...loadedChart(chart), ...(chart.edits.length > 0 && { input: await editedSource(chart) }) };
}

function restoreLayers(document: WorkspaceDocument, token: string | undefined): void {
  const files = document.files.map(newFile);
  const profiles = document.profiles.map(({ name, files: stack, seed }, at) => {
    const fresh = newProfile(
      name,
      stack.map((index) => files[index]!),
    );
    const activeId = fresh.fileIds[document.view.editing?.[at] ?? -1] ?? fresh.activeId;
    return { ...fresh, activeId, seed: seed ?? fresh.seed };
  });
  const copies = document.files.flatMap(({ opened, encoding, disk }, at): [number, Copy][] => {
    const binding = disk && token !== undefined ? { token, file: disk } : undefined;
    return opened === undefined ? [] : [[files[at]!.id, { text: opened, encoding, disk, binding }]];
  });
  const profileId = (profiles[document.view.profile ?? 0] ?? profiles[0]!).id;
  changeLayers({ files, profiles, profileId, past: [], future: [], deleted: [] });
  useCopies.setState({ copies: new Map(copies) });
}

function restoreView({ profile: _profile, editing: _editing, manifest, ...tabs }: WorkspaceDocument["view"]): void {
  const known = Object.fromEntries(Object.entries(tabs).filter(([, value]) => value !== undefined));
  useView.setState({ ...useView.getInitialState(), ...known, selectedManifest: manifest });
}

/** Each of its charts must have its source. `token` lets the page write the files that the command named. */
export async function loadDocument(document: WorkspaceDocument, token?: string) {
  const { name, withheld, receivedAs, served, baseline: saved } = document;
  const chosen = saved.type === "version" ? await loadedHeld(saved) : saved;
  const shelved = await Promise.all(document.shelved.map(loadedHeld));
  const restore = (): void => {
    useWorkspace.setState({ name, withheld, receivedAs, served });
    useSettings.setState({ skippedTemplates: [], ...document.settings } satisfies Settings);
    useDefinitions.setState({ files: document.definitions });
    restoreLayers(document, token);
    const { profiles } = useLayers.getState();
    const baseline: Baseline =
      "profile" in chosen ? { type: "profile", profileId: profiles[chosen.profile]!.id } : chosen;
    useBaseline.setState({ baseline, shelved });
    restoreView(document.view);
  };
  return { ...loadedChart(document.chart), restore };
}
