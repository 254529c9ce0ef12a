import type { ByteString } from "../../core/bytes.ts";
import { arityProblem } from "./arguments.ts";
import type { TemplateFunction } from "./function.ts";
import {
  type CallSite,
  type Change,
  DOT_SLOT,
  type Instruction,
  type Jump,
  type Program,
  ROOT_SLOT,
} from "./instructions.ts";
import type { Body, Choice, Fields, FunctionName, Operand, Pipeline, Range, Template } from "./syntax.ts";

export type Functions = ReadonlyMap<ByteString, TemplateFunction>;

const NO_OPERANDS: readonly Operand[] = [];
const WRITERS = new Set(["set", "unset", "merge", "mustMerge", "mergeOverwrite", "mustMergeOverwrite"]);
const POP: Instruction = { op: "pop" };

/** Flattens a template into instructions, so that running it needs no recursion. */
export const compile = (template: Template, functions: Functions): Program =>
  new Compiler(template.source.text, functions).compile(template.body);

class Compiler {
  readonly #text: ByteString;
  readonly #functions: Functions;
  readonly #program: Instruction[] = [];
  readonly #variables = new Map<ByteString, number | undefined>([["$", ROOT_SLOT]]);
  /** What each declaration hid, to bring back when its scope ends. */
  readonly #hidden: { name: ByteString; slot: number | undefined }[] = [];
  readonly #changes: Change[] = [];
  #slots = DOT_SLOT + 1;
  #dot = DOT_SLOT;
  #loop: { next: number; breaks: Jump[] } | undefined;

  constructor(text: ByteString, functions: Functions) {
    this.#text = text;
    this.#functions = functions;
  }

  compile(body: Body): Program {
    this.#body(body, DOT_SLOT);
    this.#emit({ op: "return" });
    return this.#program;
  }

