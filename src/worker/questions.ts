import type { ValuePath } from "../core/diagnostic.ts";
import type { LineExplanation, ReachedLines, SilentTemplate } from "../engine/explanation.ts";
import type { UnusedKey, ValueEffect } from "../engine/usage.ts";
import type { OutputLine } from "../kubernetes/compare.ts";
import type { Manifest } from "../kubernetes/manifest.ts";
import type { RenderInput } from "./protocol.ts";

/** The render that a question is about: that of the user's values, or the one that the diff compares it with. */
export interface Subject extends RenderInput {
  side: "current" | "baseline";
}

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

/** What the page can ask about a render. */
export interface Questions {
  line: { about: OutputLine & { decodedLine?: number }; answer: LineAnswer };
  decoded: { about: OutputLine; answer: string[] };
  field: { about: ValuePath; answer: FieldAnswer };
  silentTemplates: { about: null; answer: SilentTemplate[] };
  /** The dotted paths of the values that the render read, and of all above them. */
  namesRead: { about: null; answer: ReadonlySet<string> };
  unusedKeys: { about: null; answer: UnusedKey[] };
}

export type Topic = keyof Questions;
export type About<T extends Topic> = Questions[T]["about"];
export type Answer<T extends Topic> = Questions[T]["answer"];
