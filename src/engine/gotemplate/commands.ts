import { exceeded, LIMITS } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import { characterConstant, type Constant, numberConstant, unquote } from "./literals.ts";
import type { Scanner, Token } from "./scanner.ts";
import type { Command, Fields, Literal, Operand, Pipeline } from "./syntax.ts";
import type { Value } from "./values.ts";

export type FunctionNames = Pick<ReadonlySet<ByteString>, "has" | "keys">;

const DECLARATION = /[ \t\r\n]*(?::=|=|,)/y;
const KEYWORD = /^(?:block|break|continue|define|else|end|if|range|template|with)$/;
const NOTHING: readonly never[] = [];

/** The variables in scope. */
export class Variables {
  private readonly names = new Set<ByteString>();
  private readonly order: ByteString[] = [];

  get count(): number {
    return this.order.length;
  }

  has(name: ByteString): boolean {
    return name === "$" || this.names.has(name);
  }

  declare(name: ByteString): void {
    if (!this.names.has(name)) this.order.push(name);
    this.names.add(name);
  }

  /** Takes all but the first `count` out of scope. */
  keep(count: number): void {
    while (this.order.length > count) this.names.delete(this.order.pop()!);
  }
}

/** Parses the pipeline that its scanner is on. */
export class CommandParser {
  /** Undefined where variables need no checking. */
  variables: Variables | undefined = new Variables();
  private readonly scanner: Scanner;
  private readonly functions: FunctionNames;
  private depth = 0;

  constructor(scanner: Scanner, functions: FunctionNames) {
    this.scanner = scanner;
    this.functions = functions;
  }

  commandsAt(offset: number): Command[] {
    this.scanner.end = offset;
    this.scanner.next();
    return this.commands("command", "close");
  }

  expect(token: Token, context: string): void {
    if (this.scanner.token !== token) this.unexpected(context);
  }

  private unexpected(context: string): never {
    return this.scanner.fail(`unexpected "${this.scanner.spelling}" in ${context}`);
  }

  templateName(keyword: string): ByteString {
    this.expect("string", `${keyword} clause`);
    const name = this.string();
    this.scanner.next();
    return name;
  }

  /** Leaves the scanner on `closer`. */
  pipeline(context: string, closer: Token): Pipeline {
    const scanner = this.scanner;
    const at = scanner.at;
    let variables: readonly ByteString[] = NOTHING;
    let isAssignment = false;
    while (scanner.token === "variable" && this.declares()) {
      const name = scanner.spelling;
      variables = [...variables, name];
      this.variables?.declare(name);
      scanner.next();
      const operator = scanner.spelling;
      if (operator === "," && (context !== "range" || variables.length > 1)) {
        scanner.fail(`too many declarations in ${context}`);
      }
      scanner.next();
      isAssignment = operator === "=";
      if (operator !== ",") break;
      this.expect("variable", "range, which can only initialize variables");
    }
    const commands = this.commands(context, closer);
    return { type: "pipeline", at, end: commands.at(-1)!.at(-1)!.end, variables, isAssignment, commands };
  }

  private commands(context: string, closer: Token): Command[] {
    const scanner = this.scanner;
    const commands: Command[] = [];
    while (scanner.token !== closer) {
      const command = this.command(context);
      const { type } = command[0];
      if (commands.length > 0 && (type === "literal" || type === "nil" || type === "dot")) {
        scanner.fail(`non executable command in pipeline stage ${commands.length + 1}`);
      }
      commands.push(command);
    }
    if (commands.length === 0) scanner.fail(`missing value for ${context}`);
    return commands.slice();
  }

  private declares(): boolean {
    DECLARATION.lastIndex = this.scanner.end;
    return DECLARATION.test(this.scanner.text);
  }

  private command(context: string): Command {
    const scanner = this.scanner;
    if (scanner.token === "close") scanner.fail("unclosed left paren");
    const command: [Operand, ...Operand[]] = [this.operand(context)];
    while (scanner.token !== "close" && scanner.token !== ")") {
      if (scanner.token === "|") {
        scanner.next();
        break;
      }
      if (!scanner.isSpaced) this.unexpected("operand");
      command.push(this.operand("operand"));
    }
    return command.length > 1 ? [...command] : command;
  }

  private operand(context: string): Operand {
    const scanner = this.scanner;
    const term = this.term(context);
    scanner.next();
    if (scanner.token !== "fields" || scanner.isSpaced) return term;
    if (term.type !== "variable" && term.type !== "function" && term.type !== "pipeline") {
      return scanner.fail(`unexpected . after term "${scanner.text.slice(term.at, term.end)}"`);
    }
    const fields = this.fields(term.at, term);
    scanner.next();
    return fields;
  }

  private fields(at: number, base: Fields["base"]): Operand {
    const { text, end } = this.scanner;
    return { type: "fields", at, end, base, names: text.slice(this.scanner.at + 1, end) };
  }

  /** Leaves the scanner on the term's last token. */
  private term(context: string): Operand {
    const scanner = this.scanner;
    const { at, end } = scanner;
    switch (scanner.token) {
      case "fields":
        return this.fields(at, undefined);
      case "word":
        return this.word(context);
      case "string":
        return this.literal(this.string());
      case "dot":
        return { type: "dot", at, end };
      case "variable": {
        const name = scanner.spelling;
        if (this.variables?.has(name) === false) scanner.fail(`undefined variable "${name}"`);
        return { type: "variable", at, end, name };
      }
      case "number":
        return this.number(numberConstant(scanner.spelling));
      case "character":
        return this.number(characterConstant(scanner.spelling));
      case "(": {
        if (++this.depth > LIMITS.nesting) scanner.fail(exceeded("its nesting", LIMITS.nesting, "levels").message);
        scanner.next();
        const pipeline = this.pipeline("parenthesized pipeline", ")");
        this.depth--;
        pipeline.at = at;
        pipeline.end = scanner.end;
        return pipeline;
      }
      case ")":
        return scanner.fail("unexpected right paren");
      default:
        return this.unexpected(context);
    }
  }

  private word(context: string): Operand {
    const { at, end, spelling: name } = this.scanner;
    if (this.functions.has(name)) return { type: "function", at, end, name };
    if (name === "true" || name === "false") return this.literal(name === "true");
    if (name === "nil") return { type: "nil", at, end };
    return KEYWORD.test(name) ? this.unexpected(context) : this.scanner.fail(`function "${name}" not defined`);
  }

  private string(): ByteString {
    return unquote(this.scanner.spelling) ?? this.scanner.fail(`invalid escape in ${this.scanner.spelling}`);
  }

  private literal(value: Value): Literal {
    const { at, end } = this.scanner;
    return { type: "literal", at, end, value, integer: undefined, float: undefined };
  }

  private number(constant: Constant | undefined): Literal {
    const { at, end } = this.scanner;
    if (!constant) return this.scanner.fail(`illegal number syntax: ${this.scanner.spelling}`);
    return { type: "literal", at, end, value: constant.value, integer: constant.integer, float: constant.float };
  }
}
