import type { ValuePath } from "../core/diagnostic.ts";
import type { ValuesLayer } from "./dialect.ts";

/**
 * What a layer does to those below it. "deep": maps merge, and null deletes. "top-level": each of its top keys replaces
 * theirs whole, and null is a value. "whole": unless it is empty, it replaces them all.
 */
export type Merging = "deep" | "top-level" | "whole";

/** A part of the page that makes sense for only some dialects. */
export type Offer =
  /** The release's name, and the exports that install one. */
  | "release"
  | "helm-version"
  /** What templates can ask of a cluster. */
  | "cluster"
  /** Several values files in a stack. */
  | "layers";

/** The text is manifests. Each is a top-level key, named after the resource that it was in the text as opened. */
export interface ManifestsReading {
  opened: string;
}

/** All that a host needs to know of a dialect. It survives `structuredClone`. */
export interface Conventions {
  merging: Merging;
  /** How a layer's text is read, and so which scalars need quotes. */
  reading: ManifestsReading | "helm" | "ansible";
  offers: readonly Offer[];
  /** The file that a user starts with, who brings none. */
  firstLayer: ValuesLayer;
  /** The values in a top-level section that name it better than its key does. */
  sectionTitle?: readonly ValuePath[];
  words: {
    /** What was opened, in a sentence. */
    subject: string;
    /** What reads the layers, as a sentence begins with it. */
    tool: string;
    /** The rendered text, as a heading. */
    output: string;
    /** What renders without any layer, as the baseline's name. */
    defaults: string;
  };
}
