import { applySplice, spliceBetween } from "../fields/splice.ts";
import type { Pair } from "../kubernetes/comparison/matching.ts";
import type { Manifest } from "../kubernetes/manifest.ts";
import { applyDelta, type Delta, deltaBetween } from "./delta.ts";

/** A name changes a line or two of a hundred manifests, whose whole texts would take a frame to cross to the page. */
interface SentManifest extends Manifest {
  /** Its `text` is only what replaces this part of an earlier manifest. */
  replaces?: { id: string; start: number; end: number };
}

export type ManifestDelta = Delta<SentManifest>;

function abridged(manifest: Manifest, earlier: Manifest | undefined): SentManifest {
  if (!earlier) return manifest;
  const { start, end, text } = spliceBetween(earlier.text, manifest.text);
  return { ...manifest, text, replaces: { id: earlier.id, start, end } };
}

/** `pairs` tell which earlier manifest each changed one came from. */
export function manifestDelta(
  before: readonly Manifest[] | undefined,
  after: readonly Manifest[],
  pairs: readonly Pair[],
): ManifestDelta {
  const earlier = new Map(pairs.map((pair) => [pair.after, pair.before]));
  const delta = deltaBetween(before, after);
  return { ...delta, changed: delta.changed.map((manifest) => abridged(manifest, earlier.get(manifest))) };
}

export function applyManifestDelta(before: readonly Manifest[], delta: ManifestDelta): readonly Manifest[] {
  const texts = new Map(before.map(({ id, text }) => [id, text]));
  const changed = delta.changed.map(({ replaces, ...manifest }) =>
    replaces
      ? { ...manifest, text: applySplice(texts.get(replaces.id)!, { ...replaces, text: manifest.text }) }
      : manifest,
  );
  return applyDelta(before, { ...delta, changed });
}
