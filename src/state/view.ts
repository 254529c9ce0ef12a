import { create } from "zustand";
import type { Manifest } from "../kubernetes/manifest.ts";

interface View {
  valuesTab: "form" | "yaml";
  outputTab: "workloads" | "manifests" | "diff" | "notes";
  /** Undefined while the bottom panel is folded away. */
  detailsTab: "problems" | undefined;
  selectedManifest: Pick<Manifest, "id" | "source" | "kind"> | undefined;
}

export const useView = create<View>(() => ({
  valuesTab: "form",
  outputTab: "workloads",
  detailsTab: undefined,
  selectedManifest: undefined,
}));

export const showManifest = ({ id, source, kind }: Manifest): void =>
  useView.setState({ outputTab: "manifests", selectedManifest: { id, source, kind } });

export const showProblems = (): void => useView.setState({ detailsTab: "problems" });
