import { spend } from "../../core/budget.ts";
import type { Source } from "../jinja/host.ts";
import {
  type Arguments,
  argumentsOf,
  type Expression,
  type ExpressionOf,
  type MacroDefinition,
  type Statement,
  type StatementOf,
  SyntaxFault,
  type Target,
} from "../jinja/syntax/tree.ts";
import { type Reading, templateOf } from "../jinja/template.ts";

/** What templates can do with a variable or a part of one, whatever is switched on. */
export interface VariableUse {
  /** A condition asks whether it is true, or a test or comparison looks at it. */
  isTested: boolean;
  isLooped: boolean;
  /** A template asks for its keys, so it is a dict. */
  isKeyed: boolean;
  /** The literal that `default` puts in its place. */
  fallback?: string | number | boolean;
  /** A text that a template searches it for. */
  contains?: string;
  prints: StatementOf<"print">[];
  comparedWith: string[];
  /** By key, with null for any key or list index. */
  children: Map<string | null, VariableUse>;
}

/** What an expression may give. */
type Shape =
  | { type: "variable"; use: VariableUse }
  /** A list that a template built, the entries of a dict, or one of those: `of` is what its items or values may be. */
  | { type: "items" | "entries" | "entry"; of: Shape[] }
  | { type: "macro"; macro: MacroDefinition; names: Names }
  | { type: "module"; names: Names };

type Loader = (name: string, from: Source) => Source | undefined;

type Flag = "isTested" | "isLooped" | "isKeyed";

class Names {
  readonly own = new Map<string, Shape[]>();
  readonly outer: Names | undefined;

  constructor(outer?: Names) {
    this.outer = outer;
  }

  get(name: string): Shape[] | undefined {
    return this.own.get(name) ?? this.outer?.get(name);
  }
}

const KEEPS_ITEMS = new Set(
  "list sort unique reverse select reject selectattr rejectattr shuffle flatten difference intersect".split(" "),
);
const PICKS_ITEM = new Set(["first", "last", "min", "max", "random"]);
const KEEPS_VALUE = new Set(
  "mandatory bool int float string lower upper trim copy quote indent b64encode to_yaml to_nice_yaml to_json to_nice_json tojson".split(
    " ",
  ),
);
const GIVES_ENTRIES = new Set(["items", "dictsort", "dict2items"]);
/** A bound on the work: past these, a shape or call is let go. */
const MAX_SHAPES = 16;
const MAX_DEPTH = 400;
const MAX_VISITS = 8;

const unused = (): VariableUse => ({
  isTested: false,
  isLooped: false,
  isKeyed: false,
  prints: [],
  comparedWith: [],
  children: new Map(),
});

const textOf = (node: Expression | undefined): string | undefined =>
  node?.type === "literal" && typeof node.value === "string" ? node.value : undefined;

function scalarOf(node: Expression | undefined): VariableUse["fallback"] {
  if (node?.type !== "literal" || typeof node.value === "object") return undefined;
  return typeof node.value === "bigint" ? Number(node.value) : node.value;
}

const usesOf = (shapes: Shape[]): VariableUse[] =>
  shapes.flatMap((shape) => (shape.type === "variable" ? shape.use : []));

function mark(shapes: Shape[], flag: Flag): Shape[] {
  for (const use of usesOf(shapes)) use[flag] = true;
  return shapes;
}

function partOf(shapes: Shape[], key: string | null): Shape[] {
  spend(shapes.length * 4);
  return shapes.slice(0, MAX_SHAPES).flatMap((shape): Shape[] => {
    if (shape.type === "module") return shape.names.own.get(key ?? "") ?? [];
    if (shape.type === "entries") return [{ type: "entry", of: shape.of }];
    if (shape.type !== "variable") return shape.type === "macro" || key === "key" ? [] : shape.of;
    const { children } = shape.use;
    if (!children.has(key)) children.set(key, unused());
    return [{ type: "variable", use: children.get(key)! }];
  });
}

const itemsOf = (shapes: Shape[]): Shape[] => partOf(mark(shapes, "isLooped"), null);

const follow = (shapes: Shape[], attribute: string | undefined): Shape[] =>
  (attribute?.split(".") ?? []).reduce((object, key) => partOf(object, /^\d+$/.test(key) ? null : key), shapes);

class Survey {
  readonly root = unused();
  readonly #load: Loader;
  readonly #visits = new Map<object, number>();
  #source!: Source;
  #depth = 0;
  /** Inside a branch, where an assignment may not happen. */
  #isUncertain = false;

  constructor(load: Loader) {
    this.#load = load;
  }

  file(source: Source, reading: Reading, names: Names): Names {
    const outer = this.#source;
    this.#source = source;
    try {
      this.#body(templateOf(source, reading).body, names);
    } catch (error) {
      // The render reports it.
      if (!(error instanceof SyntaxFault)) throw error;
    }
    this.#source = outer;
    return names;
  }

