import { createContext, useState } from "react";
import { startsWith } from "../../fields/path.ts";
import type { FieldChange, ResourceDiff } from "../../kubernetes/comparison/model.ts";
import { fieldAt, textAt } from "../../kubernetes/object.ts";
import { podsOf } from "../../kubernetes/pods.ts";
import type { Resource } from "../../kubernetes/resource.ts";
import type { Comparison } from "../../state/output/output.ts";
import type { Fact } from "./facts/fact.ts";
import { keyOf, type Release } from "./release.ts";

/**
 * How a release differed from the baseline when it was last compared. The comparison waits for a pause in the typing,
 * so until then its marks stay, and what has been edited since counts as changed.
 */
export class Changes {
  readonly comparison: Comparison;
  readonly #byKey: Map<string, { resource: Resource; diff: ResourceDiff | undefined }>;

  constructor(comparison: Comparison, release: Release) {
    this.comparison = comparison;
    const diffs = new Map(comparison.diffs.map((diff) => [diff.id, diff]));
    this.#byKey = new Map(
      release.resources.map((resource) => [keyOf(resource), { resource, diff: diffs.get(resource.manifest.id) }]),
    );
  }

  /** Noise aside. */
  statusOf(resource: Resource): ResourceDiff["status"] | undefined {
    const { resource: compared = resource, diff } = this.#byKey.get(keyOf(resource)) ?? {};
    if (diff && !diff.isOnlyNoise) return diff.status;
    return compared.name === resource.name ? undefined : "renamed";
  }

  /** What a fact was in the baseline, as a sentence. Undefined if it is the same. */
  of({ resource, field }: Fact): string | undefined {
    const { resource: compared = resource, diff } = this.#byKey.get(keyOf(resource)) ?? {};
    // A new workload has a badge instead.
    if (diff?.status === "added") return podsOf(resource).length === 0 ? `This ${resource.kind} is new` : undefined;
    const isOwn = ({ type, path, noise }: FieldChange) =>
      !noise &&
      type !== "moved" &&
      // What was removed has its old place, which another item may have taken.
      (type !== "removed" || (field.data ?? null) === null) &&
      (startsWith(field.path, path) || startsWith(path, field.path));
    const change = diff?.fields.find(isOwn);
    if (change?.type === "added") return "Was not set";
    if (change)
      return change.path.length === field.path.length && change.before ? `Was ${change.before}` : "Was different";
    if (compared === resource) return undefined;
    const earlier = fieldAt(compared.data, ...field.path.slice(compared.path.length));
    return textAt(earlier) === textAt(field.data) ? undefined : "Was different";
  }
}

export const ChangesContext = createContext<Changes>(undefined!);

/** The same object for as long as the comparison lags, so that a key redraws only what it changed. */
export function useChanges(comparison: Comparison, release: Release): Changes {
  const [changes, setChanges] = useState(() => new Changes(comparison, release));
  if (!comparison.isPartial && comparison !== changes.comparison) setChanges(new Changes(comparison, release));
  return changes;
}
