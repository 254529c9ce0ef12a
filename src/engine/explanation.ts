import type { Call, Location, ValuePath } from "../core/diagnostic.ts";
import type { RenderedDocument } from "./dialect.ts";

/**
 * Who set a value: one of the user's files or flags, the `values.yaml` of the chart that reads it, that of a chart
 * above it, or a `global` section that flowed down. "unset" is a value that templates ask for and no one gives.
 */
export type Layer = "user" | "chart" | "parent" | "global" | "unset";

export interface ValueSource {
  /** As the user's files address it. */
  path: ValuePath;
  layer: Layer;
  /** The line that sets it. */
  location: Location | undefined;
  /** The value as JSON, cut short. Empty if it is unset. */
  preview: string;
}

export interface ConditionTrace {
  /** As the template spells it: `if not .Values.autoscaling.enabled`. */
  text: string;
  holds: boolean;
  location: Location;
  values: ValueSource[];
}

export interface LineExplanation {
  /** The template line that wrote it. */
  location: Location;
  /** The calls that led there, innermost first. */
  callChain: Call[];
  /** The conditions that let it through, innermost first. */
  conditions: ConditionTrace[];
  /** The values in it. */
  values: ValueSource[];
  /** The other named templates that wrote a part of it. */
  helpers: Call[];
  /** The conditions that chose among the things that it could have held. */
  choices: ConditionTrace[];
  /** Where the line holds a file in base64 that a template wrote: the lines of that file. */
  decoded?: { text: string; explanation: LineExplanation | undefined }[];
}

/** Neighbouring lines of a document's text, counted from 1. */
export interface ReachedLines {
  first: number;
  last: number;
  /** The keys down to the first. */
  field: ValuePath;
  /** Whether the value is in these lines, or only decides on them. */
  as: "value" | "condition";
}

export interface Reach {
  document: RenderedDocument;
  ranges: ReachedLines[];
}

/** A template file that printed nothing. */
export interface SilentTemplate {
  file: string;
  source: string;
  stoppedBy: ConditionTrace[];
}

export interface FileReads {
  file: string;
  source: string;
  /** Missing keys included. */
  values: ValuePath[];
}

/** Why one render came out as it did. It stays valid after later renders. */
export interface Explanation {
  /** `document` is one of the render's, and `line` counts from 1. Undefined for a line that no template wrote. */
  line(document: RenderedDocument, line: number): LineExplanation | undefined;
  /** The lines that a value, or any value below it, has a part in. */
  reach(path: ValuePath): Reach[];
  source(path: ValuePath): ValueSource;
  silentTemplates(): SilentTemplate[];
  /** The values that each template file read. */
  reads(): FileReads[];
}
