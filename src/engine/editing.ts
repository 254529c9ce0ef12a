import type { Diagnostic, Location } from "../core/diagnostic.ts";
import type { PathPattern } from "./destinations.ts";
import type { RenderOptions } from "./dialect.ts";

/** A place where a name is written, with the text of its line. */
export interface Mention {
  name: string;
  location: Location;
  text: string;
}

export interface FunctionHelp {
  name: string;
  /** The types of its arguments, in order. */
  parameters: string;
  /** Given where the notes on Helm's function of this name do not apply. */
  description?: string;
}

/** What a chart's templates can call. It is known even while they do not parse. */
export interface Outline {
  /** All that `fileText` can read, with the files of packed subcharts. */
  files: string[];
  functions: FunctionHelp[];
  /** Of two with one name, the one that counts comes last. */
  definitions: Mention[];
}

/** A value goes by its dotted path, as the template spells it. */
export interface Named {
  kind: "template" | "value";
  name: string;
  /** Of a value, as the user's files address it. */
  path?: PathPattern;
}

/** From `start` up to `end`. */
export type Stretch = Record<"start" | "end", { line: number; column: number }>;

export type Evaluation = { text: string } | { diagnostic: Diagnostic };

/** What an editor of templates asks of a dialect. Its methods may throw a `Failure`. */
export interface Editing {
  outline(): Outline;
  uses(named: Named): Mention[];
  /** The branches in `file` that the render came to, and never took. */
  untaken?(options: RenderOptions, file: string): Stretch[];
  /** An expression or a piece of template, as if it stood at the top of `file`. */
  evaluate(options: RenderOptions, file: string, expression: string): Evaluation;
}
