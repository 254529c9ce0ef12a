import { type Diagnostic, Failure } from "../../core/diagnostic.ts";
import type { RenderOptions, RenderResult, ValuesLayer } from "../../engine/dialect.ts";
import type { Renderer } from "../../engine/renderer.ts";
import { findGenerated } from "../../kubernetes/comparison/generated.ts";
import type { Side } from "../../kubernetes/comparison/model.ts";
import { manifestsOf } from "../../kubernetes/manifest.ts";
import type { FileChanges } from "../../workspace/chart.ts";
import {
  type BaselineSource,
  type BaselineState,
  type ChartInput,
  inOtherHelm,
  type RenderRequest,
} from "../protocol.ts";
import { optionsFor, rendererFor } from "../render-request.ts";

export interface RenderedBaseline {
  state: BaselineState;
  /** Absent unless it is `ready` or `first-working`. */
  side?: Side;
  /** It did not draw the open chart's random values, so those must be recognised. */
  isForeign?: boolean;
  /** The render of the defaults, if it was made just now and so is the last that the shared renderer knows of. */
  defaults?: RenderResult;
}

const failed = (diagnostics: readonly Diagnostic[]): RenderedBaseline => ({ state: { type: "failed", diagnostics } });

async function rendered(renderer: Renderer, options: RenderOptions, isForeign = false): Promise<RenderedBaseline> {
  const result = await renderer.render(options);
  if (result.manifest === undefined) return failed(result.diagnostics);
  const generated = isForeign ? await findGenerated(renderer, options, result) : undefined;
  return { state: { type: "ready" }, side: { manifests: manifestsOf(result.documents), generated }, isForeign };
}

/** Renders what a chart is compared with, and again only when that can have changed. */
export class BaselineSide {
  readonly #input: ChartInput;
  readonly #shared: Renderer;
  #source: BaselineSource = { type: "defaults", firstWorkingValues: undefined };
  /** For another chart, or a side that follows the edits and would keep undoing the caches of the shared one. */
  #own: Renderer | undefined;
  #changes: FileChanges = new Map();
  #edition = 0;
  #known: { key: string; baseline: RenderedBaseline } | undefined;

  /** With the renderer of the current side, documents that the two have in common are the same objects. */
  constructor(input: ChartInput, shared: Renderer) {
    this.#input = input;
    this.#shared = shared;
  }

  /** The open chart's files have changed. The shared renderer is its owner's to tell. */
  update(changes: FileChanges): void {
    this.#changes = new Map([...this.#changes, ...changes]);
    if (this.#hasOwnChart) return;
    this.#own?.update(changes);
    this.#edition++;
  }

  get #hasOwnChart(): boolean {
    return "chart" in this.#source && this.#source.chart !== undefined;
  }

  /** Without a source, the last one stands. */
  choose(source: BaselineSource | undefined): void {
    if (!source) return;
    if (source.type !== "live" || this.#source.type !== "live") this.#own = undefined;
    this.#source = source;
    this.#known = undefined;
  }

  async for(request: RenderRequest): Promise<RenderedBaseline> {
    const key = this.#keyOf(request);
    if (this.#known?.key === key) return this.#known.baseline;
    const { defaults, ...baseline } = await this.#render(request).catch((error: unknown) => {
      if (error instanceof Failure) return failed(error.diagnostics);
      throw error;
    });
    this.#known = { key, baseline };
    return defaults ? { ...baseline, defaults } : baseline;
  }

  #keyOf({ settings, seed, values }: RenderRequest): string {
    const { type } = this.#source;
    return type === "pasted"
      ? ""
      : JSON.stringify([settings, seed, this.#edition, (type === "other-helm" || type === "unedited") && values]);
  }

  async #render(request: RenderRequest): Promise<RenderedBaseline> {
    const source = this.#source;
    const own = (input: ChartInput) =>
      (this.#own ??= rendererFor(input, this.#hasOwnChart ? undefined : this.#changes));
    switch (source.type) {
      case "defaults":
        return this.#defaults(request, source.firstWorkingValues);
      case "pinned": {
        const { values, chart, settings = request.settings } = source;
        const options = optionsFor({ ...request, settings }, values);
        return chart ? rendered(own(chart), options, true) : rendered(this.#shared, options);
      }
      case "live":
        return rendered(own(this.#input), optionsFor(request, source.values));
      case "other-helm":
        return rendered(
          own(this.#input),
          optionsFor({ ...request, settings: inOtherHelm(request.settings) }, request.values),
        );
      case "unedited":
        return rendered(own(source.chart), optionsFor(request, request.values));
      case "pasted": {
        const { readPasted } = await import("../../kubernetes/comparison/pasted.ts");
        return { state: { type: "ready" }, side: readPasted(source.text), isForeign: true };
      }
    }
  }

  async #defaults(request: RenderRequest, firstWorking: readonly ValuesLayer[] | undefined): Promise<RenderedBaseline> {
    const defaults = await this.#shared.render(optionsFor(request, []));
    if (defaults.manifest !== undefined)
      return { state: { type: "ready" }, side: { manifests: manifestsOf(defaults.documents) }, defaults };
    const side = firstWorking && (await rendered(this.#shared, optionsFor(request, firstWorking))).side;
    return { state: { type: side ? "first-working" : "requested" }, side, defaults };
  }
}
