import type { ByteString } from "../../core/bytes.ts";
import type { DiagnosticCode, ValuePath } from "../../core/diagnostic.ts";
import type { Frame } from "./frame.ts";
import type { Instruction } from "./instructions.ts";
import type { Operand, Template } from "./syntax.ts";

export interface Place {
  template: Template;
  offset: number;
}

/** Something wrong that running a template met. */
export interface Fault {
  code: DiagnosticCode;
  message: ByteString;
  /** Where it happened, then each call that led there. */
  places: readonly Place[];
  /** Known only in a traced run. */
  valuePath: ValuePath | undefined;
}

/** Of a longer chain, this many calls are kept at each end. */
const CHAIN_END = 12;
const LOOK_AHEAD = 100;

export function offsetOf(instruction: Instruction): number | undefined {
  if (instruction.op === "receiver") return instruction.site.node.at;
  if (instruction.op === "range" || instruction.op === "next") return lastEvaluated(instruction.node.pipeline).at;
  if (instruction.op === "branch") return instruction.node.branches[instruction.index]!.pipeline.at;
  return "node" in instruction && "at" in instruction.node ? instruction.node.at : undefined;
}

/** The operand that Go looks at last, and so blames for the type of the whole. */
export function lastEvaluated(node: Operand): Operand {
  if (node.type === "pipeline") return lastEvaluated(node.commands.at(-1)!.at(-1)!);
  return node.type === "fields" && node.base?.type === "pipeline" ? lastEvaluated(node.base) : node;
}

/** An instruction with no place of its own, where a budget can run out, takes that of the one that uses its value. */
function placeIn({ program, next, routine: { template } }: Frame): Place {
  for (let i = next - 1, hops = 0; i < program.length && hops < LOOK_AHEAD; hops++) {
    const instruction = program[i]!;
    const offset = offsetOf(instruction);
    if (offset !== undefined) return { template, offset };
    i = instruction.op === "jump" ? instruction.target : instruction.op === "return" ? Infinity : i + 1;
  }
  return { template, offset: template.start };
}

export function placesOf(innermost: Frame): Place[] {
  const places: Place[] = [];
  for (let frame: Frame | undefined = innermost; frame; frame = frame.caller) {
    if (places.length < CHAIN_END || frame.depth < CHAIN_END) places.push(placeIn(frame));
  }
  return places;
}
