import { Renderer } from "../../engine/renderer.ts";
import { compareSides } from "../../kubernetes/comparison/compare-sides.ts";
import { manifestsOf } from "../../kubernetes/manifest.ts";
import type { Report, Verdict } from "../../kubernetes/verdict/model.ts";
import type { FileChanges } from "../../workspace/chart.ts";
import { BaselineSide } from "./baseline-side.ts";
import type { ChartInput, RenderRequest } from "../protocol.ts";
import { compareOptionsFor, optionsFor, rendererFor } from "../render-request.ts";

/**
 * Says what a change would do to a release. It renders both sides again in a worker of its own: rehearsing an upgrade
 * takes further renders, for which no keystroke should wait. Its answers are undefined where either side fails.
 */
export class Judge {
  #renderer = new Renderer(new Map());
  #baseline: BaselineSide | undefined;

  open(input: ChartInput): void {
    this.#renderer = rendererFor(input);
    this.#baseline = new BaselineSide(input, this.#renderer);
  }

  update(changes: FileChanges): void {
    this.#renderer.update(changes);
    this.#baseline!.update(changes);
  }

  async verdict(request: RenderRequest): Promise<Verdict | undefined> {
    return (await this.#hear(request))?.verdict;
  }

  /** Never with credentials. */
  async markdown(request: RenderRequest, names: Report["names"]): Promise<string | undefined> {
    const masked = { ...request, showsCredentials: false };
    const heard = await this.#hear(masked);
    if (!heard) return undefined;
    const { markdownReport } = await import("../../kubernetes/verdict/markdown.ts");
    const diffs = compareSides(heard.before, heard.after, compareOptionsFor(masked));
    return markdownReport({ names, verdict: heard.verdict, diffs });
  }

  async #hear(request: RenderRequest) {
    const [{ rehearse }, { verdictOf }, { state, side }] = await Promise.all([
      import("../../kubernetes/verdict/rehearsal.ts"),
      import("../../kubernetes/verdict/verdict.ts"),
      this.#baseline!.for(request),
    ]);
    const options = optionsFor(request, request.values);
    const result = await this.#renderer.render(options);
    if (state.type === "failed" || result.manifest === undefined) return undefined;
    const before = side ?? { manifests: manifestsOf(result.documents) };
    const rehearsal = await rehearse(this.#renderer, options, result);
    return { before, after: rehearsal.after, verdict: verdictOf(before, rehearsal, compareOptionsFor(request)) };
  }
}
