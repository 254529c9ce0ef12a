import { exceeded, LIMITS } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import { skipSpace } from "../../core/space.ts";
import { characterConstant, type Constant, numberConstant, unquote } from "./literals.ts";
import { Scanner, type Token } from "./scanner.ts";
import { commandsPattern } from "./skim.ts";
import type {
  Body,
  Branch,
  Choice,
  Command,
  Fields,
  Literal,
  Operand,
  ParsedSource,
  Pipeline,
  Range,
  Source,
  Statement,
  Template,
  TemplateCall,
} from "./syntax.ts";
import type { Value } from "./values.ts";

export type FunctionNames = Pick<ReadonlySet<ByteString>, "has" | "keys">;

const DECLARATION = /[ \t\r\n]*(?::=|=|,)/y;
const VARIABLE = /\$\w+/g;
const KEYWORD = /^(?:block|break|continue|define|else|end|if|range|template|with)$/;
const NOTHING: readonly never[] = [];

/** Throws a `TemplateSyntaxError`. */
export const parse = (name: ByteString, source: Source, functions: FunctionNames): ParsedSource =>
  new Parser(source, functions).parse(name);

const patterns = new WeakMap<FunctionNames, RegExp>();

/** A pipeline that is known to parse, and is parsed when it is first looked into. */
class SkimmedPipeline implements Pipeline {
  declare readonly type: "pipeline";
  declare at: number;
  declare end: number;
  declare readonly variables: readonly ByteString[];
  declare readonly isAssignment: boolean;
  declare private readonly parser: Parser;
  declare private parsed: readonly Command[] | number;

  constructor(
    parser: Parser,
    at: number,
    start: number,
    end: number,
    variables: readonly ByteString[],
    isAssignment: boolean,
  ) {
    this.type = "pipeline";
    this.at = at;
    this.end = end;
    this.variables = variables;
    this.isAssignment = isAssignment;
    this.parser = parser;
    this.parsed = start;
  }

  get commands(): readonly Command[] {
    return typeof this.parsed === "number" ? (this.parsed = this.parser.commandsAt(this.parsed)) : this.parsed;
  }
}

class Parser {
  readonly #source: Source;
  readonly #scanner: Scanner;
  readonly #functions: FunctionNames;
  readonly #plainCommands: RegExp;
  readonly #definitions = new Map<ByteString, Template>();
  /** The variables in scope, and the order in which they came into it. */
  #declared = new Set<ByteString>();
  #declarations: ByteString[] = [];
  /** Where the next `$name` is, in an action or not. */
  #nextVariable = -1;
  /** The statements of all unfinished bodies. A list that is cut from it has none of the spare room of one that grew. */
  readonly #statements: Statement[] = [];
  #isFinished = false;
  #loops = 0;
  #depth = 0;
  /** What ended the body that was read last. The scanner is on the token after that keyword. */
  #ending: "end" | "else" | "eof" = "eof";

  constructor(source: Source, functions: FunctionNames) {
    this.#source = source;
    this.#scanner = new Scanner(source.text);
    this.#functions = functions;
    if (!patterns.has(functions)) patterns.set(functions, commandsPattern(functions.keys()));
    this.#plainCommands = patterns.get(functions)!;
  }

