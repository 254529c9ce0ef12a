import type { ByteString } from "../../core/bytes.ts";
import type { Value } from "./values.ts";

/** `at` and `end` are byte offsets into the source. */
interface Span {
  at: number;
  end: number;
}

export interface Literal extends Span {
  type: "literal";
  /** Undefined for an integer too large for `int`, which only a typed parameter can take. */
  value: Value | undefined;
  /** What a number stands for in a parameter of an integer type, if it is whole. */
  integer: bigint | undefined;
  /** What a number stands for in a float64 parameter. */
  float: number | undefined;
}

export interface Nil extends Span {
  type: "nil";
}

export interface Dot extends Span {
  type: "dot";
}

export interface Variable extends Span {
  type: "variable";
  name: ByteString;
}

export interface FunctionName extends Span {
  type: "function";
  name: ByteString;
}

/** `.a.b`, `$x.a.b`, `(pipeline).a.b` or `now.Year`. */
export interface Fields extends Span {
  type: "fields";
  /** Undefined for the dot. */
  base: Variable | FunctionName | Pipeline | undefined;
  /** `a.b`. It is split only if it runs. */
  names: ByteString;
}

export interface Pipeline extends Span {
  type: "pipeline";
  /** The variables before `:=` or `=`. */
  variables: readonly ByteString[];
  isAssignment: boolean;
  /** Each is a function, method or value, followed by its arguments. */
  commands: readonly Command[];
}

export type Operand = Literal | Nil | Dot | Variable | FunctionName | Fields | Pipeline;

export type Command = readonly [Operand, ...Operand[]];

export interface Text extends Span {
  type: "text";
}

export interface Action {
  type: "action";
  pipeline: Pipeline;
}

export interface Branch {
  pipeline: Pipeline;
  body: Body;
}

/** An `if` or `with`, and its chain of `else if` or `else with`. */
export interface Choice {
  type: "if" | "with";
  branches: readonly Branch[];
  otherwise: Body;
}

export interface Range extends Branch {
  type: "range";
  otherwise: Body;
}

export interface TemplateCall extends Span {
  type: "template";
  name: ByteString;
  pipeline: Pipeline | undefined;
}

export interface LoopExit {
  type: "break" | "continue";
}

export type Statement = Text | Action | Choice | Range | TemplateCall | LoopExit;

export type Body = readonly Statement[];

/** A file, or the text given to `tpl`. */
export interface Source {
  /** The path inside the chart. Undefined for text given to `tpl`. */
  file: string | undefined;
  text: ByteString;
}

/** The top level of a source, or one of its `define`s. */
export interface Template {
  name: ByteString;
  source: Source;
  /** Where it begins in the source. */
  start: number;
  body: Body;
  /** Nothing but white space and comments, so it does not replace an earlier definition. */
  isBlank: boolean;
}

export interface ParsedSource {
  top: Template;
  definitions: readonly Template[];
}

export class TemplateSyntaxError extends Error {
  readonly offset: number;

  constructor(message: ByteString, offset: number) {
    super(message);
    this.offset = offset;
  }
}
