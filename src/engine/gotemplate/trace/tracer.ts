import { spend } from "../../../core/budget.ts";
import type { ValuePath } from "../../../core/diagnostic.ts";
import type { Observer } from "../evaluator.ts";
import { offsetOf } from "../fault.ts";
import { formatValue } from "../fmt/format.ts";
import type { Frame } from "../frame.ts";
import type { CallSite, Instruction, InstructionOf, Slot } from "../instructions.ts";
import { entriesOf, isTrue } from "../reflect.ts";
import { DOT_SLOT, ROOT_SLOT, slotIn } from "../scope.ts";
import { GoValue } from "../values.ts";
import { both, type Cause, chainOf, gather, valuesOf } from "./cause.ts";
import { changesIn } from "./changes.ts";
import { FrameTrace } from "./frame-trace.ts";
import { originOfCall, type Traced } from "./functions.ts";
import { causedBy, childValue, either, type Origin, type Origins } from "./origin.ts";
import type { TextTrace } from "./text.ts";

const STEPS_PER_INSTRUCTION = 10;

/** Mirrors the evaluator's stack and frames with origins, and so learns where each line of a file came from. */
export class Tracer implements Observer {
  readonly #origins: Origins;
  readonly #stack: Traced[] = [];
  readonly #frames: FrameTrace[] = [];
  #file: FrameTrace | undefined;

  constructor(origins: Origins) {
    this.#origins = origins;
  }

  get output(): TextTrace {
    return this.#file!.writer.trace;
  }

  start(frame: Frame): void {
    this.#file = this.#enter(frame, undefined, { value: frame.slots[ROOT_SLOT], origin: undefined });
  }

  after(instruction: Instruction, frame: Frame, current: Frame, top: Slot): void {
    spend(STEPS_PER_INSTRUCTION);
    this.#follow(instruction, frame, current, top);
    const { passedOperands } = this.#frames.at(-1)!;
    if (!passedOperands.has(current.next)) return;
    const { value, origin } = this.#stack.pop()!;
    this.#push(value, causedBy(origin, passedOperands.get(current.next)));
    passedOperands.delete(current.next);
  }

