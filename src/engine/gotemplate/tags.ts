import type { ByteString } from "../../core/bytes.ts";
import { CommandParser, type FunctionNames, Variables } from "./commands.ts";
import { Scanner } from "./scanner.ts";
import { tagPattern } from "./skim.ts";
import type { Command, Pipeline } from "./syntax.ts";

export { type FunctionNames, Variables };

const KEYWORDS = ["if", "with", "range", "else", "end", "define", "block", "template", "break", "continue"] as const;

/** All that stands between a `{{` and its `}}`. */
export interface Tag {
  /** Empty for an action that is only a pipeline. */
  keyword: (typeof KEYWORDS)[number] | "comment" | "";
  /** It is an `else if` or an `else with`. */
  followsElse: boolean;
  /** Of a template that it defines or calls. */
  name: ByteString;
  pipeline: Pipeline | undefined;
  at: number;
  end: number;
  /** Where the text after it starts, once it is trimmed. */
  after: number;
}

const VARIABLE = /\$\w+/g;
const NO_VARIABLES: readonly ByteString[] = [];

const patterns = new WeakMap<FunctionNames, RegExp>();

/** A pipeline that is known to parse, and is parsed when it is first looked into. Its fields are declared, not defined, to make it quick to create. */
class SkimmedPipeline implements Pipeline {
  declare readonly type: "pipeline";
  declare at: number;
  declare end: number;
  declare readonly variables: readonly ByteString[];
  declare readonly isAssignment: boolean;
  declare private readonly parser: CommandParser;
  declare private parsed: readonly Command[] | number;

  constructor(
    parser: CommandParser,
    at: number,
    start: number,
    end: number,
    variable: ByteString | undefined,
    isAssignment: boolean,
  ) {
    this.type = "pipeline";
    this.at = at;
    this.end = end;
    this.variables = variable ? [variable] : NO_VARIABLES;
    this.isAssignment = isAssignment;
    this.parser = parser;
    this.parsed = start;
  }

  get commands(): readonly Command[] {
    return typeof this.parsed === "number" ? (this.parsed = this.parser.commandsAt(this.parsed)) : this.parsed;
  }
}

/** Reads the everyday tags with one regex, and the others token by token. */
export class TagReader {
  private readonly text: ByteString;
  private readonly pattern: RegExp;
  private readonly scanner: Scanner;
  private readonly parser: CommandParser;
  /** Where the next `$name` is, in a tag or not. */
  private nextVariable = -1;

  constructor(text: ByteString, functions: FunctionNames) {
    if (!patterns.has(functions)) patterns.set(functions, tagPattern(functions.keys()));
    this.text = text;
    this.pattern = patterns.get(functions)!;
    this.scanner = new Scanner(text);
    this.parser = new CommandParser(this.scanner, functions);
  }

  get variables(): Variables {
    return this.parser.variables!;
  }

  set variables(variables: Variables) {
    this.parser.variables = variables;
  }

  /** Every use of a variable has been checked, so skimmed pipelines may now be parsed out of their scopes. */
  finish(): void {
    this.parser.variables = undefined;
  }

  read(opening: number): Tag {
    const pattern = this.pattern;
    pattern.lastIndex = opening;
    const match = pattern.exec(this.text);
    if (!match) return this.readSlowly(opening);
    const after = pattern.lastIndex;
    const at = opening + match[1]!.length;
    const end = after - match[10]!.length;
    const bare = match[2] as "end" | "else" | undefined;
    if (bare) return { keyword: bare, followsElse: false, name: "", pipeline: undefined, at, end, after };

    const pipelineAt = at + match[3]!.length;
    const start = pipelineAt + (match[7]?.length ?? 0);
    const variable = match[8];
    if (this.nextVariable < end && !this.knowsVariables(start, end)) return this.readSlowly(opening);
    if (variable) this.variables.declare(variable);
    const pipeline = new SkimmedPipeline(this.parser, pipelineAt, start, end, variable, match[9] === "=");
    const name = match[6];
    const keyword = name === undefined ? ((match[5] ?? "") as Tag["keyword"]) : "template";
    return { keyword, followsElse: match[4] !== undefined, name: name ?? "", pipeline, at, end, after };
  }

  private knowsVariables(start: number, end: number): boolean {
    for (let from = start; ; from = VARIABLE.lastIndex) {
      VARIABLE.lastIndex = from;
      const variable = VARIABLE.exec(this.text);
      this.nextVariable = variable ? variable.index : Infinity;
      if (this.nextVariable >= end) return true;
      if (!this.variables.has(variable![0])) return false;
    }
  }

  private readSlowly(opening: number): Tag {
    const scanner = this.scanner;
    const parser = this.parser;
    const tag: Tag = {
      keyword: "comment",
      followsElse: false,
      name: "",
      pipeline: undefined,
      at: opening,
      end: opening,
      after: 0,
    };
    if (scanner.open(opening)) {
      tag.at = scanner.at;
      tag.keyword = this.keyword();
      tag.followsElse = tag.keyword === "else" && (scanner.spelling === "if" || scanner.spelling === "with");
      if (tag.followsElse) tag.keyword = this.keyword();
      const { keyword } = tag;
      if (keyword === "define" || keyword === "block" || keyword === "template")
        tag.name = parser.templateName(keyword);
      const isBare =
        /^(?:else|end|define|break|continue)$/.test(keyword) || (keyword === "template" && scanner.token === "close");
      if (isBare) parser.expect("close", `{{${keyword}}}`);
      else tag.pipeline = parser.pipeline(keyword || "command", "close");
      tag.end = tag.pipeline?.end ?? scanner.at;
    }
    tag.after = scanner.afterTag();
    return tag;
  }

  /** Takes the token if it is a keyword. */
  private keyword(): Tag["keyword"] {
    const { spelling } = this.scanner;
    const keyword = KEYWORDS.find((each) => each === spelling) ?? "";
    if (keyword) this.scanner.next();
    return keyword;
  }
}
