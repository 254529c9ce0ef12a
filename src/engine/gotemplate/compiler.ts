import type { ByteString } from "../../core/bytes.ts";
import { arityProblem } from "./arguments.ts";
import type { TemplateFunction } from "./function.ts";
import type { CallSite, Instruction, Jump, Program } from "./instructions.ts";
import { DOT, DOT_SLOT, type Scope, slotIn, TOP_SCOPE } from "./scope.ts";
import type { Body, Choice, Fields, FunctionName, Operand, Pipeline, Range, Template } from "./syntax.ts";

export type Functions = ReadonlyMap<ByteString, TemplateFunction>;

const NO_OPERANDS: readonly Operand[] = [];
const POP: Instruction = { op: "pop" };
const RETURN: Instruction = { op: "return" };

/** Where `continue` and `break` go. */
interface LoopJumps {
  next: Instruction;
  exit: Instruction;
}

/**
 * Flattens a template into instructions, so that running it needs no recursion. The body of a block is compiled when
 * it first runs, to the end of the program.
 */
export const compile = (template: Template, functions: Functions): Program =>
  new Compiler(template.source.text, functions).compile(template.body);

class Compiler {
  private readonly text: ByteString;
  private readonly functions: Functions;
  private readonly program: Instruction[] = [];
  private slots = DOT_SLOT + 1;
  private scope = TOP_SCOPE;
  private loop: LoopJumps | undefined;

  constructor(text: ByteString, functions: Functions) {
    this.text = text;
    this.functions = functions;
  }

  compile(body: Body): Program {
    this.statements(body);
    this.emit(RETURN);
    return this.program;
  }

  private emit<const I extends Instruction>(instruction: I): I {
    this.program.push(instruction);
    return instruction;
  }

  private land(jump: Jump): void {
    jump.target = this.program.length;
  }

  private fail(message: ByteString, node: Operand): void {
    this.emit({ op: "fail", message, node });
  }

  private statements(body: Body): void {
    for (let i = 0; i < body.length; i++) {
      const node = body[i]!;
      switch (node.type) {
        case "text":
          this.emit({ op: "text", text: this.text.slice(node.at, node.end), node });
          break;
        case "action":
          this.pipeline(node.pipeline);
          this.emit(node.pipeline.variables.length > 0 ? POP : { op: "print", node: node.pipeline });
          break;
        case "template":
          if (node.pipeline) this.pipeline(node.pipeline);
          else this.emit({ op: "push", value: undefined });
          this.emit({ op: "template", node });
          break;
        case "break":
          this.emit(this.loop!.exit);
          break;
        case "continue":
          this.emit(this.loop!.next);
          break;
        default:
          this.block(node);
      }
    }
  }

  /** Emits one instruction that stands for `body`, which ends with the jump `onward`. */
  private body(body: Body, scope: Scope, loop: LoopJumps | undefined, onward: Instruction): void {
    const index = this.program.length;
    const compile = () => {
      const target = this.program.length;
      this.scope = scope;
      this.loop = loop;
      this.statements(body);
      this.emit(onward);
      this.program[index] = { op: "jump", target };
    };
    this.emit(body.length > 0 ? { op: "deferred", compile } : onward);
  }

  private block(node: Choice | Range): void {
    const scope = this.scope;
    const end = { op: "jump" as const, target: 0 };
    if (node.type === "range") this.range(node, end);
    else this.choice(node, end);
    this.land(end);
    this.emit({ op: "endBlock", node, scope });
    this.scope = scope;
  }

  private choice(node: Choice, end: Instruction): void {
    for (let index = 0; index < node.branches.length; index++) {
      const { pipeline, body } = node.branches[index]!;
      this.pipeline(pipeline);
      const scope = node.type === "with" ? this.declared(DOT) : this.scope;
      const branch = this.emit({ op: "branch", node, index, target: 0 });
      this.body(body, scope, this.loop, end);
      this.land(branch);
    }
    if (node.otherwise.length > 0) this.body(node.otherwise, this.scope, this.loop, end);
  }

  private range(node: Range, end: Instruction): void {
    this.pipeline(node.pipeline);
    const slots = node.pipeline.variables.map((name) => slotIn(this.scope, name));
    const start = this.emit({ op: "range", node, target: 0 });
    const loop = {
      next: { op: "jump" as const, target: this.program.length },
      exit: { op: "jump" as const, target: 0 },
    };
    const dot = this.slots++;
    const next = this.emit({ op: "next", node, dot, key: slots.at(-2), item: slots.at(-1), target: 0 });
    this.body(node.body, { name: DOT, slot: dot, outer: this.scope }, loop, loop.next);
    this.land(next);
    this.land(loop.exit);
    this.emit({ op: "endLoop" });
    this.emit(end);
    this.land(start);
    // In Go a `break` in the else branch leaves this range, though a `continue` there belongs to the outer one.
    this.body(node.otherwise, this.scope, this.loop && { next: this.loop.next, exit: end }, end);
  }