  parse(name: ByteString): ParsedSource {
    const body = this.#body();
    if (this.#ending !== "eof") this.#scanner.fail(`unexpected {{${this.#ending}}}: no if, with or range is open`);
    const top = this.#define(name, 0, body);
    this.#definitions.delete(name);
    this.#isFinished = true;
    return { top, definitions: [...this.#definitions.values()] };
  }

  commandsAt(offset: number): Command[] {
    this.#scanner.end = offset;
    this.#scanner.next();
    return this.#commands("command", "close");
  }

  #define(name: ByteString, start: number, body: Body): Template {
    const source = this.#source;
    const isBlank = body.every((node) => node.type === "text" && skipSpace(source.text, node.at) >= node.end);
    const earlier = this.#definitions.get(name);
    if (earlier && !earlier.isBlank) {
      return isBlank ? earlier : this.#scanner.fail(`multiple definition of template "${name}"`);
    }
    const template = { name, source, start, body, isBlank };
    this.#definitions.set(name, template);
    return template;
  }

  #descend(): void {
    if (++this.#depth > LIMITS.nesting) this.#scanner.fail(exceeded("its nesting", LIMITS.nesting, "levels").message);
  }

  #body(): Body {
    const scanner = this.#scanner;
    const body = this.#statements;
    const first = body.length;
    for (;;) {
      const stop = scanner.skipText();
      if (scanner.textEnd > scanner.textStart) body.push({ type: "text", at: scanner.textStart, end: scanner.textEnd });
      if (stop === "comment") continue;
      if (stop === "end") {
        this.#ending = "eof";
        return body.splice(first);
      }
      scanner.next();
      const keyword = scanner.token === "word" ? scanner.spelling : "";
      if (keyword === "end" || keyword === "else") {
        scanner.next();
        this.#ending = keyword;
        return body.splice(first);
      }
      if (keyword === "define" && this.#depth === 0) this.#definition();
      else body.push(this.#statement(keyword));
    }
  }

  #statement(keyword: string): Statement {
    switch (keyword) {
      case "if":
      case "with":
        return this.#choice(keyword);
      case "range":
        return this.#range();
      case "template":
      case "block":
        return this.#templateCall(keyword);
      case "break":
      case "continue":
        this.#scanner.next();
        this.#expect("close", `{{${keyword}}}`);
        if (this.#loops === 0) this.#scanner.fail(`{{${keyword}}} outside {{range}}`);
        return { type: keyword };
      default:
        return { type: "action", pipeline: this.#pipeline("command", "close") };
    }
  }

  #expect(token: Token, context: string): void {
    if (this.#scanner.token !== token) this.#unexpected(context);
  }

  #unexpected(context: string): never {
    return this.#scanner.fail(`unexpected "${this.#scanner.spelling}" in ${context}`);
  }

  #nestedBody(): Body {
    this.#descend();
    const body = this.#body();
    this.#depth--;
    return body;
  }

  #expectEnd(keyword: string, opened: number): void {
    const scanner = this.#scanner;
    if (this.#ending !== "end") {
      const found = this.#ending === "eof" ? "EOF" : "{{else}}";
      scanner.fail(`unexpected ${found}: the {{${keyword}}} on line ${scanner.lineAt(opened)} needs its {{end}}`);
    }
    this.#expect("close", "end");
  }

  /** Reads what follows the last branch of a block, and takes the block's variables out of scope. */
  #finishBlock(keyword: string, opened: number, outerVariables: number): Body {
    let otherwise: Body = NOTHING;
    if (this.#ending === "else") {
      this.#expect("close", "else");
      otherwise = this.#nestedBody();
    }
    this.#expectEnd(keyword, opened);
    while (this.#declarations.length > outerVariables) this.#declared.delete(this.#declarations.pop()!);
    return otherwise;
  }

  #choice(type: Choice["type"]): Choice {
    const scanner = this.#scanner;
    const opened = scanner.at;
    const outerVariables = this.#declarations.length;
    const branches: Branch[] = [];
    do {
      scanner.next();
      branches.push({ pipeline: this.#pipeline(type, "close"), body: this.#nestedBody() });
    } while (this.#ending === "else" && scanner.spelling === type);
    return { type, branches: branches.slice(), otherwise: this.#finishBlock(type, opened, outerVariables) };
  }

  #range(): Range {
    const opened = this.#scanner.at;
    const outerVariables = this.#declarations.length;
    this.#scanner.next();
    const pipeline = this.#pipeline("range", "close");
    this.#loops++;
    const body = this.#nestedBody();
    this.#loops--;
    return { type: "range", pipeline, body, otherwise: this.#finishBlock("range", opened, outerVariables) };
  }

  #templateName(keyword: string): ByteString {
    this.#scanner.next();
    this.#expect("string", `${keyword} clause`);
    const name = this.#string();
    this.#scanner.next();
    return name;
  }

  #definition(): void {
    const opened = this.#scanner.at;
    const name = this.#templateName("define");
    this.#expect("close", "define clause");
    this.#namedBody("define", name, opened);
  }

  #templateCall(keyword: "template" | "block"): TemplateCall {
    const scanner = this.#scanner;
    const at = scanner.at;
    const name = this.#templateName(keyword);
    const hasArgument = keyword === "block" || scanner.token !== "close";
    const pipeline = hasArgument ? this.#pipeline(`${keyword} clause`, "close") : undefined;
    const end = scanner.at;
    if (keyword === "block") this.#namedBody(keyword, name, at);
    return { type: "template", at, end, name, pipeline };
  }

  /** A named template sees no variable and no loop of the text around it. */
  #namedBody(keyword: string, name: ByteString, opened: number): void {
    const outer = { declared: this.#declared, declarations: this.#declarations, loops: this.#loops };
    this.#declared = new Set();
    this.#declarations = [];
    this.#loops = 0;
    const body = this.#nestedBody();
    this.#expectEnd(keyword, opened);
    this.#define(name, opened, body);
    this.#declared = outer.declared;
    this.#declarations = outer.declarations;
    this.#loops = outer.loops;
  }

  /** Leaves the scanner on `closer`. */
  #pipeline(context: string, closer: Token): Pipeline {
    const scanner = this.#scanner;
    const at = scanner.at;
    let variables: readonly ByteString[] = NOTHING;
    let isAssignment = false;
    while (scanner.token === "variable" && this.#declares()) {
      const name = scanner.spelling;
      variables = [...variables, name];
      if (!this.#declared.has(name)) this.#declarations.push(name);
      this.#declared.add(name);
      scanner.next();
      const operator = scanner.spelling;
      if (operator === "," && (context !== "range" || variables.length > 1)) {
        scanner.fail(`too many declarations in ${context}`);
      }
      scanner.next();
      isAssignment = operator === "=";
      if (operator !== ",") break;
      this.#expect("variable", "range, which can only initialize variables");
    }
    const start = scanner.at;
    const end = closer === "close" ? this.#skim(start) : undefined;
    if (end !== undefined) {
      scanner.end = end;
      scanner.next();
      return new SkimmedPipeline(this, at, start, end, variables, isAssignment);
    }
    const commands = this.#commands(context, closer);
    return { type: "pipeline", at, end: commands.at(-1)!.at(-1)!.end, variables, isAssignment, commands };
  }

  /** The end of the commands at `start`, if they are sure to parse. */
  #skim(start: number): number | undefined {
    const { text } = this.#scanner;
    const pattern = this.#plainCommands;
    pattern.lastIndex = start;
    if (!pattern.test(text)) return undefined;
    const end = pattern.lastIndex;
    for (let from = start; this.#nextVariable < end; from = VARIABLE.lastIndex) {
      VARIABLE.lastIndex = from;
      const variable = VARIABLE.exec(text);
      this.#nextVariable = variable ? variable.index : Infinity;
      if (this.#nextVariable < end && !this.#declared.has(variable![0])) return undefined;
    }
    return end;
  }

  #commands(context: string, closer: Token): Command[] {
    const scanner = this.#scanner;
    const commands: Command[] = [];
    while (scanner.token !== closer) {
      const command = this.#command(context);
      const { type } = command[0];
      if (commands.length > 0 && (type === "literal" || type === "nil" || type === "dot")) {
        scanner.fail(`non executable command in pipeline stage ${commands.length + 1}`);
      }
      commands.push(command);
    }
    if (commands.length === 0) scanner.fail(`missing value for ${context}`);
    return commands.slice();
  }

