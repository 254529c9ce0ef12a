import type { Conventions } from "../conventions.ts";

export const HELM_CONVENTIONS: Conventions = {
  merging: "deep",
  reading: "helm",
  offers: ["release", "helm-version", "cluster", "layers"],
  firstLayer: { name: "values.yaml", text: "" },
  words: { subject: "chart", tool: "Helm", output: "Output of helm template", defaults: "Chart defaults" },
};
