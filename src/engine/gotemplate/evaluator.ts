import { checkListSize, checkStringSize, exceeded, LimitError, limitNodes, LIMITS, spend } from "../../core/budget.ts";
import { type ByteString, toBytes } from "../../core/bytes.ts";
import type { DiagnosticCode, ValuePath } from "../../core/diagnostic.ts";
import { RandomStream } from "../../core/random.ts";
import type { ClusterQuery } from "../dialect.ts";
import { ArgumentError, arityProblem, takeArguments } from "./arguments.ts";
import { type Fault, placesOf } from "./fault.ts";
import { fieldOf, methodOf } from "./fields.ts";
import { formatValue } from "./fmt/format.ts";
import { Frame, type LocalDefinitions, placeOf } from "./frame.ts";
import type { CallContext, TemplateFunction } from "./function.ts";
import type { Instruction, InstructionOf, Slot } from "./instructions.ts";
import { Loop } from "./loop.ts";
import { CallMemory } from "./memo.ts";
import { isTrue } from "./reflect.ts";
import type { Routine, Runtime, Unit } from "./runtime.ts";
import { TemplateSyntaxError } from "./syntax.ts";
import { CallError, isList, Slice, Struct, type Value } from "./values.ts";

/** Follows a run from the outside. While one does, no call is answered from a memo. */
export interface Observer {
  start(frame: Frame): void;
  /** `instruction` has run in `frame`, and the run goes on in `current` with `top` uppermost on the stack. */
  after(instruction: Instruction, frame: Frame, current: Frame, top: Slot): void;
  /** The value behind the failure of `instruction`, and of its argument with that index if one was refused. */
  blame(instruction: Instruction, argument: number | undefined): ValuePath | undefined;
}

export interface Outcome {
  /** Undefined where a fault ended the run. Demands do not end it. */
  output: ByteString | undefined;
  faults: readonly Fault[];
  queries: readonly ClusterQuery[];
}

/** Helm's own limit on nested includes of one name. */
const MOST_NESTED_INCLUDES = 1001;
const MOST_DEMANDS = 50;
const METER_INTERVAL = 16;
const STEPS_PER_CALL = 4;
const STEPS_PER_LIST = 16;
const STEPS_PER_QUERY = 40;
const STEPS_PER_FRAME = 40;
const NO_VALUE = "<no value>";

/** Helm strips these from each file and from what `tpl` gives. */
const withoutNoValue = (text: ByteString): ByteString => text.replaceAll(NO_VALUE, "");

export const evaluate = (runtime: Runtime, routine: Routine, dot: Value, observer?: Observer): Outcome =>
  new Evaluator(runtime, new Frame(routine, dot, undefined, undefined), observer).run();

/** One run of one file. Template calls are frames on a stack of its own, so JavaScript's cannot overflow. */
class Evaluator implements CallContext {
  private readonly runtime: Runtime;
  private readonly observer: Observer | undefined;
  private readonly stack: Slot[] = [];
  private readonly faults: Fault[] = [];
  private readonly memory: CallMemory;
  private readonly nestedIncludes = new Map<ByteString, number>();
  private draws: Map<ByteString, number> | undefined = undefined;
  private frame: Frame;

  constructor(runtime: Runtime, frame: Frame, observer: Observer | undefined) {
    this.runtime = runtime;
    this.frame = frame;
    this.observer = observer;
    this.memory = new CallMemory(runtime.ledger, runtime.memos, MOST_NESTED_INCLUDES);
  }

  run(): Outcome {
    let output: ByteString | undefined;
    try {
      output = withoutNoValue(this.execute());
    } catch (error) {
      if (error instanceof LimitError) this.addFault("limit", error);
      else if (error instanceof TemplateSyntaxError) this.addFault("template-syntax", error);
      else if (error instanceof CallError) this.addFault("template", error);
      else throw error;
    } finally {
      limitNodes(Infinity);
    }
    return { output, faults: this.faults, queries: this.memory.queries };
  }

  random(): RandomStream {
    const place = placeOf(this.frame);
    const repeats = (this.draws ??= new Map()).get(place) ?? 0;
    this.draws.set(place, repeats + 1);
    this.memory.draws++;
    spend(400);
    return new RandomStream(toBytes(this.input("seed") as ByteString), place + repeats);
  }

  now(): Date {
    return new Date(this.input("now") as number);
  }

  input(name: string): unknown {
    return this.runtime.input(name);
  }

  report(query: ClusterQuery): void {
    spend(STEPS_PER_QUERY);
    this.memory.queries.push(query);
  }

  demand(message: ByteString): void {
    this.memory.demands++;
    if (this.faults.length < MOST_DEMANDS) this.addFault("demand", new Error(message));
  }

