import type { Cursor } from "./cursor.ts";
import { ExpressionParser } from "./expressions.ts";
import {
  type Condition,
  type Expression,
  type FilterCall,
  type MacroDefinition,
  type Span,
  type Statement,
  type StatementOf,
  SyntaxFault,
  type Target,
  type Tree,
} from "./tree.ts";

class StatementParser {
  readonly #cursor: Cursor;
  readonly #expressions: ExpressionParser;
  readonly #blocks = new Map<string, StatementOf<"block">>();
  #shadowed = new Set<string>();
  readonly #spans = new Map<Statement[], Span>();
  #openBlocks = 0;
  /** So far in the innermost macro. */
  #hasBareInclude = false;

  constructor(cursor: Cursor) {
    this.#cursor = cursor;
    this.#expressions = new ExpressionParser(cursor);
  }

  tree(): Tree {
    return {
      body: this.#statements([], 0),
      blocks: this.#blocks,
      requirements: this.#expressions.requirements,
      shadowed: this.#shadowed,
    };
  }

  /** Stops before the name of a tag among `enders`. */
  #statements(enders: string[], openedAt: number): Statement[] {
    const cursor = this.#cursor;
    const body: Statement[] = [];
    for (;;) {
      const { type, text, at } = cursor.next();
      if (type === "end") {
        if (enders.length === 0) return body;
        throw new SyntaxFault(`this tag is never closed with '${enders.at(-1)}'`, openedAt);
      }
      if (type === "text") body.push({ type, at, text, followsText: body.at(-1)?.type === "text" });
      else if (type === "tag" && enders.some((ender) => cursor.sees(ender))) return body;
      else {
        body.push(type === "print" ? { type, at, value: this.#expressions.tuple() } : this.#tag(enders));
        cursor.close();
      }
    }
  }

  #body(at: number, ...enders: string[]): Statement[] {
    this.#cursor.skip(":");
    this.#cursor.close();
    const start = this.#cursor.peek().at;
    const body = this.#cursor.nested(() => this.#statements(enders, at));
    this.#spans.set(body, [start, this.#cursor.peek(-1).at]);
    return body;
  }

  #noteBranches(conditions: Condition[], statements: Statement[][]): void {
    const bodies = statements.map((body) => this.#spans.get(body)).filter((span) => span !== undefined);
    conditions.forEach(
      (condition, index) => (condition.branch = { bodies, index, isLastTest: index === conditions.length - 1 }),
    );
  }

