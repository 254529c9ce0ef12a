import type { ResourceDiff } from "../comparison/model.ts";

/** A resource, or a line of it. */
export interface Place {
  /** That of its `ResourceDiff`. A resource that did not change has none, and this is its manifest's. */
  id: string;
  /** Counted from 1, in the new manifest. */
  line?: number;
}

/** Text from a chart: a name, an image, a field. */
export interface Quoted {
  text: string;
  place?: Place;
  /** Sentences that may hold a chart's text anywhere. */
  isProse?: boolean;
}

/** Plain strings are our own words. */
export type Sentence = readonly (string | Quoted)[];

export type Topic =
  | "invalid"
  | "immutable"
  | "deleted"
  | "regenerated"
  | "permissions"
  | "exposure"
  | "restarts"
  | "stale-config"
  | "images"
  | "crds"
  | "hooks"
  | "totals";

/** `danger`: the upgrade would be refused, or would lose data. */
export type Severity = "danger" | "warning" | "note";

export interface VerdictItem {
  topic: Topic;
  severity: Severity;
  /** Stands alone, and is short however large the change. */
  sentence: Sentence;
  /** All that the sentence sums up, to show on demand. Empty if it says everything. */
  details: Sentence[];
}

export interface Verdict {
  /** The gravest of the items. */
  severity: Severity;
  /** The answer: "The upgrade would be refused." */
  headline: string;
  /** "3 changed, 1 added". Empty if nothing differs. */
  tally: string;
  /** The gravest first. */
  items: VerdictItem[];
}

export interface Report {
  /** What was compared with what, such as "kyverno 3.3.7" and "kyverno 3.4.1". */
  names: { before: string; after: string };
  verdict: Verdict;
  /** With credentials masked. */
  diffs: readonly ResourceDiff[];
}

export const plainText = (sentence: Sentence): string =>
  sentence.map((part) => (typeof part === "string" ? part : part.text)).join("");