  #push(value: Slot, origin: Origin): void {
    this.#stack.push({ value, origin });
  }

  #shallow({ value, origin }: Traced): Cause {
    return this.#origins.shallow(value, origin);
  }

  #follow(instruction: Instruction, frame: Frame, current: Frame, top: Slot): void {
    const trace = this.#frames.at(-1)!;
    const stack = this.#stack;
    switch (instruction.op) {
      case "text":
        return trace.writeText(instruction.node, instruction.text);
      case "print": {
        const { value, origin } = stack.pop()!;
        const printed = typeof value === "string" ? origin : { cause: this.#origins.deep(value, origin) };
        return trace.print(value === undefined ? "" : formatValue(value), printed, instruction.node.at);
      }
      case "push":
        return this.#push(top, undefined);
      case "pop":
        return void stack.pop();
      case "load":
        return this.#push(top, trace.slots[instruction.slot]?.origin);
      case "store":
        return void (trace.slots[instruction.slot] = stack.at(-1)!);
      case "fields": {
        const start = instruction.slot === undefined ? stack.pop() : trace.slots[instruction.slot];
        return this.#push(top, this.#followFields(start, instruction.names).origin);
      }
      case "call": {
        const call = {
          args: this.#takeArguments(instruction),
          result: top,
          origins: this.#origins,
          conditions: trace.conditions,
        };
        return this.#push(top, originOfCall(instruction.name, call));
      }
      case "receiver":
        if (top === undefined && instruction.site.isPiped) stack.splice(-2, 1);
        return;
      case "method": {
        const used = stack.splice(-(instruction.written.length + 1 + Number(instruction.isPiped)));
        return this.#push(top, { cause: used.map((each) => this.#shallow(each)) });
      }
      case "template":
        return void this.#enter(current, instruction.node.at, stack.pop()!);
      case "include":
      case "tpl":
        return this.#callTemplate(instruction, current === frame ? undefined : current, top);
      case "return":
        return this.#return(frame, current, top);
      case "shortCircuit":
        if (frame.next !== instruction.target) {
          const { passedOperands } = trace;
          passedOperands.set(
            instruction.target,
            both(passedOperands.get(instruction.target), this.#shallow(stack.pop()!)),
          );
        }
        return;
      case "branch": {
        const tested = stack.pop()!;
        return trace.test(instruction.node, instruction.index, isTrue(tested.value), this.#shallow(tested));
      }
      case "range": {
        const subject = stack.pop()!;
        const runs = frame.next !== instruction.target;
        return trace.test(instruction.node, 0, runs, this.#shallow(subject), runs ? subject : undefined);
      }
      case "next":
        return this.#nextItem(instruction, frame, trace);
      case "endLoop":
        return void trace.returnToLoop();
      case "endBlock":
        return this.#endBlock(instruction, frame, trace);
    }
  }

  /** What a block could have changed depends on its test, whether or not that part ran. */
  #endBlock({ node, scope }: InstructionOf<"endBlock">, frame: Frame, trace: FrameTrace): void {
    const test = trace.endBlock(node);
    const changes = changesIn(node, frame.routine.template.source.text);
    spend(changes.length * STEPS_PER_INSTRUCTION);
    for (const { variable, inside } of changes) {
      const slot = slotIn(scope, variable);
      if (slot === undefined) continue;
      const { value, origin } = this.#followFields(trace.slots[slot], inside?.names ?? []);
      const dict = inside && value && entriesOf(value);
      if (!inside) trace.slots[slot] = { value, origin: causedBy(origin, test) };
      if (!dict) continue;
      const amendments = this.#origins.amend(dict);
      if (inside.key === undefined) amendments.merged = either(amendments.merged, { shape: test });
      else amendments.entries.set(inside.key, causedBy(this.#origins.child(value, origin, inside.key), test));
    }
  }

  /** Stops at the first nil if `toFirstNil`, to name what is missing. */
  #followFields(start: Traced | undefined, names: readonly string[], toFirstNil = false): Traced {
    let { value, origin } = start ?? { value: undefined, origin: undefined };
    for (const name of names) {
      if (toFirstNil && (typeof value !== "object" || value === null)) break;
      // Of the methods without arguments, only this one hands on the entries of a map.
      if (name === "AsMap" && value instanceof GoValue) continue;
      origin = this.#origins.child(value, origin, name);
      value = childValue(value, name);
    }
    return { value, origin };
  }

  #argumentsOf({ written, isPiped }: CallSite, receivers = 0): Traced[] {
    const stack = this.#stack;
    const args = stack.slice(stack.length - written.length);
    return isPiped ? [...args, stack[stack.length - written.length - receivers - 1]!] : args;
  }

  #takeArguments(site: CallSite): Traced[] {
    const args = this.#argumentsOf(site);
    this.#stack.length -= args.length;
    return args;
  }

  #callTemplate(site: InstructionOf<"include" | "tpl">, callee: Frame | undefined, top: Slot): void {
    const [subject, dot] = this.#takeArguments(site) as [Traced, Traced];
    if (!callee) return this.#push(top, subject.origin);
    const isText = site.op === "tpl";
    const trace = this.#enter(callee, site.node.at, dot, isText ? subject.origin : undefined);
    trace.writer.addGap(isText ? subject.origin?.text?.gaps : this.#shallow(subject));
  }

  #enter(frame: Frame, callOffset: number | undefined, dot: Traced, sourceOrigin?: Origin): FrameTrace {
    const caller = callOffset === undefined ? undefined : this.#frames.at(-1)!.siteAt(callOffset);
    const trace = new FrameTrace(frame.routine.template, caller, sourceOrigin);
    trace.slots[ROOT_SLOT] = trace.slots[DOT_SLOT] = dot;
    this.#frames.push(trace);
    return trace;
  }

  #return(frame: Frame, caller: Frame, top: Slot): void {
    const origin = { text: this.#frames.pop()!.writer.trace };
    const { instruction } = caller;
    if (instruction.op === "template") this.#frames.at(-1)!.print(frame.output, origin, instruction.node.at);
    else this.#push(top, origin);
  }

  #nextItem(instruction: InstructionOf<"next">, frame: Frame, trace: FrameTrace): void {
    const subject = trace.returnToLoop();
    if (frame.next === instruction.target) return;
    const { key, item } = frame.loop!;
    const isCount = typeof subject.value === "bigint" || childValue(subject.value, keyOf(key)) === undefined;
    const origin = isCount
      ? { cause: this.#shallow(subject) }
      : this.#origins.child(subject.value, subject.origin, keyOf(key));
    trace.slots[instruction.dot] = { value: item, origin };
    if (instruction.item !== undefined) trace.slots[instruction.item] = { value: item, origin };
    if (instruction.key !== undefined) trace.slots[instruction.key] = { value: key, origin: { cause: origin?.nodes } };
  }

  blame(instruction: Instruction, argument: number | undefined): ValuePath | undefined {
    const trace = this.#frames.at(-1)!;
    const suspects = this.#suspects(instruction, argument).map((each) => this.#shallow(each));
    const named = gather([suspects, trace.sourceCauseAt(offsetOf(instruction) ?? 0)]).values[0];
    if (named) return named.path;
    // Of a condition's values, the one that was looked at last settled it.
    const tested = [...gather(suspects).conditions, ...chainOf(trace.conditions)].flatMap((each) =>
      valuesOf(each).toReversed(),
    );
    const isDemand = instruction.op === "call" && ["fail", "required"].includes(instruction.name);
    return isDemand ? tested[0]?.path : undefined;
  }

  #suspects(instruction: Instruction, argument: number | undefined): Traced[] {
    if (instruction.op === "fields") {
      const start = instruction.slot === undefined ? this.#stack.at(-1) : this.#frames.at(-1)!.slots[instruction.slot];
      return [this.#followFields(start, instruction.names, true)];
    }
    if (instruction.op === "range" || instruction.op === "receiver") return this.#stack.slice(-1);
    if (!("written" in instruction)) return [];
    const args = this.#argumentsOf(instruction, instruction.op === "method" ? 1 : 0);
    if (argument !== undefined) return [args[argument]!];
    if (instruction.name === "required") return args.slice(1);
    return instruction.op === "include" || instruction.name === "fail"
      ? []
      : instruction.op === "tpl"
        ? args.slice(0, 1)
        : args;
  }
}

const keyOf = (key: string | bigint): string | number => (typeof key === "bigint" ? Number(key) : key);
