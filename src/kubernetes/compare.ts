import { linesOf } from "./lines.ts";
import type { Manifest } from "./manifest.ts";
import { type Change, changesBetween } from "./text-diff.ts";
import { sharedStart } from "./word-diff.ts";
import type { Workload } from "./workload.ts";

export interface ManifestDiff extends Pick<Manifest, "id" | "source" | "kind" | "name" | "namespace"> {
  status: "added" | "removed" | "changed";
  /** It differs from `id` for a resource that was renamed. */
  idBefore: string | undefined;
  changes: Change[];
  workloadsBefore: readonly Workload[];
}

export type Pair = { before: Manifest | undefined; after: Manifest } | { before: Manifest; after: undefined };

/** The same template printing the same kind is the same resource under a new name. */
export const originOf = ({ source, kind }: Pick<Manifest, "source" | "kind">): string => `${kind}/${source}`;

/** In the order of `after`, and then those that it lacks. */
export function pairManifests(before: readonly Manifest[], after: readonly Manifest[]): Pair[] {
  const beforeById = new Map(before.map((manifest) => [manifest.id, manifest]));
  const afterIds = new Set(after.map(({ id }) => id));
  const unmatched = new Map<string, Manifest[]>();
  for (const manifest of before.toReversed()) {
    if (afterIds.has(manifest.id)) continue;
    const siblings = unmatched.get(originOf(manifest)) ?? [];
    siblings.push(manifest);
    unmatched.set(originOf(manifest), siblings);
  }
  const kept = after.map((manifest) => ({
    before: beforeById.get(manifest.id) ?? unmatched.get(originOf(manifest))?.pop(),
    after: manifest,
  }));
  const removed = [...unmatched.values()].flat().reverse();
  return [...kept, ...removed.map((manifest) => ({ before: manifest, after: undefined }))];
}

const compared = new WeakMap<Manifest, { pair: Pair; diff: ManifestDiff }>();

function diffOf(pair: Pair): ManifestDiff {
  const { before, after } = pair;
  const subject = pair.after === undefined ? pair.before : pair.after;
  const known = compared.get(subject);
  if (known && known.pair.before === before && known.pair.after === after) return known.diff;
  const { id, source, kind, name, namespace } = subject;
  const status = !before ? "added" : !after ? "removed" : "changed";
  const changes = changesBetween(linesOf(before?.text ?? ""), linesOf(after?.text ?? ""));
  const diff = {
    id,
    source,
    kind,
    name,
    namespace,
    status,
    idBefore: before?.id,
    changes,
    workloadsBefore: before?.workloads ?? [],
  } as const;
  compared.set(subject, { pair, diff });
  return diff;
}

const differs = ({ before, after }: Pair): boolean => before?.text !== after?.text;

/** Only the resources that differ. A pair that was compared before gives the same object again. */
export const compareManifests = (before: readonly Manifest[], after: readonly Manifest[]): ManifestDiff[] =>
  pairManifests(before, after).filter(differs).map(diffOf);

/** A line of a rendered document, counted from 1. */
export interface OutputLine {
  id: string;
  line: number;
}

function firstDifferingLine(before: string, after: string): number {
  const line = after.slice(0, sharedStart(before, after)).split("\n").length;
  // Lines were added or removed at the very end.
  return after.startsWith(`${before}\n`) || before.startsWith(`${after}\n`) ? line + 1 : line;
}

/** Where each resource first differs from the render before. */
export const touchedLines = (before: readonly Manifest[], after: readonly Manifest[]): OutputLine[] =>
  pairManifests(before, after)
    .filter(differs)
    .map((pair) =>
      pair.after === undefined
        ? { id: pair.before.id, line: 1 }
        : { id: pair.after.id, line: pair.before ? firstDifferingLine(pair.before.text, pair.after.text) : 1 },
    );
