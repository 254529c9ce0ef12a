import { Failure } from "../../core/diagnostic.ts";
import type { ChartDescription, RenderedDocument, RenderOptions, RenderResult } from "../../engine/dialect.ts";
import { Renderer } from "../../engine/renderer.ts";
import { touchedLines } from "../../kubernetes/compare.ts";
import { findGenerated } from "../../kubernetes/comparison/generated.ts";
import { pairManifests } from "../../kubernetes/comparison/matching.ts";
import type { Generated, ResourceDiff } from "../../kubernetes/comparison/model.ts";
import { type Manifest, manifestsOf } from "../../kubernetes/manifest.ts";
import type { FileChanges } from "../../workspace/chart.ts";
import { BaselineSide, type RenderedBaseline } from "./baseline-side.ts";
import { deltaBetween } from "../delta.ts";
import { manifestDelta } from "../manifest-delta.ts";
import type { ChartInput, DiffsUpdate, OpenReply, RenderInput, RenderReply, RenderRequest } from "../protocol.ts";
import { compareOptionsFor, optionsFor, rendererFor } from "../render-request.ts";
import { RunningComparison } from "./running-comparison.ts";
import { SAMPLE_CHART, SAMPLE_EDITS } from "./sample.ts";

function without<Item>(items: readonly Item[], others: readonly Item[]): Item[] {
  const unwanted = new Set(others);
  return items.filter((item) => !unwanted.has(item));
}

/** One open chart, and what the page already knows of its output. */
export class Session {
  #renderer = new Renderer(new Map());
  #baseline: BaselineSide | undefined;
  #generated: { baseline: RenderedBaseline; count: number; values: Generated } | undefined;
  #comparison: RunningComparison | undefined;
  /** Starts the comparison of the latest render, if that was put off. */
  #putOff: (() => void) | undefined;
  #showsCredentials: boolean | undefined;
  #sent: { manifests?: readonly Manifest[]; diffs?: readonly ResourceDiff[] } = {};
  #renders = 0;

  /** Renders and compares a sample, so that the opening and the first edit of the user's chart meet compiled code. */
  async warmUp(): Promise<void> {
    const trial = new Session();
    await trial.open(SAMPLE_CHART);
    for (const edit of SAMPLE_EDITS) await trial.render(edit);
  }

  async open(input: ChartInput): Promise<OpenReply> {
    try {
      this.#renderer = rendererFor(input);
      this.#baseline = new BaselineSide(input, this.#renderer);
      return { description: await this.#renderer.describe() };
    } catch (error) {
      if (error instanceof Failure) return { diagnostics: error.diagnostics };
      throw error;
    }
  }

  update(changes: FileChanges): void {
    this.#renderer.update(changes);
    this.#baseline!.update(changes);
  }

  /** Undefined while the files are no chart. */
  describe(values?: RenderInput["values"]): Promise<ChartDescription | undefined> {
    return this.#renderer.describe(values).catch((error: unknown) => {
      if (error instanceof Failure) return undefined;
      throw error;
    });
  }

  async render(request: RenderRequest): Promise<RenderReply> {
    this.#renders++;
    const isOtherBaseline = request.baseline !== undefined && request.baseline.type !== "live";
    if (isOtherBaseline || request.showsCredentials !== this.#showsCredentials) {
      this.#comparison = this.#putOff = undefined;
    }
    this.#showsCredentials = request.showsCredentials;
    this.#baseline!.choose(request.baseline);
    // The baseline goes first, which leaves the renderer's caches ready for the next edit.
    const baseline = await this.#baseline!.for(request);
    const options = optionsFor(request, request.values);
    // Without values, the defaults are the very render that is asked for.
    const isBlank = request.values.every(({ text }) => text === "");
    const result = (isBlank && baseline.defaults) || (await this.#renderer.render(options));
    const { notes, diagnostics, clusterQueries } = result;
    if (result.manifest === undefined) return { diagnostics, clusterQueries };

    const manifests = manifestsOf(result.documents);
    const generated = baseline.isForeign ? await this.#generatedIn(result, options, baseline) : undefined;
    const { side } = baseline;
    this.#putOff = () => {
      this.#putOff = undefined;
      this.#comparison =
        side &&
        new RunningComparison(
          side,
          { manifests, generated },
          compareOptionsFor(request),
          this.#comparison,
          request.top,
        );
    };
    if (!request.isDiffHidden || !side || !this.#comparison) this.#putOff();
    const sent = this.#sent.manifests;
    this.#sent.manifests = manifests;
    const pairs = sent ? pairManifests(without(sent, manifests), without(manifests, sent)) : [];
    const update = {
      manifests: manifestDelta(sent, manifests, pairs),
      ...this.#unsentDiffs(),
      touched: touchedLines(pairs),
      baseline: baseline.state,
      notes,
    };
    return { update, diagnostics, clusterQueries };
  }

  /** Those of the diffs that a partial update left out which may be in view. */
  screenOfDiffs(): DiffsUpdate {
    if (!this.#putOff) this.#comparison?.fillScreen();
    return this.#unsentDiffs();
  }

  /** All the diffs that were left out. Undefined if another render comes first. */
  async restOfDiffs(): Promise<DiffsUpdate | undefined> {
    this.#putOff?.();
    const [renders, comparison] = [this.#renders, this.#comparison];
    await comparison?.finish(() => renders === this.#renders);
    return comparison && renders === this.#renders ? this.#unsentDiffs() : undefined;
  }

  /** All that `helm template` prints, or undefined where Helm fails. */
  async print(input: RenderInput): Promise<string | undefined> {
    return (await this.#renderer.render(optionsFor(input, input.values))).manifest;
  }

  /** With those of the crds/ folders. Undefined where Helm fails. */
  async documents(input: RenderInput): Promise<readonly RenderedDocument[] | undefined> {
    const { manifest, documents } = await this.#renderer.render({
      ...optionsFor(input, input.values),
      includeCrds: true,
    });
    return manifest === undefined ? undefined : documents;
  }

  #unsentDiffs(): DiffsUpdate {
    const sent = this.#sent.diffs;
    this.#sent.diffs = this.#comparison?.diffs ?? [];
    const isPartial = this.#putOff !== undefined || this.#comparison?.isDone === false;
    return { diffs: deltaBetween(sent, this.#sent.diffs), isPartial };
  }

  /** It takes another render, and generated values outlast edits, so it is done again only as resources come and go. */
  async #generatedIn(result: RenderResult, options: RenderOptions, baseline: RenderedBaseline): Promise<Generated> {
    const count = result.documents.length;
    if (this.#generated?.baseline !== baseline || this.#generated.count !== count) {
      this.#generated = { baseline, count, values: await findGenerated(this.#renderer, options, result) };
    }
    return this.#generated.values;
  }
}