  private execute(): ByteString {
    const stack = this.stack;
    const observer = this.observer;
    observer?.start(this.frame);
    for (let count = 1; ; count++) {
      const frame = this.frame;
      const instruction = frame.program[frame.next++]!;
      if (count % METER_INTERVAL === 0) spend(METER_INTERVAL);
      switch (instruction.op) {
        case "fields":
          this.fields(instruction, instruction.slot === undefined ? stack.pop() : frame.slots[instruction.slot]);
          break;
        case "push":
          stack.push(instruction.value);
          break;
        case "call":
          this.push(
            this.apply(instruction.callee, takeArguments(stack, instruction.callee, instruction, 0)),
            instruction.endsCommand,
          );
          break;
        case "text":
          this.write(instruction.text);
          break;
        case "load":
          this.push(frame.slots[instruction.slot], instruction.endsCommand);
          break;
        case "branch":
          if (!isTrue(stack.pop())) frame.next = instruction.target;
          break;
        case "endBlock":
          break;
        case "print": {
          const value = stack.pop();
          this.write(typeof value === "string" ? value : this.printed(value));
          break;
        }
        case "store":
          frame.slots[instruction.slot] = stack[stack.length - 1];
          break;
        case "pop":
          stack.pop();
          break;
        case "shortCircuit":
          if (isTrue(stack[stack.length - 1]) === instruction.stopsOn) frame.next = instruction.target;
          else stack.pop();
          break;
        case "jump":
          frame.next = instruction.target;
          break;
        case "return":
          if (!frame.caller) return frame.output;
          this.return(frame, frame.caller);
          break;
        default:
          this.rarer(instruction, frame);
      }
      observer?.after(instruction, frame, this.frame, stack[stack.length - 1]);
    }
  }

  private rarer(instruction: Instruction, frame: Frame): void {
    switch (instruction.op) {
      case "include":
        return this.include(instruction);
      case "template":
        return this.enter(this.definition(instruction.node.name), this.stack.pop(), frame.definitions);
      case "tpl":
        return this.tpl(instruction);
      case "deferred":
        instruction.compile();
        frame.next--;
        return;
      case "range": {
        const loop = new Loop(this.stack.pop(), instruction.node.pipeline.variables.length, frame.loop);
        if (loop.length > 0) frame.loop = loop;
        else frame.next = instruction.target;
        return;
      }
      case "next":
        return this.nextItem(instruction, frame, frame.loop!);
      case "endLoop":
        frame.loop = frame.loop!.outer;
        return;
      case "receiver":
        return this.checkReceiver(instruction, frame);
      case "method": {
        const receiver = this.stack[this.stack.length - instruction.written.length - 1];
        const method = methodOf(receiver!, instruction.name)!;
        return this.push(this.apply(method, takeArguments(this.stack, method, instruction, 1)), true);
      }
      case "fail":
        throw new CallError(instruction.message);
    }
  }

  private push(value: Slot, endsCommand: boolean): void {
    this.stack.push(endsCommand && value === null ? undefined : value);
  }

  private write(text: ByteString): void {
    checkStringSize(this.frame.output.length + text.length);
    spend(1 + (text.length >> 4));
    this.frame.output += text;
  }

  /** Unlike `print`, an action follows a pointer, and finds a `String` method that needs one. */
  private printed(value: Slot): ByteString {
    limitNodes();
    if (!(value instanceof Struct)) return value === undefined ? NO_VALUE : formatValue(value);
    const method = value.method("String");
    return method ? (this.apply(method, [null]) as ByteString) : formatValue(value).replace(/^&/, "");
  }

  private fields({ names, endsCommand }: InstructionOf<"fields">, start: Slot): void {
    let value = start;
    spend(names.length);
    for (let i = 0; i < names.length && value !== undefined; i++) {
      const name = names[i]!;
      const method = methodOf(value, name);
      value = method ? this.callWithoutArguments(name, method) : fieldOf(value, name);
    }
    this.push(value, endsCommand);
  }

  private callWithoutArguments(name: ByteString, method: TemplateFunction): Value {
    const problem = arityProblem(name, method, 0);
    if (problem) throw new CallError(problem);
    return this.apply(method, method.rest ? [[], null] : [null]);
  }

  private checkReceiver({ site, target }: InstructionOf<"receiver">, frame: Frame): void {
    const receiver = this.stack[this.stack.length - 1];
    if (receiver === undefined) {
      if (site.isPiped) this.stack.splice(-2, 1);
      frame.next = target;
      return;
    }
    const method = methodOf(receiver, site.name);
    if (!method) fieldOf(receiver, site.name);
    const problem = method
      ? arityProblem(site.name, method, site.written.length + Number(site.isPiped))
      : `${site.name} is not a method but has arguments`;
    if (problem) throw new CallError(problem);
  }

