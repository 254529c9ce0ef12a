import type { RenderOptions } from "../dialect.ts";
import type { Behaviours } from "./behaviours.ts";
import type { FileRun, TemplateRunner } from "./templates.ts";
import type { EnabledChart } from "./values/resolve.ts";

/** What is left of a render once its templates have run. Blame and explanations are worked out from it. */
export interface FinishedRender {
  options: RenderOptions;
  behaviours: Behaviours;
  root: EnabledChart;
  runner: TemplateRunner;
  runs: readonly FileRun[];
}
