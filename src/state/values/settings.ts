import { create } from "zustand";
import type { Settings } from "../../worker/protocol.ts";

/** An empty text stands for Helm's default. */
export const useSettings = create<Settings>(() => ({
  releaseName: "",
  namespace: "",
  kubeVersion: "",
  helmVersion: 4,
  apiVersions: [],
  isUpgrade: false,
  clusterObjects: "",
  skippedTemplates: [],
}));

export function hasDefaultSettings(): boolean {
  const now: Record<string, unknown> = useSettings.getState();
  return Object.entries(useSettings.getInitialState()).every(([key, value]) => String(now[key]) === String(value));
}
