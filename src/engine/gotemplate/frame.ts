import { spend, spendOnBytes } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import type { CallSite, Instruction, Program, Slot } from "./instructions.ts";
import type { Loop } from "./loop.ts";
import type { MemoStart } from "./memo.ts";
import type { Routine } from "./runtime.ts";
import { DOT_SLOT, ROOT_SLOT } from "./scope.ts";

/** Templates defined inside `tpl`, which hide the chart's until it returns. */
export type LocalDefinitions = ReadonlyMap<ByteString, Routine>;

/** A call of a template that is under way. */
export class Frame {
  readonly routine: Routine;
  readonly program: Program;
  readonly caller: Frame | undefined;
  readonly depth: number;
  readonly slots: Slot[] = [];
  readonly definitions: LocalDefinitions | undefined;
  /** The index of the instruction after the one that is running. */
  next = 0;
  output: ByteString = "";
  loop: Loop | undefined = undefined;
  /** How deep its own calls have gone. */
  height = 0;
  memoStart: MemoStart | undefined = undefined;

  constructor(routine: Routine, dot: Slot, caller: Frame | undefined, definitions: LocalDefinitions | undefined) {
    this.routine = routine;
    this.program = routine.program;
    this.caller = caller;
    this.depth = caller ? caller.depth + 1 : 0;
    this.definitions = definitions;
    this.slots[ROOT_SLOT] = this.slots[DOT_SLOT] = dot;
  }

  get instruction(): Instruction {
    return this.program[this.next - 1]!;
  }
}

function spanOfCall(instruction: Instruction): { at: number; end: number } {
  const { node, written = [] } = instruction as Partial<CallSite> & Pick<CallSite, "node">;
  return { at: node.at, end: (written.at(-1) ?? node).end };
}

/**
 * Names the running call by its callers and the keys of the loops around it. A call goes by its spelling rather than
 * its position, so that neither other values nor other lines of the template move it.
 */
export function placeOf(innermost: Frame): ByteString {
  const place: (string | number)[] = [];
  for (let frame: Frame | undefined = innermost; frame; frame = frame.caller) {
    const { name, source, start } = frame.routine.template;
    const { at, end } = spanOfCall(frame.instruction);
    const spelling = source.text.slice(at, end);
    const earlierTwins = source.text.slice(start, at).split(spelling).length;
    spendOnBytes(end - start);
    spend(earlierTwins + 20);
    place.push(name, spelling, earlierTwins);
    for (let loop = frame.loop; loop; loop = loop.outer) place.push(`[${loop.key}`);
  }
  return JSON.stringify(place);
}
