import { pathStep } from "../access.ts";
import type { Source } from "../host.ts";
import { BuiltinFunction } from "../objects.ts";
import type { Observer } from "../run/observer.ts";
import type { Run } from "../run/run.ts";
import type { Scope } from "../run/scope.ts";
import type { Condition, Expression } from "../syntax/tree.ts";
import { locate } from "../template.ts";
import { Dict, sequenceOf, Undefined, type Value } from "../values.ts";
import { Ancestry, isContainer } from "./ancestry.ts";
import { carryLines, entryLines, joinLines, type Piece } from "./lines.ts";
import { causesOf, type Decision, type Decisions, type Origin, withCauses } from "./origin.ts";

/** These hand back a part of their input, so that a number or boolean equal to one is no coincidence. */
const PICKS = /(?:^|\.)(?:first|last|min|max|random|default|d|ternary|mandatory|extract|get|pop|setdefault)$/;
const CHANGES = /^(?:extend|insert|pop|remove|clear|reverse|sort|update|setdefault|popitem)$/;
const SERIALIZES = /to_(?:nice_)?(?:yaml|json)$/;

/** An expression or statement under way. */
interface Frame {
  readonly isExpression: boolean;
  readonly operands: Origin[];
  readonly choices: Decision[];
  /** What its last condition tested, or what it loops over. */
  tested?: Origin;
  /** What a macro, a block or a lookup printed for it. */
  printed?: Origin;
}

/** Works out the origin of every value, beside the evaluator. */
export class Tracer implements Observer {
  readonly ancestry = new Ancestry();
  /** Those of the statements in files, in order. */
  readonly decisions: Decision[] = [];
  /** The last result. After a render, that of the file. */
  last: Origin = { value: null };
  readonly #run: () => Run;
  readonly #bindings = new WeakMap<Scope, Map<string, Origin>>();
  readonly #pieces = new WeakMap<readonly Value[], Piece[]>();
  #frame: Frame = { isExpression: false, operands: [], choices: [] };
  #enclosing: Decisions | undefined;
  #log = this.decisions;

  constructor(run: () => Run) {
    this.#run = run;
  }

