/** Keys and list indexes, from the top of the values. */
export type ValuePath = readonly (string | number)[];

/** Lines and columns count from 1. */
export interface Location {
  /** A path inside the chart, or the name of one of the user's values files. */
  file: string;
  /** Set when `file` is one of the user's values files: its index in the render's `values`. */
  layer?: number;
  line?: number;
  column?: number;
}

export interface Excerpt {
  firstLine: number;
  lines: string[];
  /** The line at fault. */
  line: number;
  column?: number;
}

/** A call of a named template, or of `tpl`, that was under way. */
export interface Call {
  name: string;
  location: Location;
}

export type DiagnosticCode =
  | "archive"
  | "chart"
  | "dependency"
  | "option"
  | "values"
  | "schema"
  | "schema-reference-skipped"
  | "template-syntax"
  | "template"
  | "demand"
  | "output"
  | "limit";

/** Its strings are ordinary Unicode text, and it survives `structuredClone`. */
export interface Diagnostic {
  severity: "error" | "warning";
  code: DiagnosticCode;
  /** The cause, without the place. */
  message: string;
  location?: Location;
  /** The source around `location`. */
  excerpt?: Excerpt;
  /** The calls that led to `location`, innermost first. */
  callChain?: Call[];
  /** The value to blame. */
  valuePath?: ValuePath;
  /** The rendered text at fault, when a template printed something invalid. */
  output?: Excerpt;
}

/** Ends a render with diagnostics. Any other exception that leaves the engine is a bug in it. */
export class Failure extends Error {
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super(diagnostics[0]?.message);
    this.diagnostics = diagnostics;
  }
}

export const failure = (code: DiagnosticCode, message: string, details?: Partial<Diagnostic>): Failure =>
  new Failure([{ severity: "error", code, message, ...details }]);
