import type { Value } from "../values.ts";
import type { Cursor } from "./cursor.ts";
import type { Arguments, Condition, Expression, FilterCall, Requirement, Target } from "./tree.ts";

const CONSTANTS = new Map<string, Value>(
  Object.entries({ true: true, True: true, false: false, False: false, none: null, None: null }),
);
const COMPARISONS = new Set(["==", "!=", "<", "<=", ">", ">=", "in"]);
/** Loosest first. All group from the left, `**` too. */
const ARITHMETIC = [["+", "-"], ["~"], ["*", "/", "//", "%"], ["**"]];

export class ExpressionParser {
  readonly requirements: Requirement[] = [];
  /** Every name so far, in order. */
  readonly mentions: string[] = [];
  /** Directly inside an `if`, an unknown filter is an error only once it runs. */
  isGuarded = false;
  /** Inside anything but `if`. */
  isEnclosed = false;
  /** The names so far that are not enclosed. */
  topNames = new Set<string>();
  readonly #cursor: Cursor;

  constructor(cursor: Cursor) {
    this.#cursor = cursor;
  }

  expression(): Expression {
    return this.#cursor.nested(() => {
      const required = this.requirements.length;
      let chosen = this.#logical("or");
      while (this.#cursor.sees("if")) {
        this.#cursor.link();
        const condition = this.condition(this.#cursor.next().at, () => this.#logical("or"));
        const otherwise = this.#cursor.skip("else") ? this.expression() : undefined;
        chosen = { type: "choice", at: chosen.at, condition, chosen, otherwise };
        this.requirements.length = required;
      }
      return chosen;
    });
  }

  condition(at: number, parse: () => Expression): Condition {
    const test = parse();
    return { at, test, text: this.#cursor.textFrom(at) };
  }

  /** One expression, or several with commas between. */
  tuple(allowsChoice = true): Expression {
    const cursor = this.#cursor;
    const one = () => (allowsChoice ? this.expression() : cursor.nested(() => this.#logical("or")));
    const first = one();
    if (!cursor.sees(",")) return first;
    const items = [first];
    while (cursor.skip(",") && cursor.peek().type !== "close" && !cursor.sees(")")) items.push(one());
    return { type: "tuple", at: first.at, items };
  }

  target(allowsNamespace = false): Target {
    const cursor = this.#cursor;
    const one = (): Target => {
      if (cursor.skip("(")) {
        const inner = cursor.nested(() => this.target());
        cursor.expect(")");
        return inner;
      }
      const name = this.assignableName();
      if (allowsNamespace && cursor.skip(".")) return { type: "attribute", namespace: name, name: cursor.name() };
      return { type: "name", name };
    };
    const items = [one()];
    if (!cursor.sees(",")) return items[0]!;
    while (cursor.skip(",") && !cursor.sees(")")) items.push(one());
    return { type: "tuple", items };
  }

  assignableName(): string {
    if (CONSTANTS.has(this.#cursor.peek().text)) throw this.#cursor.fault("can't assign to a constant");
    return this.#cursor.name();
  }

  /** Items with commas between, up to and past `closer`. */
  listUntil<T>(closer: string, parse: () => T): T[] {
    const items: T[] = [];
    while (!this.#cursor.sees(closer)) {
      items.push(parse());
      if (!this.#cursor.sees(closer)) this.#cursor.expect(",");
    }
    this.#cursor.next();
    return items;
  }

  filterCall(kind: Requirement["kind"] = "filter"): FilterCall {
    const cursor = this.#cursor;
    const { at } = cursor.peek();
    let name = cursor.name();
    while (cursor.skip(".")) name += `.${cursor.name()}`;
    if (!this.isGuarded) this.requirements.push({ kind, name, at });
    if (cursor.skip("(")) return { at, name, args: this.#arguments() };
    const positional = kind === "test" && this.#seesTestArgument() ? [this.#postfix(this.#primary())] : [];
    return { at, name, args: { positional, keywords: [] } };
  }

  #seesTestArgument(): boolean {
    const { type, text } = this.#cursor.peek();
    if (this.#cursor.sees("is")) throw this.#cursor.fault("You cannot chain multiple tests with is");
    return type === "name" ? !["else", "or", "and"].includes(text) : type === "literal" || text === "[" || text === "{";
  }

  #logical(type: "or" | "and"): Expression {
    const operand = () => (type === "or" ? this.#logical("and") : this.#negation());
    let left = operand();
    while (this.#cursor.skip(type)) {
      this.#cursor.link();
      left = { type, at: left.at, left, right: operand() };
    }
    return left;
  }

  #negation(): Expression {
    const cursor = this.#cursor;
    const { at } = cursor.peek();
    if (cursor.skip("not"))
      return { type: "unary", at, operator: "not", operand: cursor.nested(() => this.#negation()) };
    const first = this.#arithmetic(0);
    const rest: [string, Expression][] = [];
    for (;;) {
      if (cursor.skip("not", "in")) rest.push(["not in", this.#arithmetic(0)]);
      else if (COMPARISONS.has(cursor.peek().text)) rest.push([cursor.next().text, this.#arithmetic(0)]);
      else return rest.length > 0 ? { type: "compare", at, first, rest } : first;
    }
  }

  #arithmetic(level: number): Expression {
    const operators = ARITHMETIC[level];
    if (!operators) return this.#filtered(this.#signed());
    let left = this.#arithmetic(level + 1);
    if (operators[0] === "~" && this.#cursor.sees("~")) {
      const items = [left];
      while (this.#cursor.skip("~")) items.push(this.#arithmetic(level + 1));
      return { type: "concat", at: left.at, items };
    }
    while (operators.includes(this.#cursor.peek().text)) {
      this.#cursor.link();
      const operator = this.#cursor.next().text;
      left = { type: "binary", at: left.at, operator, left, right: this.#arithmetic(level + 1) };
    }
    return left;
  }

  #signed(): Expression {
    const cursor = this.#cursor;
    if (!cursor.sees("-") && !cursor.sees("+")) return this.#postfix(this.#primary());
    const { at, text: operator } = cursor.next();
    return { type: "unary", at, operator, operand: cursor.nested(() => this.#signed()) };
  }

  #filtered(start: Expression): Expression {
    const cursor = this.#cursor;
    for (let input = start; ; cursor.link()) {
      if (cursor.skip("|")) input = { type: "filter", input, ...this.filterCall() };
      else if (cursor.skip("is")) {
        const isNegated = cursor.skip("not");
        input = { type: "test", input, ...this.filterCall("test") };
        if (isNegated) input = { type: "unary", at: input.at, operator: "not", operand: input };
      } else if (cursor.skip("(")) input = { type: "call", at: input.at, callee: input, args: this.#arguments() };
      else return input;
    }
  }

  #postfix(start: Expression): Expression {
    const cursor = this.#cursor;
    const { at } = start;
    for (let object = start; ; cursor.link()) {
      if (cursor.skip("(")) object = { type: "call", at, callee: object, args: this.#arguments() };
      else if (cursor.skip("[")) object = this.#subscript(object);
      else if (!cursor.skip(".")) return object;
      else if (typeof cursor.peek().value === "bigint")
        object = { type: "item", at, object, key: { type: "literal", at, value: cursor.next().value! } };
      else object = { type: "attribute", at, object, name: cursor.name() };
    }
  }

  #subscript(object: Expression): Expression {
    const cursor = this.#cursor;
    const { at } = object;
    const bound = () => (cursor.sees(":") || cursor.sees("]") ? undefined : this.expression());
    const bounds = [bound()];
    while (bounds.length < 3 && cursor.skip(":")) bounds.push(bound());
    if (bounds.length > 1) return (cursor.expect("]"), { type: "slice", at, object, bounds });
    const items = bounds.filter((key) => key !== undefined);
    while (cursor.skip(",")) items.push(this.expression());
    cursor.expect("]");
    return { type: "item", at, object, key: items.length === 1 ? items[0]! : { type: "tuple", at, items } };
  }

  #arguments(): Arguments {
    const cursor = this.#cursor;
    const args: Arguments = { positional: [], keywords: [] };
    this.listUntil(")", () => {
      if (args.spreadKeywords) throw cursor.fault("no argument may follow one with **");
      if (cursor.skip("**")) args.spreadKeywords = this.expression();
      else if (!args.spread && cursor.skip("*")) args.spread = this.expression();
      else if (cursor.peek().type === "name" && cursor.sees("=", 1)) {
        const name = cursor.name();
        cursor.next();
        args.keywords.push([name, this.expression()]);
      } else if (args.spread || args.keywords.length > 0)
        throw cursor.fault("a positional argument follows a named one");
      else args.positional.push(this.expression());
    });
    if (new Map(args.keywords).size < args.keywords.length) throw cursor.fault("a keyword argument is repeated");
    return args;
  }

  #primary(): Expression {
    const cursor = this.#cursor;
    const { type, text, at } = cursor.peek();
    if (type === "name") {
      cursor.next();
      if (CONSTANTS.has(text)) return { type: "literal", at, value: CONSTANTS.get(text)! };
      this.mentions.push(text);
      if (!this.isEnclosed) this.topNames.add(text);
      return { type: "name", at, name: text };
    }
    if (type === "literal") {
      let value = cursor.next().value!;
      while (typeof value === "string" && typeof cursor.peek().value === "string")
        value += cursor.next().value as string;
      return { type: "literal", at, value };
    }
    if (cursor.skip("[")) return { type: "list", at, items: this.listUntil("]", () => this.expression()) };
    if (cursor.skip("{")) return { type: "dict", at, entries: this.listUntil("}", () => this.#entry()) };
    if (cursor.skip("(", ")")) return { type: "tuple", at, items: [] };
    if (!cursor.skip("(")) throw cursor.unexpected("an expression");
    const inner = this.tuple();
    cursor.expect(")");
    return inner;
  }

  #entry(): [Expression, Expression] {
    const key = this.expression();
    this.#cursor.expect(":");
    return [key, this.expression()];
  }
}