  #mayVisit(subject: object): boolean {
    return this.#visits.set(subject, (this.#visits.get(subject) ?? 0) + 1).get(subject)! <= MAX_VISITS;
  }

  #loaded(template: Expression, names: Names): Names {
    this.#value(template, names);
    const inner = new Names(names);
    for (const candidate of template.type === "list" ? template.items : [template]) {
      const name = textOf(candidate);
      const source = name === undefined ? undefined : this.#load(name, this.#source);
      if (source && this.#mayVisit(candidate)) this.file(source, "loaded", inner);
    }
    return inner;
  }

  #body(body: readonly Statement[], names: Names, isUncertain = false): void {
    const wasUncertain = this.#isUncertain;
    this.#isUncertain = isUncertain;
    if (++this.#depth < MAX_DEPTH) for (const node of body) this.#statement(node, names);
    this.#depth--;
    this.#isUncertain = wasUncertain;
  }

  #bind(target: Target, shapes: Shape[], names: Names): void {
    if (target.type === "name") {
      const before = this.#isUncertain ? (names.get(target.name) ?? []) : [];
      names.own.set(target.name, [...new Set([...shapes, ...before])].slice(0, MAX_SHAPES));
    } else if (target.type === "tuple") {
      const isEntry = shapes.some(({ type }) => type === "entry");
      target.items.forEach((item, index) =>
        this.#bind(item, isEntry && index === 0 ? [] : partOf(shapes, null), names),
      );
    }
  }

  #statement(node: Statement, names: Names): void {
    spend(4);
    const inner = new Names(names);
    switch (node.type) {
      case "print":
        for (const use of usesOf(this.#value(node.value, names))) use.prints.push(node);
        return;
      case "if":
        for (const { condition, body } of node.branches) {
          this.#tested(condition.test, names);
          this.#body(body, names, true);
        }
        return this.#body(node.otherwise, names, true);
      case "for":
        this.#body(node.otherwise, new Names(names));
        this.#bindAfresh(node.target, itemsOf(this.#value(node.source.test, names)), inner);
        inner.own.set("loop", []);
        if (node.filter) this.#tested(node.filter.test, inner);
        return this.#body(node.body, inner);
      case "set":
        return this.#bind(node.target, this.#value(node.value, names), names);
      case "capture":
        this.#body(node.body, inner);
        for (const { args } of node.filters) this.#arguments(args, inner);
        return node.target && this.#bind(node.target, [], names);
      case "with":
        for (const [target, value] of node.bindings) this.#bindAfresh(target, this.#value(value, names), inner);
        return this.#body(node.body, inner);
      case "macro":
        return void names.own.set(node.macro.name, [{ type: "macro", macro: node.macro, names }]);
      case "call":
        this.#value(node.call, names);
        return this.#macro(node.caller, names, [], new Map());
      case "include":
      case "extends":
        return void this.#loaded(node.template, names);
      case "import": {
        const module = this.#loaded(node.template, names);
        if (typeof node.names === "string") names.own.set(node.names, [{ type: "module", names: module }]);
        else for (const [name, alias] of node.names) names.own.set(alias, module.own.get(name) ?? []);
        return;
      }
      case "block":
        inner.own.set("super", []);
        return this.#body(node.body, inner);
    }
  }

  #bindAfresh(target: Target, shapes: Shape[], names: Names): void {
    const wasUncertain = this.#isUncertain;
    this.#isUncertain = false;
    this.#bind(target, shapes, names);
    this.#isUncertain = wasUncertain;
  }

  #macro(macro: MacroDefinition, names: Names, args: Shape[][], keywords: Map<string, Shape[]>): void {
    const inner = new Names(names);
    for (const name of ["varargs", "kwargs", "caller"]) inner.own.set(name, []);
    macro.parameters.forEach(({ name, fallback }, index) =>
      inner.own.set(name, args[index] ?? keywords.get(name) ?? (fallback ? this.#value(fallback, inner) : [])),
    );
    this.#body(macro.body, inner);
  }

  #tested(node: Expression, names: Names): Shape[] {
    return mark(this.#value(node, names), "isTested");
  }

  #arguments(args: Arguments, names: Names): Shape[][] {
    return argumentsOf(args).map((node) => this.#value(node, names));
  }

  #value(node: Expression | undefined, names: Names): Shape[] {
    spend(4);
    const shapes = ++this.#depth < MAX_DEPTH && node ? this.#shapes(node, names) : [];
    this.#depth--;
    return shapes;
  }

  #shapes(node: Expression, names: Names): Shape[] {
    const value = (child: Expression | undefined) => this.#value(child, names);
    switch (node.type) {
      case "literal":
        return [];
      case "name":
        return (
          names.get(node.name) ??
          (node.name === "self" ? [] : partOf([{ type: "variable", use: this.root }], node.name))
        );
      case "list":
      case "tuple":
        return [{ type: "items", of: node.items.flatMap(value) }];
      case "dict":
        return (node.entries.flat().forEach(value), []);
      case "concat":
        return node.items.flatMap(value);
      case "attribute":
        return partOf(value(node.object), node.name);
      case "item":
        return (value(node.key), partOf(value(node.object), textOf(node.key) ?? null));
      case "slice":
        return (node.bounds.forEach(value), value(node.object));
      case "call":
        return this.#call(node, names);
      case "filter":
        return this.#filter(node.name.replace(/^.*\./, ""), value(node.input), node.args, names);
      case "test":
        this.#arguments(node.args, names);
        return (mark(value(node.input), "isTested"), []);
      case "unary":
        return (node.operator === "not" ? this.#tested(node.operand, names) : value(node.operand), []);
      case "binary": {
        const sides = [...value(node.left), ...value(node.right)];
        return node.operator === "+" ? sides : [];
      }
      case "and":
      case "or":
        return [...this.#tested(node.left, names), ...value(node.right)];
      case "compare":
        return (this.#compare([node.first, ...node.rest.map(([, operand]) => operand)], node.rest[0]![0], names), []);
      case "choice":
        return (this.#tested(node.condition.test, names), [...value(node.chosen), ...value(node.otherwise)]);
    }
  }

  #compare(operands: Expression[], operator: string, names: Names): void {
    const literals = operands.flatMap((node) => (node.type === "list" || node.type === "tuple" ? node.items : [node]));
    const texts = literals.map(textOf).filter((text) => text !== undefined);
    operands.forEach((node, index) => {
      for (const shape of this.#tested(node, names)) {
        const isContainer = index > 0 && operator.endsWith("in");
        if (shape.type === "variable" && !isContainer)
          shape.use.comparedWith = [...new Set([...shape.use.comparedWith, ...texts])];
      }
    });
  }

  #call({ callee, args }: ExpressionOf<"call">, names: Names): Shape[] {
    const [first, second] = args.positional;
    if (callee.type === "name" && !names.get(callee.name)) {
      // A function, and no variable. Two lookups lead on to more.
      const [plugin, term] = [textOf(first)?.replace(/^.*\./, ""), textOf(second)];
      if (plugin === "template" && second) this.#loaded(second, new Names());
      this.#arguments(args, names);
      return plugin === "vars" && term ? partOf([{ type: "variable", use: this.root }], term) : [];
    }
    const object = this.#value(callee.type === "attribute" ? callee.object : callee, names);
    if (callee.type === "attribute" && !object.some(({ type }) => type === "module"))
      return this.#filter(callee.name, object, args, names);
    const values = this.#arguments(args, names);
    const keywords = new Map(args.keywords.map(([name], index) => [name, values[args.positional.length + index]!]));
    for (const shape of callee.type === "attribute" ? partOf(object, callee.name) : object)
      if (shape.type === "macro" && this.#mayVisit(args))
        this.#macro(shape.macro, shape.names, values.slice(0, args.positional.length), keywords);
    return [];
  }

  /** A filter or a method. */
  #filter(name: string, input: Shape[], args: Arguments, names: Names): Shape[] {
    const [first = [], second = []] = this.#arguments(args, names);
    const firstText = textOf(args.positional[0]);
    const attribute = name.endsWith("attr")
      ? firstText
      : textOf(args.keywords.find(([key]) => key === "attribute")?.[1]);
    const reached = attribute === undefined ? [] : follow(itemsOf(input), attribute);
    if (name === "default" || name === "d") {
      for (const use of usesOf(input)) use.fallback ??= scalarOf(args.positional[0]);
      return [...input, ...first];
    }
    if (name === "select" && /search|match|regex|contains/.test(firstText ?? ""))
      for (const use of usesOf(itemsOf(input))) use.contains ??= /[\w/-]+/.exec(textOf(args.positional[1]) ?? "")?.[0];
    if (name === "get") return [...partOf(mark(input, "isKeyed"), firstText ?? null), ...second];
    if (name === "ternary") return (mark(input, "isTested"), [...first, ...second]);
    if (name === "combine" || name === "union")
      return [...mark(input, name === "union" ? "isLooped" : "isKeyed"), ...first];
    if (name === "keys" || name === "values")
      return [{ type: "items", of: name === "keys" ? (mark(input, "isKeyed"), []) : itemsOf(mark(input, "isKeyed")) }];
    if (GIVES_ENTRIES.has(name)) return [{ type: "entries", of: itemsOf(mark(input, "isKeyed")) }];
    if (name === "map") return (itemsOf(input), [{ type: "items", of: reached }]);
    if (KEEPS_ITEMS.has(name)) return mark(input, "isLooped");
    if (PICKS_ITEM.has(name)) return itemsOf(input);
    if (name === "join") return itemsOf(first.length > 0 && input.length === 0 ? first : input);
    return KEEPS_VALUE.has(name) ? input : [];
  }
}

/** Without rendering. The children of the result are the variables. A source with a `path` is a variable's text. */
export function listUses(sources: Iterable<Source>, load: Loader): VariableUse {
  const survey = new Survey(load);
  for (const source of sources) survey.file(source, source.path ? "variable" : "file", new Names());
  return survey.root;
}