  #declares(): boolean {
    DECLARATION.lastIndex = this.#scanner.end;
    return DECLARATION.test(this.#source.text);
  }

  #command(context: string): Command {
    const scanner = this.#scanner;
    if (scanner.token === "close") scanner.fail("unclosed left paren");
    const command: [Operand, ...Operand[]] = [this.#operand(context)];
    while (scanner.token !== "close" && scanner.token !== ")") {
      if (scanner.token === "|") {
        scanner.next();
        break;
      }
      if (!scanner.isSpaced) this.#unexpected("operand");
      command.push(this.#operand("operand"));
    }
    return command.length > 1 ? [...command] : command;
  }

  #operand(context: string): Operand {
    const scanner = this.#scanner;
    const term = this.#term(context);
    scanner.next();
    if (scanner.token !== "fields" || scanner.isSpaced) return term;
    if (term.type !== "variable" && term.type !== "function" && term.type !== "pipeline") {
      return scanner.fail(`unexpected . after term "${scanner.text.slice(term.at, term.end)}"`);
    }
    const fields = this.#fields(term.at, term);
    scanner.next();
    return fields;
  }

  #fields(at: number, base: Fields["base"]): Operand {
    const { text, end } = this.#scanner;
    return { type: "fields", at, end, base, names: text.slice(this.#scanner.at + 1, end) };
  }

  /** Leaves the scanner on the term's last token. */
  #term(context: string): Operand {
    const scanner = this.#scanner;
    const { at, end } = scanner;
    switch (scanner.token) {
      case "fields":
        return this.#fields(at, undefined);
      case "word":
        return this.#word(context);
      case "string":
        return this.#literal(this.#string());
      case "dot":
        return { type: "dot", at, end };
      case "variable": {
        const name = scanner.spelling;
        if (name !== "$" && !this.#isFinished && !this.#declared.has(name))
          scanner.fail(`undefined variable "${name}"`);
        return { type: "variable", at, end, name };
      }
      case "number":
        return this.#number(numberConstant(scanner.spelling));
      case "character":
        return this.#number(characterConstant(scanner.spelling));
      case "(": {
        this.#descend();
        scanner.next();
        const pipeline = this.#pipeline("parenthesized pipeline", ")");
        this.#depth--;
        pipeline.at = at;
        pipeline.end = scanner.end;
        return pipeline;
      }
      case ")":
        return scanner.fail("unexpected right paren");
      default:
        return this.#unexpected(context);
    }
  }

  #word(context: string): Operand {
    const { at, end, spelling: name } = this.#scanner;
    if (this.#functions.has(name)) return { type: "function", at, end, name };
    if (name === "true" || name === "false") return this.#literal(name === "true");
    if (name === "nil") return { type: "nil", at, end };
    return KEYWORD.test(name) ? this.#unexpected(context) : this.#scanner.fail(`function "${name}" not defined`);
  }

  #string(): ByteString {
    return unquote(this.#scanner.spelling) ?? this.#scanner.fail(`invalid escape in ${this.#scanner.spelling}`);
  }

  #literal(value: Value): Literal {
    const { at, end } = this.#scanner;
    return { type: "literal", at, end, value, integer: undefined, float: undefined };
  }

  #number(constant: Constant | undefined): Literal {
    const { at, end } = this.#scanner;
    if (!constant) return this.#scanner.fail(`illegal number syntax: ${this.#scanner.spelling}`);
    return { type: "literal", at, end, value: constant.value, integer: constant.integer, float: constant.float };
  }
}
