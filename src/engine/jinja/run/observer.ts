import type { Source } from "../host.ts";
import type { Condition, Expression } from "../syntax/tree.ts";
import type { Value } from "../values.ts";
import type { Scope } from "./scope.ts";

/** Watches a render, and changes nothing in it. A method that is handed `run` calls it once. */
export interface Observer {
  expression(node: Expression, scope: Scope, run: () => Value): Value;
  /** An operation that is no expression: the filters of a block. */
  derived(run: () => Value): Value;
  statement(run: () => void): void;
  /** The templating of a variable's text. */
  variable(source: Source, run: () => Value): Value;
  /** Follows the evaluation of the condition's test, and holds for the rest of the statement. */
  decided(condition: Condition, holds: boolean): void;
  /** One turn of a loop, over the item at `index` of the statement's first expression. */
  turn(item: Value, index: number, run: () => void): void;
  /** A name took the last result or a part of it, or with `isArgument` one of the running call's arguments. */
  bound(scope: Scope, name: string, value: Value, isArgument?: boolean): void;
  copied(scope: Scope, copy: Scope): void;
  /** The last result was stored in `container`. */
  stored(container: object, name: string): void;
  /** `output` grew by one piece: template text, or the last result. */
  wrote(output: readonly Value[], isText: boolean): void;
  /** `output` became `value`. Where that is a text, `texts` are those of its pieces. */
  joined(output: readonly Value[], value: Value, texts: readonly string[]): void;
}