  /** A body with a scope of its own. */
  #enclosed(at: number, ...enders: string[]): Statement[] {
    const outer = [this.#expressions.isEnclosed, this.#expressions.isGuarded] as const;
    [this.#expressions.isEnclosed, this.#expressions.isGuarded] = [true, false];
    const body = this.#body(at, ...enders);
    [this.#expressions.isEnclosed, this.#expressions.isGuarded] = outer;
    return body;
  }

  #through(at: number, ender: string): Statement[] {
    const body = this.#enclosed(at, ender);
    this.#cursor.next();
    return body;
  }

  #tag(enders: string[]): Statement {
    const { at } = this.#cursor.peek();
    const expressions = this.#expressions;
    const name = this.#cursor.name();
    switch (name) {
      case "if":
        return this.#if(at);
      case "for":
        return this.#for(at);
      case "set":
        return this.#set(at);
      case "filter":
        return this.#capture(at, undefined, [expressions.filterCall()], "endfilter");
      case "with":
        return this.#with(at);
      case "autoescape":
        // Ansible joins the output itself, so the setting has no effect.
        expressions.expression();
        return { type: "with", at, bindings: [], body: this.#through(at, "endautoescape") };
      case "macro":
        return this.#macro(at);
      case "call":
        return this.#call(at);
      case "print":
        return { type: "print", at, value: expressions.expression() };
      case "block":
        return this.#block(at);
      case "extends":
        if (expressions.isEnclosed || this.#openBlocks > 0)
          throw new SyntaxFault("cannot use extends from a non top-level scope", at);
        return { type: "extends", at, template: expressions.expression() };
      case "include": {
        const template = expressions.expression();
        const isOptional = this.#cursor.skip("ignore", "missing");
        const hasContext = this.#context() ?? true;
        this.#hasBareInclude ||= !hasContext;
        return { type: "include", at, template, isOptional, hasContext };
      }
      case "import": {
        const template = expressions.expression();
        this.#cursor.expect("as");
        const names = expressions.assignableName();
        return { type: "import", at, template, names, hasContext: this.#context() ?? false };
      }
      case "from":
        return this.#from(at);
    }
    const hint = enders.length > 0 ? `, where '${enders.join("' or '")}' could stand` : "";
    throw new SyntaxFault(`Encountered unknown tag '${name}'${hint}`, at);
  }

  #if(at: number): Statement {
    const [cursor, expressions] = [this.#cursor, this.#expressions];
    const wasGuarded = expressions.isGuarded;
    expressions.isGuarded = true;
    const branches: StatementOf<"if">["branches"] = [];
    do {
      const condition = expressions.condition(cursor.peek(-1).at, () => expressions.tuple(false));
      branches.push({ condition, body: this.#body(at, "elif", "else", "endif") });
    } while (cursor.skip("elif"));
    const otherwise = cursor.skip("else") ? this.#body(at, "endif") : [];
    cursor.next();
    expressions.isGuarded = wasGuarded;
    this.#noteBranches(
      branches.map(({ condition }) => condition),
      [...branches.map(({ body }) => body), otherwise],
    );
    return { type: "if", at, branches, otherwise };
  }

  #for(at: number): Statement {
    const [cursor, expressions] = [this.#cursor, this.#expressions];
    const target = expressions.target();
    if (target.type === "name" && target.name === "loop") throw cursor.fault("can't assign to the variable 'loop'");
    cursor.expect("in");
    const source = expressions.condition(at, () => expressions.tuple(false));
    const filter = cursor.sees("if")
      ? expressions.condition(cursor.next().at, () => expressions.expression())
      : undefined;
    const isRecursive = cursor.skip("recursive");
    const first = expressions.mentions.length;
    const body = this.#enclosed(at, "else", "endfor");
    const definesLoop = isRecursive || expressions.mentions.includes("loop", first);
    const otherwise = cursor.next().text === "else" ? this.#through(at, "endfor") : [];
    if (!filter) this.#noteBranches([source], [body, otherwise]);
    return { type: "for", at, target, source, filter, isRecursive, definesLoop, body, otherwise };
  }

  #set(at: number): Statement {
    const target = this.#expressions.target(true);
    const statement: Statement = this.#cursor.skip("=")
      ? { type: "set", at, target, value: this.#expressions.tuple() }
      : this.#capture(at, target, [], "endset");
    const { isEnclosed, isGuarded, topNames } = this.#expressions;
    if (target.type === "name" && !isEnclosed) {
      if (!isGuarded && !topNames.has(target.name)) this.#shadowed.add(target.name);
      topNames.add(target.name);
    }
    return statement;
  }

  #capture(at: number, target: Target | undefined, filters: FilterCall[], ender: string): Statement {
    while (this.#cursor.skip("|")) filters.push(this.#expressions.filterCall());
    return { type: "capture", at, target, filters, body: this.#through(at, ender) };
  }

  #with(at: number): Statement {
    const bindings: [Target, Expression][] = [];
    while (this.#cursor.peek().type !== "close") {
      if (bindings.length > 0) this.#cursor.expect(",");
      const target = this.#expressions.target();
      this.#cursor.expect("=");
      bindings.push([target, this.#expressions.expression()]);
    }
    return { type: "with", at, bindings, body: this.#through(at, "endwith") };
  }

  #parameters(): MacroDefinition["parameters"] {
    let hasFallbacks = false;
    return this.#expressions.listUntil(")", () => {
      const name = this.#expressions.assignableName();
      const fallback = this.#cursor.skip("=") ? this.#expressions.expression() : undefined;
      if (hasFallbacks && !fallback) throw this.#cursor.fault("non-default argument follows default argument");
      hasFallbacks = fallback !== undefined;
      return { name, fallback };
    });
  }

  #definition(at: number, name: string, parameters: MacroDefinition["parameters"], ender: string): MacroDefinition {
    const first = this.#expressions.mentions.length;
    const outer = this.#hasBareInclude;
    this.#hasBareInclude = false;
    const body = this.#through(at, ender);
    const givesIncludes = this.#hasBareInclude;
    this.#hasBareInclude = outer;
    return { name, parameters, body, givesIncludes, mentions: new Set(this.#expressions.mentions.slice(first)) };
  }

  #macro(at: number): Statement {
    const name = this.#expressions.assignableName();
    this.#cursor.expect("(");
    return { type: "macro", at, macro: this.#definition(at, name, this.#parameters(), "endmacro") };
  }

  #call(at: number): Statement {
    const parameters = this.#cursor.skip("(") ? this.#parameters() : [];
    const call = this.#expressions.expression();
    if (call.type !== "call") throw new SyntaxFault("expected a call", at);
    return { type: "call", at, call, caller: this.#definition(at, "caller", parameters, "endcall") };
  }

  /** A block's names are as apart from the template's as another template's are. */
  #blockBody(at: number): Pick<Tree, "body" | "shadowed"> {
    const expressions = this.#expressions;
    const { isEnclosed, isGuarded, topNames } = expressions;
    const [outer, shadowed] = [this.#shadowed, new Set<string>()];
    Object.assign(expressions, { isEnclosed: false, isGuarded: false, topNames: new Set() });
    this.#shadowed = shadowed;
    this.#openBlocks++;
    const body = this.#body(at, "endblock");
    this.#cursor.next();
    this.#openBlocks--;
    this.#shadowed = outer;
    Object.assign(expressions, { isEnclosed, isGuarded, topNames });
    return { body, shadowed };
  }

  #block(at: number): Statement {
    const name = this.#cursor.name();
    const isScoped = this.#cursor.skip("scoped");
    if (isScoped) this.#expressions.mentions.push("loop");
    const isRequired = this.#cursor.skip("required");
    const { body, shadowed } = this.#blockBody(at);
    this.#cursor.skip(name);
    if (isRequired && body.some((node) => node.type !== "text" || node.text.trim()))
      throw new SyntaxFault("Required blocks can only contain comments or whitespace", at);
    if (this.#blocks.has(name)) throw new SyntaxFault(`block '${name}' defined twice`, at);
    const block = { type: "block", at, name, isScoped, isRequired, shadowed, body } as const;
    this.#blocks.set(name, block);
    return block;
  }

  #context(): boolean | undefined {
    if (this.#cursor.skip("with", "context")) return true;
    return this.#cursor.skip("without", "context") ? false : undefined;
  }

  #from(at: number): Statement {
    const cursor = this.#cursor;
    const template = this.#expressions.expression();
    cursor.expect("import");
    const names: [string, string][] = [];
    while (!cursor.sees("context", 1) && (names.length === 0 || cursor.skip(",")) && !cursor.sees("context", 1)) {
      const name = this.#expressions.assignableName();
      if (name.startsWith("_")) throw cursor.fault("names starting with an underline can not be imported");
      names.push([name, cursor.skip("as") ? this.#expressions.assignableName() : name]);
    }
    return { type: "import", at, template, names, hasContext: this.#context() ?? false };
  }
}

export const parseStatements = (cursor: Cursor): Tree => new StatementParser(cursor).tree();
