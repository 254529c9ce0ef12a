import { Failure } from "../core/diagnostic.ts";
import type { RenderResult, ValuesLayer } from "../engine/dialect.ts";
import { Renderer } from "../engine/renderer.ts";
import { compareManifests, type ManifestDiff, touchedLines } from "../kubernetes/compare.ts";
import { type Manifest, manifestsOf } from "../kubernetes/manifest.ts";
import { deltaBetween } from "./delta.ts";
import type { BaselineOrigin, ChartInput, OpenReply, RenderReply, RenderRequest } from "./protocol.ts";
import { optionsFor, rendererFor } from "./render-request.ts";

interface Baseline {
  origin: BaselineOrigin;
  manifests: readonly Manifest[];
}

/** One open chart, and what the page already knows of its output. */
export class Session {
  #renderer = new Renderer(new Map());
  #comparison: { key: string; baseline: Baseline | undefined } | undefined;
  #sent: { manifests: readonly Manifest[]; diffs: readonly ManifestDiff[] } | undefined;

  async open(input: ChartInput): Promise<OpenReply> {
    try {
      this.#renderer = rendererFor(input);
      return { description: await this.#renderer.describe() };
    } catch (error) {
      if (error instanceof Failure) return { diagnostics: error.diagnostics };
      throw error;
    }
  }

  async render(request: RenderRequest): Promise<RenderReply> {
    // Without values, the defaults are the very render that is asked for.
    let defaults: Promise<RenderResult> | undefined;
    const renderWith = (values: readonly ValuesLayer[]) =>
      values.some(({ text }) => text !== "") ? this.#run(request, values) : (defaults ??= this.#run(request, []));

    const key = JSON.stringify([request.settings, request.seed]);
    if (this.#comparison?.key !== key) {
      // The baseline goes first, which leaves the renderer's caches ready for the next edit.
      const baseline = await findBaseline(renderWith, request.firstWorkingValues);
      this.#comparison = { key, baseline };
    }
    const { manifest, documents, notes, diagnostics, clusterQueries } = await renderWith(request.values);
    if (manifest === undefined) return { diagnostics, clusterQueries };

    const manifests = manifestsOf(documents);
    const baseline = this.#comparison.baseline ?? { origin: "requested", manifests };
    this.#comparison.baseline ??= { origin: "first-working", manifests };
    const diffs = compareManifests(baseline.manifests, manifests);
    const sent = this.#sent;
    this.#sent = { manifests, diffs };
    const update = {
      manifests: deltaBetween(sent?.manifests, manifests),
      diffs: deltaBetween(sent?.diffs, diffs),
      touched: sent ? touchedLines(sent.manifests, manifests) : [],
      baseline: baseline.origin,
      notes,
    };
    return { update, diagnostics, clusterQueries };
  }

  /** All that `helm template` prints, or undefined where Helm fails. */
  async print(request: RenderRequest): Promise<string | undefined> {
    return (await this.#run(request, request.values)).manifest;
  }

  #run(request: RenderRequest, values: readonly ValuesLayer[]): Promise<RenderResult> {
    return this.#renderer.render(optionsFor(request, values));
  }
}

async function findBaseline(
  renderWith: (values: readonly ValuesLayer[]) => Promise<RenderResult>,
  firstWorkingValues: readonly ValuesLayer[] | undefined,
): Promise<Baseline | undefined> {
  const attempt = async (origin: BaselineOrigin, values: readonly ValuesLayer[]) => {
    const { manifest, documents } = await renderWith(values);
    return manifest === undefined ? undefined : { origin, manifests: manifestsOf(documents) };
  };
  return (await attempt("defaults", [])) ?? (firstWorkingValues && attempt("first-working", firstWorkingValues));
}
