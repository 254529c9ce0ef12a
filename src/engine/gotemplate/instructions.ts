import type { ByteString } from "../../core/bytes.ts";
import type { TemplateFunction } from "./function.ts";
import type { Scope } from "./scope.ts";
import type { Choice, Fields, Operand, Pipeline, Range, TemplateCall, Text } from "./syntax.ts";
import type { Value } from "./values.ts";

/**
 * What the stack and the variables hold. Go tells a nil that sits in a map or list (`null`) from no value at all
 * (`undefined`): a field of the first is an error, and of the second is again no value. Each command of a pipeline
 * turns the first into the second, which is why `(.a).b` is safe where `.a.b` is not.
 */
export type Slot = Value | undefined;

/** Its arguments are on the stack: first the piped one, then a method's receiver, then the written ones. */
export interface CallSite {
  name: ByteString;
  node: Operand;
  written: readonly Operand[];
  isPiped: boolean;
  endsCommand: boolean;
}

export interface Jump {
  /** The index of the instruction to go on with. */
  target: number;
}

export type Instruction =
  | { op: "text"; text: ByteString; node: Text }
  | { op: "print"; node: Pipeline }
  | { op: "push"; value: Slot }
  | { op: "pop" }
  | { op: "load"; slot: number; endsCommand: boolean }
  /** Copies the top of the stack to a variable. */
  | { op: "store"; slot: number }
  /** Follows `names` from a slot or, where it is undefined, from the top of the stack. */
  | { op: "fields"; slot: number | undefined; names: readonly ByteString[]; endsCommand: boolean; node: Fields }
  | ({ op: "call"; callee: TemplateFunction } & CallSite)
  | ({ op: "include"; callee: TemplateFunction } & CallSite)
  | ({ op: "tpl"; callee: TemplateFunction } & CallSite)
  /** Checks the receiver of a method before its arguments run. No receiver gives no value, at `target`. */
  | ({ op: "receiver"; site: CallSite } & Jump)
  | ({ op: "method" } & CallSite)
  | { op: "template"; node: TemplateCall }
  | { op: "return" }
  | ({ op: "jump" } & Jump)
  /** `and` and `or`: leaves the top of the stack and jumps if its truth is `stopsOn`, or else drops it. */
  | ({ op: "shortCircuit"; stopsOn: boolean } & Jump)
  /** Takes the condition of a branch, and jumps if it is false. */
  | ({ op: "branch"; node: Choice; index: number } & Jump)
  /** Starts a loop, or jumps if there is nothing to range over. */
  | ({ op: "range"; node: Range } & Jump)
  /** Moves to the next item, or jumps after the last. */
  | ({ op: "next"; node: Range; dot: number; key: number | undefined; item: number | undefined } & Jump)
  | { op: "endLoop" }
  /** Where the branches of a block meet again. It does nothing but tell a tracer so. */
  | { op: "endBlock"; node: Choice | Range; scope: Scope }
  /** Stands for a body that has not run yet. `compile` puts a jump to it in this place. */
  | { op: "deferred"; compile(): void }
  | { op: "fail"; message: ByteString; node: Operand };

export type InstructionOf<Op extends Instruction["op"]> = Instruction & { op: Op };

export type Program = readonly Instruction[];
