import type { Location, ValuePath } from "../../core/diagnostic.ts";
import type { Known } from "../../credentials/known.ts";
import type { Layer, LineExplanation, ReachedLines, SilentTemplate } from "../../engine/explanation.ts";
import type { UnusedKey, ValueEffect } from "../../engine/usage.ts";
import type { OutputLine } from "../../kubernetes/compare.ts";
import type { Manifest } from "../../kubernetes/manifest.ts";
import type { FieldPath } from "../../kubernetes/object.ts";
import type { RenderInput } from "../protocol.ts";
import type { Proposal } from "./steering/proposals.ts";

/** The render that a question is about: that of the user's values, or the one that the diff compares it with. */
export interface Subject extends RenderInput {
  side: "current" | "baseline";
}

/** With `known`, the answer's text has these and all other credentials masked. */
export type LineQuestion = OutputLine & { known?: Known };

export interface LineAnswer {
  text: string;
  /** Absent for a line that no template wrote. */
  explanation?: Omit<LineExplanation, "decoded"> & { templateText: string };
  /** How many lines the file has that this line holds in base64. Their text may be secret, and is asked for apart. */
  decodedCount: number;
}

export interface Destination extends ReachedLines, Pick<Manifest, "id" | "source" | "kind" | "name"> {
  /** The value decides whether the resource exists. */
  isWhole: boolean;
}

export interface FieldAnswer {
  /** The lines that hold the value come first. */
  destinations: Destination[];
  effect: ValueEffect;
}

/** A field of a manifest, which may be absent. */
export interface OutputField {
  id: string;
  path: FieldPath;
}

export interface FieldOrigin {
  location: Location | undefined;
  /** Those that the field is made of or, if it is not editable, that decide on it. */
  values: { path: ValuePath; layer: Layer }[];
  isEditable: boolean;
}

/** What it takes for a field to read as wanted. */
export type Steering =
  /** A render has confirmed it. The counts are of what changes besides, in this resource and elsewhere. */
  | { type: "found"; changes: Proposal; otherLines: number; otherResources: number }
  | { type: "fails"; message: string }
  | { type: "differs"; nearest: string }
  | { type: "mistyped"; wanted: string };

/** What the page can ask about a render. */
export interface Questions {
  line: { about: LineQuestion & { decodedLine?: number }; answer: LineAnswer };
  decoded: { about: LineQuestion; answer: string[] };
  field: { about: ValuePath; answer: FieldAnswer };
  origin: { about: OutputField; answer: FieldOrigin | undefined };
  steering: { about: OutputField & { text: string }; answer: Steering | undefined };
  silentTemplates: { about: null; answer: SilentTemplate[] };
  /** The dotted paths of the values that the render read, and of all above them. */
  namesRead: { about: null; answer: ReadonlySet<string> };
  unusedKeys: { about: null; answer: UnusedKey[] };
}

export type Topic = keyof Questions;
export type About<T extends Topic> = Questions[T]["about"];
export type Answer<T extends Topic> = Questions[T]["answer"];