  private store(slot: number): number {
    this.emit({ op: "store", slot });
    return slot;
  }

  /** The scope with a new variable that holds the top of the stack. */
  private declared(name: ByteString): Scope {
    return { name, slot: this.store(this.slots++), outer: this.scope };
  }

  private pipeline(node: Pipeline): void {
    const { commands, variables } = node;
    for (let i = 0; i < commands.length; i++) {
      const command = commands[i]!;
      this.command(command[0], command.length > 1 ? command.slice(1) : NO_OPERANDS, i > 0, true);
    }
    for (let i = 0; i < variables.length; i++) {
      const name = variables[i]!;
      const slot = node.isAssignment ? slotIn(this.scope, name) : undefined;
      if (!node.isAssignment) this.scope = this.declared(name);
      else if (slot === undefined) this.fail(`undefined variable ${name}: declare it with :=`, node);
      else this.store(slot);
    }
  }

  private command(head: Operand, written: readonly Operand[], isPiped: boolean, endsCommand: boolean): void {
    const hasArguments = isPiped || written.length > 0;
    if (head.type === "function") this.call(head, written, isPiped, endsCommand);
    else if (head.type === "fields" && hasArguments) this.method(head, written, isPiped);
    else if (hasArguments) this.fail(`can't give argument to non-function ${this.text.slice(head.at, head.end)}`, head);
    else if (head.type === "nil") this.fail("nil is not a command", head);
    else this.operand(head, endsCommand);
  }

  private operand(node: Operand, endsCommand: boolean): void {
    switch (node.type) {
      case "fields":
        return this.fields(node, node.names.split("."), endsCommand);
      case "literal":
        if (node.value === undefined) return this.fail(`${node.integer} overflows int`, node);
        return void this.emit({ op: "push", value: node.value });
      case "nil":
        return void this.emit({ op: "push", value: undefined });
      case "dot":
        return void this.emit({ op: "load", slot: slotIn(this.scope, DOT)!, endsCommand });
      case "variable": {
        const slot = slotIn(this.scope, node.name);
        if (slot === undefined) return this.fail(`undefined variable ${node.name}`, node);
        return void this.emit({ op: "load", slot, endsCommand });
      }
      case "function":
        return this.call(node, NO_OPERANDS, false, endsCommand);
      case "pipeline":
        return this.pipeline(node);
    }
  }

  private fields(node: Fields, names: readonly ByteString[], endsCommand: boolean): void {
    const { base } = node;
    const slot = !base || base.type === "variable" ? slotIn(this.scope, base?.name ?? DOT) : undefined;
    if (slot === undefined) this.operand(base!, false);
    this.emit({ op: "fields", slot, names, endsCommand, node });
  }

  private arguments(written: readonly Operand[]): void {
    for (let i = 0; i < written.length; i++) {
      const node = written[i]!;
      // What a literal stands for depends on the parameter that it meets.
      if (node.type === "literal") this.emit({ op: "push", value: node.value });
      else this.operand(node, false);
    }
  }

  private method(node: Fields, written: readonly Operand[], isPiped: boolean): void {
    const names = node.names.split(".");
    const site: CallSite = { name: names.pop()!, node, written, isPiped, endsCommand: true };
    this.fields(node, names, false);
    const receiver = this.emit({ op: "receiver", site, target: 0 });
    this.arguments(written);
    this.emit({ op: "method", ...site });
    this.land(receiver);
  }

  private call(node: FunctionName, written: readonly Operand[], isPiped: boolean, endsCommand: boolean): void {
    const { name } = node;
    const callee = this.functions.get(name)!;
    const problem = arityProblem(name, callee, written.length + Number(isPiped));
    if (problem) return this.fail(problem, node);
    if (name === "and" || name === "or") return this.shortCircuit(name === "or", written, isPiped);
    this.arguments(written);
    this.emit({
      op: name === "include" || name === "tpl" ? name : "call",
      callee,
      name,
      node,
      written,
      isPiped,
      endsCommand,
    });
  }

  private shortCircuit(stopsOn: boolean, written: readonly Operand[], isPiped: boolean): void {
    const piped = isPiped ? this.store(this.slots++) : undefined;
    if (isPiped) this.emit(POP);
    const exits: Jump[] = [];
    written.forEach((node, i) => {
      this.operand(node, true);
      if (isPiped || i < written.length - 1) exits.push(this.emit({ op: "shortCircuit", stopsOn, target: 0 }));
    });
    if (piped !== undefined) this.emit({ op: "load", slot: piped, endsCommand: true });
    for (const exit of exits) this.land(exit);
  }
}
