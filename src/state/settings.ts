import { create } from "zustand";
import type { Settings } from "../worker/protocol.ts";

/** An empty text stands for Helm's default. */
export const useSettings = create<Settings>(() => ({
  releaseName: "",
  namespace: "",
  kubeVersion: "",
  helmVersion: 4,
  apiVersions: [],
  isUpgrade: false,
  clusterObjects: "",
}));

/** The names of the groups of settings that are not as they started. */
export function changedSettings(): string[] {
  const [now, initial] = [useSettings.getState(), useSettings.getInitialState()];
  const differs = (key: keyof Settings) => String(now[key]).trim() !== String(initial[key]);
  const release = (["releaseName", "namespace", "kubeVersion", "helmVersion"] as const).some(differs);
  const cluster = (["apiVersions", "isUpgrade", "clusterObjects"] as const).some(differs);
  return [...(release ? ["the release settings"] : []), ...(cluster ? ["the pretend cluster"] : [])];
}