  private nextItem(instruction: InstructionOf<"next">, frame: Frame, loop: Loop): void {
    if (++loop.index === loop.length) {
      frame.next = instruction.target;
      return;
    }
    const { item } = loop;
    frame.slots[instruction.dot] = item;
    if (instruction.key !== undefined) frame.slots[instruction.key] = loop.key;
    if (instruction.item !== undefined) frame.slots[instruction.item] = item;
  }

  /** The last of `args` only holds a place. */
  private apply(callee: TemplateFunction, args: unknown[]): Value {
    spend(STEPS_PER_CALL);
    limitNodes();
    args[args.length - 1] = this;
    const result = Reflect.apply(callee.run, undefined, args) as Value;
    if (typeof result === "string") {
      checkStringSize(result.length);
      spend(result.length >> 4);
    } else if (isList(result) || result instanceof Slice) {
      const { length } = isList(result) ? result : result.items;
      checkListSize(length);
      spend(STEPS_PER_LIST + (length >> 1));
    }
    return result;
  }

  private definition(name: ByteString): Routine {
    const routine = this.frame.definitions?.get(name) ?? this.runtime.definition(name);
    if (!routine) throw new CallError(`no template "${name}" is defined`);
    return routine;
  }

  private include(site: InstructionOf<"include">): void {
    const args = takeArguments(this.stack, site.callee, site, 0);
    const name = args[0] as ByteString;
    const nested = this.nestedIncludes.get(name) ?? 0;
    if (nested === MOST_NESTED_INCLUDES) throw exceeded(`the nesting of includes of "${name}"`, nested, "levels");
    const caller = this.frame;
    this.enter(this.definition(name), (args[1] as Value) ?? undefined, caller.definitions);
    if (this.frame !== caller) this.nestedIncludes.set(name, nested + 1);
  }

  private tpl(site: InstructionOf<"tpl">): void {
    const args = takeArguments(this.stack, site.callee, site, 0);
    const text = args[0] as ByteString;
    if (!text.includes("{{")) return this.deliver(text);
    const unit = this.runtime.parseInline(text);
    this.enter(unit.top, (args[1] as Value) ?? undefined, this.definitionsWith(unit));
  }

  private definitionsWith({ definitions }: Unit): LocalDefinitions | undefined {
    const outer = this.frame.definitions;
    if (definitions.length === 0) return outer;
    const local = new Map(outer);
    spend((local.size + definitions.length) * STEPS_PER_CALL);
    for (const routine of definitions) {
      const { name, isBlank } = routine.template;
      if (!isBlank || !(local.has(name) || this.runtime.definition(name))) local.set(name, routine);
    }
    return local;
  }

  private enter(routine: Routine, dot: Slot, definitions: LocalDefinitions | undefined): void {
    const caller = this.frame;
    if (caller.depth === LIMITS.callDepth) throw exceeded("the nesting of template calls", LIMITS.callDepth, "levels");
    spend(STEPS_PER_FRAME);
    const recalled = this.observer || definitions ? undefined : this.memory.recall(routine, dot, caller);
    if (typeof recalled === "string") return this.deliver(recalled);
    this.frame = new Frame(routine, dot, caller, definitions);
    this.frame.memoStart = recalled;
  }

  private return(frame: Frame, caller: Frame): void {
    this.memory.keep(frame);
    if (caller.instruction.op === "include") {
      const { name } = frame.routine.template;
      this.nestedIncludes.set(name, this.nestedIncludes.get(name)! - 1);
    }
    caller.height = Math.max(caller.height, frame.height + 1);
    this.frame = caller;
    this.deliver(frame.output);
  }

  /** Hands the output of a call to the instruction that made it. */
  private deliver(output: ByteString): void {
    const { op } = this.frame.instruction;
    if (op === "template") this.write(output);
    else this.stack.push(op === "tpl" ? withoutNoValue(output) : output);
  }

  private addFault(code: DiagnosticCode, error: Error): void {
    const { instruction } = this.frame;
    const places = placesOf(this.frame);
    const refused = error instanceof ArgumentError ? error : undefined;
    if (refused) places[0]!.offset = refused.offsetIn(places[0]!.template.source.text);
    const message =
      error instanceof TemplateSyntaxError
        ? `the text given to tpl does not parse: ${error.message}`
        : code === "template" && !refused && (instruction.op === "call" || instruction.op === "method")
          ? `error calling ${instruction.name}: ${error.message}`
          : error.message;
    this.faults.push({ code, message, places, valuePath: this.observer?.blame(instruction, refused?.index) });
  }
}
