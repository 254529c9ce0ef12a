import type { Value } from "../values.ts";

/** An offset in the template's text. */
interface Positioned {
  readonly at: number;
}

export interface Arguments {
  positional: Expression[];
  keywords: [string, Expression][];
  /** `*list` */
  spread?: Expression;
  /** `**dict` */
  spreadKeywords?: Expression;
}

export interface FilterCall extends Positioned {
  name: string;
  args: Arguments;
}

export type Expression = Positioned &
  (
    | { type: "literal"; value: Value }
    | { type: "name"; name: string }
    | { type: "list" | "tuple" | "concat"; items: Expression[] }
    | { type: "dict"; entries: [Expression, Expression][] }
    | { type: "attribute"; object: Expression; name: string }
    | { type: "item"; object: Expression; key: Expression }
    | { type: "slice"; object: Expression; bounds: (Expression | undefined)[] }
    | { type: "call"; callee: Expression; args: Arguments }
    | ({ type: "filter" | "test"; input: Expression } & FilterCall)
    | { type: "unary"; operator: string; operand: Expression }
    | { type: "binary"; operator: string; left: Expression; right: Expression }
    | { type: "and" | "or"; left: Expression; right: Expression }
    | { type: "compare"; first: Expression; rest: [string, Expression][] }
    | { type: "choice"; condition: Condition; chosen: Expression; otherwise: Expression | undefined }
  );

export interface Condition extends Positioned {
  test: Expression;
  /** As the template spells it, from the keyword on. */
  text: string;
  /** In a statement: the bodies of the whole `if` or `for` in order, and which of them it guards. */
  branch?: { bodies: readonly Span[]; index: number; isLastTest: boolean };
}

export type Span = [start: number, end: number];

export type Target =
  | { type: "name"; name: string }
  | { type: "tuple"; items: Target[] }
  | { type: "attribute"; namespace: string; name: string };

export interface MacroDefinition {
  name: string;
  parameters: { name: string; fallback: Expression | undefined }[];
  body: Statement[];
  /** The names in its body. `varargs`, `kwargs` and `caller` among them change what it accepts. */
  mentions: ReadonlySet<string>;
  /** It has an include without context. By a quirk of Jinja's, it then gives only the list of what those printed. */
  givesIncludes: boolean;
}

export type Statement = Positioned &
  (
    | { type: "text"; text: string; followsText?: boolean }
    | { type: "print"; value: Expression }
    | { type: "if"; branches: { condition: Condition; body: Statement[] }[]; otherwise: Statement[] }
    | {
        type: "for";
        target: Target;
        source: Condition;
        filter: Condition | undefined;
        isRecursive: boolean;
        /** Jinja makes `loop` only for a body that names it or has a scoped block, so an included file may lack it. */
        definesLoop: boolean;
        body: Statement[];
        otherwise: Statement[];
      }
    | { type: "set"; target: Target; value: Expression }
    /** A `set` block, or without a target a `filter` block. */
    | { type: "capture"; target: Target | undefined; filters: FilterCall[]; body: Statement[] }
    | { type: "with"; bindings: [Target, Expression][]; body: Statement[] }
    | { type: "macro"; macro: MacroDefinition }
    | { type: "call"; call: ExpressionOf<"call">; caller: MacroDefinition }
    | { type: "include"; template: Expression; isOptional: boolean; hasContext: boolean }
    /** `names` is the module's, or pairs of an export and its name here. */
    | { type: "import"; template: Expression; names: string | [string, string][]; hasContext: boolean }
    | { type: "extends"; template: Expression }
    | {
        type: "block";
        name: string;
        isScoped: boolean;
        isRequired: boolean;
        shadowed: Tree["shadowed"];
        body: Statement[];
      }
  );

export type ExpressionOf<Type> = Expression & { type: Type };
export type StatementOf<Type> = Statement & { type: Type };

/** A filter or test that must exist before the template runs, as all must that no condition guards. */
export interface Requirement extends Positioned {
  kind: "filter" | "test";
  name: string;
}

export interface Tree {
  body: Statement[];
  blocks: ReadonlyMap<string, StatementOf<"block">>;
  requirements: readonly Requirement[];
  /** Set at the top before any use there. Until then they are undefined in loops and macros, whatever the host has. */
  shadowed: ReadonlySet<string>;
}

export class SyntaxFault extends Error {
  readonly at: number;

  constructor(message: string, at: number) {
    super(message);
    this.at = at;
  }
}

export const argumentsOf = ({ positional, keywords, spread, spreadKeywords }: Arguments): Expression[] =>
  [...positional, ...keywords.map(([, value]) => value), spread, spreadKeywords].filter((node) => node !== undefined);