  #emit<const I extends Instruction>(instruction: I): I {
    this.#program.push(instruction);
    return instruction;
  }

  #land(jump: Jump): void {
    jump.target = this.#program.length;
  }

  #fail(message: ByteString, node: Operand): void {
    this.#emit({ op: "fail", message, node });
  }

  #endScope(declarations: number): void {
    while (this.#hidden.length > declarations) {
      const { name, slot } = this.#hidden.pop()!;
      this.#variables.set(name, slot);
    }
  }

  #body(body: Body, dot: number): void {
    const outerDot = this.#dot;
    const declarations = this.#hidden.length;
    this.#dot = dot;
    for (const node of body) {
      switch (node.type) {
        case "text":
          this.#emit({ op: "text", text: this.#text.slice(node.at, node.end), node });
          break;
        case "action":
          this.#pipeline(node.pipeline);
          this.#emit(node.pipeline.variables.length > 0 ? POP : { op: "print", node: node.pipeline });
          break;
        case "template":
          if (node.pipeline) this.#pipeline(node.pipeline);
          else this.#emit({ op: "push", value: undefined });
          this.#emit({ op: "template", node });
          break;
        case "break":
          this.#loop!.breaks.push(this.#emit({ op: "jump", target: 0 }));
          break;
        case "continue":
          this.#emit({ op: "jump", target: this.#loop!.next });
          break;
        default:
          this.#block(node);
      }
    }
    this.#endScope(declarations);
    this.#dot = outerDot;
  }

  #block(node: Choice | Range): void {
    const declarations = this.#hidden.length;
    const earlierChanges = this.#changes.length;
    const exits = node.type === "range" ? this.#range(node) : this.#choice(node);
    for (const exit of exits) this.#land(exit);
    this.#emit({ op: "endBlock", node, changes: this.#changes.slice(earlierChanges) });
    this.#endScope(declarations);
  }

  #choice(node: Choice): Jump[] {
    const exits: Jump[] = [];
    node.branches.forEach(({ pipeline, body }, index) => {
      this.#pipeline(pipeline);
      const dot = node.type === "with" ? this.#store(this.#slots++) : this.#dot;
      const branch = this.#emit({ op: "branch", node, index, target: 0 });
      this.#body(body, dot);
      if (index < node.branches.length - 1 || node.otherwise.length > 0)
        exits.push(this.#emit({ op: "jump", target: 0 }));
      this.#land(branch);
    });
    this.#body(node.otherwise, this.#dot);
    return exits;
  }

  #range(node: Range): Jump[] {
    this.#pipeline(node.pipeline);
    const slots = node.pipeline.variables.map((name) => this.#variables.get(name));
    const start = this.#emit({ op: "range", node, target: 0 });
    const outer = this.#loop;
    const loop = (this.#loop = { next: this.#program.length, breaks: [] as Jump[] });
    const dot = this.#slots++;
    loop.breaks.push(this.#emit({ op: "next", dot, key: slots.at(-2), item: slots.at(-1), target: 0 }));
    this.#body(node.body, dot);
    this.#emit({ op: "jump", target: loop.next });
    for (const jump of loop.breaks) this.#land(jump);
    this.#emit({ op: "endLoop" });
    const exit = this.#emit({ op: "jump", target: 0 });
    this.#land(start);
    // In Go a `break` in the else branch leaves this range, though a `continue` there belongs to the outer one.
    const exits: Jump[] = [exit];
    this.#loop = outer && { next: outer.next, breaks: exits };
    this.#body(node.otherwise, this.#dot);
    this.#loop = outer;
    return exits;
  }

  #store(slot: number): number {
    this.#emit({ op: "store", slot });
    return slot;
  }

  #pipeline(node: Pipeline): void {
    for (let i = 0; i < node.commands.length; i++) {
      const command = node.commands[i]!;
      this.#command(command[0], command.length > 1 ? command.slice(1) : NO_OPERANDS, i > 0, true);
    }
    for (const name of node.variables) {
      const slot = this.#variables.get(name);
      if (!node.isAssignment) {
        this.#hidden.push({ name, slot });
        this.#variables.set(name, this.#store(this.#slots++));
      } else if (slot === undefined) {
        this.#fail(`undefined variable ${name}: declare it with :=`, node);
      } else {
        this.#changes.push({ slot: this.#store(slot) });
      }
    }
  }

  #command(head: Operand, written: readonly Operand[], isPiped: boolean, endsCommand: boolean): void {
    const hasArguments = isPiped || written.length > 0;
    if (head.type === "function") this.#call(head, written, isPiped, endsCommand);
    else if (head.type === "fields" && hasArguments) this.#method(head, written, isPiped);
    else if (hasArguments)
      this.#fail(`can't give argument to non-function ${this.#text.slice(head.at, head.end)}`, head);
    else if (head.type === "nil") this.#fail("nil is not a command", head);
    else this.#operand(head, endsCommand);
  }

  #operand(node: Operand, endsCommand: boolean): void {
    switch (node.type) {
      case "fields":
        return this.#fields(node, node.names.split("."), endsCommand);
      case "literal":
        if (node.value === undefined) return this.#fail(`${node.integer} overflows int`, node);
        return void this.#emit({ op: "push", value: node.value });
      case "nil":
        return void this.#emit({ op: "push", value: undefined });
      case "dot":
        return void this.#emit({ op: "load", slot: this.#dot, endsCommand });
      case "variable": {
        const slot = this.#variables.get(node.name);
        if (slot === undefined) return this.#fail(`undefined variable ${node.name}`, node);
        return void this.#emit({ op: "load", slot, endsCommand });
      }
      case "function":
        return this.#call(node, NO_OPERANDS, false, endsCommand);
      case "pipeline":
        return this.#pipeline(node);
    }
  }

  #slotOf(node: Operand | undefined): number | undefined {
    if (!node || node.type === "dot") return this.#dot;
    return node.type === "variable" ? this.#variables.get(node.name) : undefined;
  }

  #noteChange(name: ByteString, target: Operand, second: Operand | undefined): void {
    const slot = this.#slotOf(target.type === "fields" ? target.base : target);
    const names = target.type === "fields" ? target.names.split(".") : [];
    const key = name.endsWith("set") && second?.type === "literal" ? (second.value as ByteString) : undefined;
    if (slot !== undefined) this.#changes.push({ slot, inside: { names, key } });
  }

  #fields(node: Fields, names: readonly ByteString[], endsCommand: boolean): void {
    const { base } = node;
    const slot = this.#slotOf(base);
    if (slot === undefined) this.#operand(base!, false);
    this.#emit({ op: "fields", slot, names, endsCommand, node });
  }

  #arguments(written: readonly Operand[]): void {
    for (const node of written) {
      // What a literal stands for depends on the parameter that it meets.
      if (node.type === "literal") this.#emit({ op: "push", value: node.value });
      else this.#operand(node, false);
    }
  }

  #method(node: Fields, written: readonly Operand[], isPiped: boolean): void {
    const names = node.names.split(".");
    const site: CallSite = { name: names.pop()!, node, written, isPiped, endsCommand: true };
    this.#fields(node, names, false);
    const receiver = this.#emit({ op: "receiver", site, target: 0 });
    this.#arguments(written);
    this.#emit({ op: "method", ...site });
    this.#land(receiver);
  }

  #call(node: FunctionName, written: readonly Operand[], isPiped: boolean, endsCommand: boolean): void {
    const { name } = node;
    const callee = this.#functions.get(name)!;
    const problem = arityProblem(name, callee, written.length + Number(isPiped));
    if (problem) return this.#fail(problem, node);
    if (name === "and" || name === "or") return this.#shortCircuit(name === "or", written, isPiped);
    if (WRITERS.has(name) && written[0]) this.#noteChange(name, written[0], written[1]);
    this.#arguments(written);
    this.#emit({
      op: name === "include" || name === "tpl" ? name : "call",
      callee,
      name,
      node,
      written,
      isPiped,
      endsCommand,
    });
  }

  #shortCircuit(stopsOn: boolean, written: readonly Operand[], isPiped: boolean): void {
    const piped = isPiped ? this.#store(this.#slots++) : undefined;
    if (isPiped) this.#emit(POP);
    const exits: Jump[] = [];
    written.forEach((node, i) => {
      this.#operand(node, true);
      if (isPiped || i < written.length - 1) exits.push(this.#emit({ op: "shortCircuit", stopsOn, target: 0 }));
    });
    if (piped !== undefined) this.#emit({ op: "load", slot: piped, endsCommand: true });
    for (const exit of exits) this.#land(exit);
  }
}
