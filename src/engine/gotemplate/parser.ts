import { exceeded, LIMITS } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import { positionAt } from "../../core/excerpt.ts";
import { skipSpace } from "../../core/space.ts";
import { isSpace } from "./scanner.ts";
import {
  type Body,
  type Branch,
  type ParsedSource,
  type Source,
  type Statement,
  type Template,
  TemplateSyntaxError,
} from "./syntax.ts";
import { type FunctionNames, type Tag, TagReader, Variables } from "./tags.ts";

export type { FunctionNames };

const NOTHING: Body = [];

/** A block that waits for its `end`. */
interface OpenBlock {
  opening: Tag;
  /** The tag that began the body which is being read, and where that starts among the statements. */
  latest: Tag;
  first: number;
  branches: Branch[];
  /** What was in scope before it. */
  variables: Variables;
  variableCount: number;
  loops: number;
}

/** Throws a `TemplateSyntaxError`. */
export const parse = (name: ByteString, source: Source, functions: FunctionNames): ParsedSource =>
  new Parser(source, functions).parse(name);

/** Nests the tags of a source, and the text between them, into blocks. */
class Parser {
  private readonly source: Source;
  private readonly reader: TagReader;
  private readonly definitions = new Map<ByteString, Template>();
  /** Those of all unfinished bodies. A list that is cut from it has none of the spare room of one that grew. */
  private readonly statements: Statement[] = [];
  private readonly open: OpenBlock[] = [];
  private loops = 0;

  constructor(source: Source, functions: FunctionNames) {
    this.source = source;
    this.reader = new TagReader(source.text, functions);
  }

  parse(name: ByteString): ParsedSource {
    const { text } = this.source;
    const reader = this.reader;
    const statements = this.statements;
    for (let at = 0; at < text.length;) {
      const opening = text.indexOf("{{", at);
      let end = opening === -1 ? text.length : opening;
      if (text.charCodeAt(end + 2) === 45 && isSpace(text.charCodeAt(end + 3))) {
        while (end > at && isSpace(text.charCodeAt(end - 1))) end--;
      }
      if (end > at) statements.push({ type: "text", at, end });
      if (opening === -1) break;
      const variableCount = reader.variables.count;
      const tag = reader.read(opening);
      at = tag.after;
      if (tag.keyword === "") statements.push({ type: "action", pipeline: tag.pipeline! });
      else if (tag.keyword === "end") this.end(tag);
      else this.control(tag, variableCount);
    }
    const unclosed = this.open.at(-1);
    if (unclosed) this.needsEnd(unclosed, "EOF", text.length);
    reader.finish();
    const top = this.define(name, 0, statements.slice(), text.length);
    this.definitions.delete(name);
    return { top, definitions: [...this.definitions.values()] };
  }

  private control(tag: Tag, variableCount: number): void {
    const { keyword, at, end, name, pipeline } = tag;
    if (keyword === "comment") return;
    if (keyword === "else" || tag.followsElse) return this.else(tag);
    if (keyword === "template") return void this.statements.push({ type: "template", at, end, name, pipeline });
    if (keyword === "break" || keyword === "continue") {
      if (this.loops === 0) throw new TemplateSyntaxError(`{{${keyword}}} outside {{range}}`, at);
      return void this.statements.push({ type: keyword });
    }
    if (keyword === "define" && this.open.length > 0) {
      throw new TemplateSyntaxError("unexpected {{define}} inside another block", at);
    }
    if (this.open.length === LIMITS.nesting) {
      throw new TemplateSyntaxError(exceeded("its nesting", LIMITS.nesting, "levels").message, at);
    }
    const { variables } = this.reader;
    const first = this.statements.length;
    this.open.push({ opening: tag, latest: tag, first, branches: [], variables, variableCount, loops: this.loops });
    if (keyword === "range") this.loops++;
    if (keyword !== "define" && keyword !== "block") return;
    // A named template sees no variable and no loop of the text around it.
    this.reader.variables = new Variables();
    this.loops = 0;
  }

  private innermost({ keyword, at }: Tag): OpenBlock {
    const block = this.open[this.open.length - 1];
    if (block) return block;
    throw new TemplateSyntaxError(
      `unexpected {{${keyword === "end" ? "end" : "else"}}}: no if, with or range is open`,
      at,
    );
  }

  private needsEnd({ opening }: OpenBlock, found: string, offset: number): never {
    const { line } = positionAt(this.source.text, opening.at);
    throw new TemplateSyntaxError(
      `unexpected ${found}: the {{${opening.keyword}}} on line ${line} needs its {{end}}`,
      offset,
    );
  }

  private else(tag: Tag): void {
    const block = this.innermost(tag);
    const { keyword, pipeline } = block.latest;
    const fits = tag.followsElse
      ? keyword === tag.keyword
      : keyword === "if" || keyword === "with" || keyword === "range";
    if (!fits) this.needsEnd(block, tag.followsElse ? `{{else ${tag.keyword}}}` : "{{else}}", tag.at);
    block.branches.push({ pipeline: pipeline!, body: this.statements.splice(block.first) });
    block.latest = tag;
    this.loops = block.loops;
  }

  private end(tag: Tag): void {
    const { opening, latest, first, branches: earlier, variables, variableCount, loops } = this.innermost(tag);
    const { keyword, at, end, name, pipeline } = opening;
    const statements = this.statements;
    const body = statements.splice(first);
    this.open.pop();
    this.loops = loops;
    if (keyword === "define" || keyword === "block") {
      this.reader.variables = variables;
      this.define(name, at, body, tag.at);
      if (keyword === "block") statements.push({ type: "template", at, end, name, pipeline });
      return;
    }
    variables.keep(variableCount);
    const hasElse = latest.keyword === "else";
    const branches = earlier.concat(hasElse ? [] : { pipeline: latest.pipeline!, body });
    const otherwise = hasElse ? body : NOTHING;
    if (keyword === "range")
      statements.push({ type: "range", pipeline: pipeline!, body: branches[0]!.body, otherwise });
    else statements.push({ type: keyword as "if" | "with", branches, otherwise });
  }

  private define(name: ByteString, start: number, body: Body, end: number): Template {
    const source = this.source;
    const isBlank = body.every((node) => node.type === "text" && skipSpace(source.text, node.at) >= node.end);
    const earlier = this.definitions.get(name);
    if (earlier && !earlier.isBlank) {
      if (isBlank) return earlier;
      throw new TemplateSyntaxError(`multiple definition of template "${name}"`, end);
    }
    const template = { name, source, start, body, isBlank };
    this.definitions.set(name, template);
    return template;
  }
}