  #inFrame<T>(isExpression: boolean, job: (frame: Frame) => T): T {
    const [frame, enclosing] = [this.#frame, this.#enclosing];
    try {
      return job((this.#frame = { isExpression, operands: [], choices: [] }));
    } finally {
      [this.#frame, this.#enclosing] = [frame, enclosing];
    }
  }

  #result(origin: Origin): Value {
    this.#frame.operands.push((this.last = origin));
    return origin.value;
  }

  expression(node: Expression, scope: Scope, run: () => Value): Value {
    return this.#result(
      this.#inFrame(true, (frame) => {
        const value = run();
        const origin = this.#originOf(node, value, scope, frame);
        return origin.value === value ? origin : { ...origin, value };
      }),
    );
  }

  derived(run: () => Value): Value {
    return this.#result(this.#inFrame(true, ({ operands }) => this.#made("", run(), operands)));
  }

  statement(run: () => void): void {
    this.#inFrame(false, run);
  }

  variable({ path }: Source, run: () => Value): Value {
    const [last, log] = [this.last, this.#log];
    try {
      const decisions = (this.#log = []);
      const origin = this.#inFrame(false, (frame) => ({ value: run(), printed: frame.printed }));
      const via = withCauses(
        { ...origin.printed, value: origin.value },
        { paths: new Set(), choices: new Set(decisions) },
      );
      if (path) this.ancestry.noteTemplated(path, via);
      return origin.value;
    } finally {
      [this.last, this.#log] = [last, log];
    }
  }

  decided({ text, at }: Condition, holds: boolean): void {
    const decision = { text, holds, location: locate(this.#run().source, at), paths: causesOf([this.last]).paths };
    this.#frame.tested = this.last;
    if (this.#frame.isExpression) return void this.#frame.choices.push(decision);
    this.#enclosing = { decision, outer: this.#enclosing };
    this.#log.push(decision);
  }

  turn(item: Value, index: number, run: () => void): void {
    const source = this.#frame.tested!;
    const part = this.ancestry.partOf(source, source.value instanceof Dict ? pathStep(item) : index, item);
    this.last = { ...part, value: item };
    this.#inFrame(false, run);
  }

  bound(scope: Scope, name: string, value: Value, isArgument = false): void {
    const { operands } = this.#frame;
    // Taking each argument off keeps equal ones apart.
    const index = isArgument ? operands.findIndex((operand) => operand.value === value) : -1;
    const from = isArgument ? operands : [this.last];
    const origin =
      index === -1
        ? (this.ancestry.find(value, from) ?? this.ancestry.derive(value, from))
        : operands.splice(index, 1)[0]!;
    if (!this.#bindings.has(scope)) this.#bindings.set(scope, new Map());
    this.#bindings.get(scope)!.set(name, origin);
  }

  copied(scope: Scope, copy: Scope): void {
    this.#bindings.set(copy, new Map(this.#bindings.get(scope)));
  }

  stored(container: object, name: string): void {
    this.ancestry.store(container, name, this.last, { value: container as Value });
  }

  wrote(output: readonly Value[], isText: boolean): void {
    if (!this.#pieces.has(output)) this.#pieces.set(output, []);
    const site = { position: this.#run().position, decisions: this.#enclosing };
    this.#pieces.get(output)!.push({ site, origin: isText ? undefined : this.last });
  }

  joined(output: readonly Value[], value: Value, texts: readonly string[]): void {
    const pieces = this.#pieces.get(output) ?? [];
    const lone = pieces.length === 1 ? pieces[0] : undefined;
    const origin =
      typeof value === "string"
        ? { value, lines: joinLines(pieces, lone ? [value] : texts) }
        : { ...lone?.origin, value };
    this.#result((this.#frame.printed = origin));
  }

  #originOf(node: Expression, value: Value, scope: Scope, { operands, choices, printed }: Frame): Origin {
    const { ancestry } = this;
    switch (node.type) {
      case "name": {
        const owner = scope.ownerOf(node.name);
        if (owner && owner !== scope.variables)
          return ancestry.current(this.#bindings.get(owner)?.get(node.name) ?? { value });
        return value instanceof BuiltinFunction ? { value } : ancestry.ofVariable([node.name], value);
      }
      case "attribute":
      case "item": {
        const [object, key] = operands as [Origin, Origin?];
        if (value instanceof BuiltinFunction) return { value, via: object };
        const step =
          node.type === "attribute" ? node.name : key!.value instanceof Undefined ? "" : pathStep(key!.value);
        const index = typeof step === "number" && step < 0 ? step + (sequenceOf(object.value)?.length ?? 0) : step;
        return withCauses(ancestry.partOf(object, index, value), key && causesOf([key]));
      }
      case "list":
      case "tuple":
        return { value, parts: new Map(operands.entries()) };
      case "dict":
        return {
          value,
          parts: new Map(
            node.entries.map((_, index) => [pathStep(operands[index * 2]!.value), operands[index * 2 + 1]!]),
          ),
        };
      case "and":
      case "or":
        return withCauses(operands.at(-1)!, causesOf(operands.slice(0, -1)));
      case "choice":
        return withCauses(operands[1] ?? { value }, { paths: new Set(), choices: new Set(choices) });
      case "call":
        return printed ?? this.#called(node.callee.type === "attribute" ? node.callee.name : "", value, operands);
      case "filter":
        return this.#made(node.name, value, operands);
      default:
        return ancestry.derive(value, operands);
    }
  }

  #called(method: string, value: Value, [callee, ...args]: Origin[]): Origin {
    const receiver = callee?.value instanceof BuiltinFunction ? callee.via : undefined;
    if (!receiver) return this.#made("", value, callee ? [callee, ...args] : []);
    const [first] = args;
    if (method === "get" && first && receiver.value instanceof Dict) {
      const part = this.ancestry.partOf(receiver, pathStep(first.value), value);
      return receiver.value.has(first.value) ? part : withCauses(args[1] ?? { value }, causesOf([part]));
    }
    const origin = value === null ? { value } : this.#made(method, value, [receiver, ...args]);
    if (method === "append" && first && Array.isArray(receiver.value))
      this.ancestry.store(receiver.value, receiver.value.length - 1, first, receiver);
    else if (CHANGES.test(method) && isContainer(receiver.value)) this.ancestry.rebuild(receiver, args);
    return origin;
  }

  #made(name: string, value: Value, operands: readonly Origin[]): Origin {
    const [input, ...args] = operands;
    if (!input) return { value };
    const others = (used: Origin) =>
      causesOf(operands.filter((operand) => operand !== used && !isContainer(operand.value)));
    const canBePart = typeof value === "string" || isContainer(value) || PICKS.test(name);
    const found = canBePart ? this.ancestry.find(value, operands) : undefined;
    if (found) return withCauses(found, others(found));
    if (typeof value !== "string")
      return withCauses(this.ancestry.derive(value, operands, /(?:^|\.)map$/.test(name)), others(input));
    if (input.lines)
      return withCauses({ value, lines: carryLines(value, input), causes: input.causes }, causesOf(args));
    if (SERIALIZES.test(name) && value.includes("\n")) return { value, lines: entryLines(value, input, this.ancestry) };
    return this.ancestry.derive(value, operands);
  }
}
