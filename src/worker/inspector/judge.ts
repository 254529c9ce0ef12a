import { unlessWithdrawn } from "../../core/turns.ts";
import type { Renderer, Renders } from "../../engine/renderer.ts";
import { compareSides } from "../../kubernetes/comparison/compare-sides.ts";
import type { Side } from "../../kubernetes/comparison/model.ts";
import { manifestsOf } from "../../kubernetes/manifest.ts";
import type { Report, Verdict } from "../../kubernetes/verdict/model.ts";
import type { FileChanges } from "../../workspace/chart.ts";
import { LatestAnswer } from "./latest-answer.ts";
import type { ChartInput, RenderRequest } from "../protocol.ts";
import { BaselineSide } from "../render/baseline-side.ts";
import { compareOptionsFor, optionsFor } from "../render-request.ts";

interface Ruling {
  before: Side;
  after: Side;
  verdict: Verdict;
}

/** Says what a change would do to a release. Its answers are undefined where either side fails. */
export class Judge {
  readonly #renderer: Renderer;
  readonly #baseline: BaselineSide;
  #ruling = new LatestAnswer<Ruling | undefined>();

  constructor(input: ChartInput, renderer: Renderer) {
    this.#renderer = renderer;
    this.#baseline = new BaselineSide(input, renderer);
  }

  /** The renderer is its owner's to tell. */
  update(changes: FileChanges): void {
    this.#baseline.update(changes);
    this.#ruling = new LatestAnswer();
  }

  async verdict(request: RenderRequest, signal: AbortSignal): Promise<Verdict | undefined> {
    return (await this.#hear(request, signal))?.verdict;
  }

  /** Never with credentials. */
  async markdown(request: RenderRequest, names: Report["names"]): Promise<string | undefined> {
    const masked = { ...request, showsCredentials: false };
    const heard = await this.#hear(masked, new AbortController().signal);
    if (!heard) return undefined;
    const { markdownReport } = await import("../../kubernetes/verdict/markdown.ts");
    const diffs = compareSides(heard.before, heard.after, compareOptionsFor(masked));
    return markdownReport({ names, verdict: heard.verdict, diffs });
  }

  #hear(request: RenderRequest, signal: AbortSignal): Promise<Ruling | undefined> {
    // A baseline is sent once, perhaps with a request that is withdrawn.
    this.#baseline.choose(request.baseline);
    if (request.baseline) this.#ruling = new LatestAnswer();
    const inputs = [optionsFor(request, request.values), compareOptionsFor(request)];
    return this.#ruling.to(inputs, () => this.#rehearse(request, signal));
  }

  async #rehearse(request: RenderRequest, signal: AbortSignal): Promise<Ruling | undefined> {
    const step = <Result>(job: () => Promise<Result>) => unlessWithdrawn(signal).then(job);
    const [{ rehearse }, { verdictOf }, { state, side }] = await Promise.all([
      import("../../kubernetes/verdict/rehearsal.ts"),
      import("../../kubernetes/verdict/verdict.ts"),
      step(() => this.#baseline.for(request)),
    ]);
    const renderer: Renders = { render: (options) => step(() => this.#renderer.render(options)) };
    const options = optionsFor(request, request.values);
    const result = await renderer.render(options);
    if (state.type === "failed" || result.manifest === undefined) return undefined;
    const before = side ?? { manifests: manifestsOf(result.documents) };
    const rehearsal = await rehearse(renderer, options, result);
    await unlessWithdrawn(signal);
    return { before, after: rehearsal.after, verdict: verdictOf(before, rehearsal, compareOptionsFor(request)) };
  }
}
