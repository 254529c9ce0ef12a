import type { ASTNode } from "@marcbachmann/cel-js";
import { spend } from "../../../../core/budget.ts";
import { decodeUtf8, encodeUtf8 } from "../../../../core/bytes.ts";
import { quoted } from "../node.ts";
import { fail, OPERATIONS, truth, TYPE_NAMES } from "./functions.ts";
import { EvaluationFault, known, Optional, Unsupported, unsupported, type Value } from "./values.ts";

// The library only parses: its evaluator has no budget, and matches with JavaScript's backtracking regexes.

type Scope = Readonly<Record<string, Value>>;

const ESCAPES: Record<string, string> = { underscores: "__", dot: ".", dash: "-", slash: "/" };

/** A field that is no identifier, or is a keyword, is spelled as `x__dash__y` or `__namespace__`. */
const fieldNamed = (name: string): string =>
  /^__[a-z]+__$/.test(name)
    ? name.slice(2, -2)
    : name.replace(/__(underscores|dot|dash|slash)__/g, (_, word: string) => ESCAPES[word]!);

function find(holder: Value, key: Value): Value | undefined {
  if (holder instanceof Map && typeof key === "string") return holder.get(key);
  return Array.isArray(holder) && typeof key === "bigint" ? holder[Number(key)] : unsupported();
}

/** After one `?`, the rest of a chain is optional too. */
function select(holder: Value, key: Value, isOptional: boolean, name: string): Value {
  if (holder instanceof Optional) return holder.value === undefined ? holder : select(holder.value, key, true, name);
  const found = find(holder, key);
  if (found === undefined) return isOptional ? new Optional() : fail(`${name} is not set`);
  return isOptional ? new Optional(known(found)) : known(found);
}

/** One test that gives `decisive` settles it, whatever went wrong in the others. */
function settle<Item>(items: readonly Item[], test: (item: Item) => Value, decisive: boolean): boolean {
  let trouble: Error | undefined;
  for (const item of items) {
    try {
      if (truth(test(item)) === decisive) return decisive;
    } catch (error) {
      if (!(error instanceof Unsupported || error instanceof EvaluationFault)) throw error;
      spend(100);
      if (!(trouble instanceof Unsupported)) trouble = error;
    }
  }
  if (trouble) throw trouble;
  return !decisive;
}

type Macro = (items: Value[], body: (item: Value) => Value) => Value;

const MACROS = new Map<string, Macro>([
  ["all", (items, body) => settle(items, body, false)],
  ["exists", (items, body) => settle(items, body, true)],
  ["exists_one", (items, body) => items.filter((item) => truth(body(item))).length === 1],
  ["filter", (items, body) => items.filter((item) => truth(body(item)))],
  ["map", (items, body) => items.map(body)],
]);

function call(name: string, operands: readonly ASTNode[], scope: Scope): Value {
  const [first, variable, body] = operands;
  if (name === "has" && first?.op === ".") {
    const holder = evaluate(first.args[0], scope);
    const inner = holder instanceof Optional ? holder.value : holder;
    return inner !== undefined && find(inner, fieldNamed(first.args[1])) !== undefined;
  }
  const macro = operands.length === 3 && MACROS.get(name);
  if (macro && variable?.op === "id") {
    const range = evaluate(first!, scope);
    const items = range instanceof Map ? [...range.keys()] : Array.isArray(range) ? range : unsupported();
    return macro(items, (item) => evaluate(body!, { ...scope, [variable.args]: item }));
  }
  const operation = OPERATIONS.get(`${name}/${operands.length}`) ?? unsupported();
  return operation(...operands.map((operand) => evaluate(operand, scope)));
}

/** Throws `Unsupported` or an `EvaluationFault`. */
export function evaluate(node: ASTNode, scope: Scope): Value {
  spend(2);
  const inner = (each: ASTNode) => evaluate(each, scope);
  switch (node.op) {
    case "value":
      if (typeof node.args === "string") return encodeUtf8(node.args);
      return typeof node.args === "object" && node.args !== null ? unsupported() : node.args;
    case "id":
      if (Object.hasOwn(scope, node.args)) return known(scope[node.args]!);
      return Object.values(TYPE_NAMES).find((name) => name === node.args) ?? unsupported();
    case ".":
    case ".?": {
      const name = fieldNamed(node.args[1]);
      return select(inner(node.args[0]), name, node.op === ".?", quoted(decodeUtf8(name)));
    }
    case "[]":
    case "[?]":
      // The key may be a credential.
      return select(inner(node.args[0]), inner(node.args[1]), node.op === "[?]", "an item that it reads");
    case "list":
      return node.args.map(inner);
    case "map":
      return unsupported();
    case "?:":
      return inner(node.args[truth(inner(node.args[0])) ? 1 : 2]);
    case "||":
    case "&&":
      return settle(node.args, inner, node.op === "||");
    case "call":
      return call(node.args[0], node.args[1], scope);
    case "rcall":
      return call(node.args[0], [node.args[1], ...node.args[2]], scope);
    default:
      return call(node.op, [node.args].flat(), scope);
  }
}
