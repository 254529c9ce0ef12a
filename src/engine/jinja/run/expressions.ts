import { getAttribute, getItem, getSlice } from "../access.ts";
import { NO_KEYWORDS } from "../builtin.ts";
import { PythonError } from "../errors.ts";
import { GLOBALS } from "../globals.ts";
import { builtinNamed } from "../methods/index.ts";
import { BuiltinFunction, Callable, NOTHING } from "../objects.ts";
import { holds, operate, operateUnary } from "../operators.ts";
import { joined, str } from "../printing.ts";
import type { Arguments, Condition, Expression, ExpressionOf, FilterCall } from "../syntax/tree.ts";
import {
  asString,
  Dict,
  isTruthy,
  literal,
  iterate,
  type Keywords,
  Tuple,
  typeName,
  Undefined,
  UndefinedUse,
  type Value,
} from "../values.ts";
import type { Run } from "./run.ts";
import type { Scope } from "./scope.ts";

export function lookUp(name: string, scope: Scope, run: Run): Value {
  const owner = scope.ownerOf(name);
  if (scope.isPending(name))
    return run.placed(new Undefined(`'${name}' is undefined here, because the template sets it further down`));
  if (owner) return owner === scope.variables ? run.fetched(owner.names.get(name)!) : owner.names.get(name)!;
  const variable = scope.variables ? run.context.variable(name) : new Undefined(`'${name}' is undefined`);
  if (variable instanceof Undefined && !variable.place) {
    const global = run.context.host.global(name) ?? builtinNamed(GLOBALS, name);
    return global ? new BuiltinFunction(name, global) : run.placed(variable);
  }
  scope.variables?.names.set(name, variable);
  return run.fetched(variable);
}

function evaluateArguments(args: Arguments, scope: Scope, run: Run): [Value[], Keywords] {
  let positional = args.positional.map((node) => evaluate(node, scope, run));
  if (args.spread) positional = positional.concat(iterate(evaluate(args.spread, scope, run)));
  if (args.keywords.length === 0 && !args.spreadKeywords) return [positional, NO_KEYWORDS];
  const keywords = new Map(args.keywords.map(([name, node]) => [name, evaluate(node, scope, run)]));
  if (args.spreadKeywords) {
    const more = evaluate(args.spreadKeywords, scope, run);
    if (more instanceof Undefined) throw new UndefinedUse(more);
    if (!(more instanceof Dict)) throw new PythonError(`argument after ** must be a mapping, not ${typeName(more)}`);
    for (const [name, value] of more.entries()) {
      if (keywords.has(asString(name))) throw new PythonError(`got multiple values for argument '${asString(name)}'`);
      keywords.set(asString(name), value);
    }
  }
  return [positional, keywords];
}

export function applyFilter(call: FilterCall, input: Value, scope: Scope, run: Run, isTest = false): Value {
  const [args, keywords] = evaluateArguments(call.args, scope, run);
  run.at = call.at;
  return run.context[isTest ? "applyTest" : "applyFilter"](call.name, [input, ...args], keywords);
}

/** `caller` is the body of a `call` block. */
export function call(node: ExpressionOf<"call">, scope: Scope, run: Run, caller?: Value): Value {
  const callee = evaluate(node.callee, scope, run);
  const [args, keywords] = evaluateArguments(node.args, scope, run);
  run.at = node.at;
  if (callee instanceof Undefined) return calledUndefined(callee, node.callee, run);
  if (!(callee instanceof Callable)) throw new PythonError(`'${typeName(callee)}' object is not callable`);
  return run.invoke("", callee, args, caller ? new Map(keywords).set("caller", caller) : keywords);
}

/** In `name.split()`, what is missing is `name`, and not a key of it. */
function calledUndefined({ message, path, failure, place }: Undefined, callee: Expression, run: Run): Value {
  const shorter = callee.type === "attribute" && path && path.length > 1 ? path.slice(0, -1) : undefined;
  return run.placed(Object.assign(new Undefined(message, shorter, failure), { place }));
}

/** Where the render carries on, an undefined condition does not hold. */
export function decide(condition: Condition, scope: Scope, run: Run): boolean {
  const value = evaluate(condition.test, scope, run);
  const isMet = value instanceof Undefined ? (run.stumble(value), false) : isTruthy(value);
  run.observer?.decided(condition, isMet);
  return isMet;
}

function part(node: Expression, object: Value, key: Value, run: Run): Value {
  run.at = node.at;
  // In `hostvars[name].ip`, what lies below the key cannot be asked for until the key is known.
  if (run.carriesOn && key instanceof Undefined) throw new UndefinedUse(run.firstUndefined([key, object])!);
  const found = node.type === "attribute" ? getAttribute(object, node.name) : getItem(object, key);
  run.namePart(object, key, found);
  return run.fetched(found);
}

/** The operands of an operator, which all must be defined. */
function operands(nodes: readonly Expression[], at: number, scope: Scope, run: Run): Value[] {
  const values = nodes.map((node) => evaluate(node, scope, run));
  run.at = at;
  const first = run.firstUndefined(values);
  if (first) throw new UndefinedUse(first);
  return values;
}

function compareChain({ first, rest, at }: ExpressionOf<"compare">, scope: Scope, run: Run): boolean {
  let left = evaluate(first, scope, run);
  return rest.every(([operator, node]) => {
    const right = evaluate(node, scope, run);
    run.at = at;
    run.firstUndefined([left, right]);
    const result = holds(operator, left, right);
    left = right;
    return result;
  });
}

function listed(item: Value, run: Run): Value {
  const source = run.unrendered.size > 0 && run.unrendered.get(item);
  return source ? run.context.lazy(source).resolve() : item;
}

function compute(node: Expression, scope: Scope, run: Run): Value {
  switch (node.type) {
    case "literal":
      return node.value;
    case "name":
      run.at = node.at;
      return lookUp(node.name, scope, run);
    case "list":
      return literal(node.items.map((item) => listed(evaluate(item, scope, run), run)));
    case "tuple":
      return new Tuple(node.items.map((item) => evaluate(item, scope, run)));
    case "dict":
      return literal(
        new Dict(node.entries.map(([key, item]) => [evaluate(key, scope, run), evaluate(item, scope, run)])),
      );
    case "concat":
      return joined(operands(node.items, node.at, scope, run).map(str));
    case "attribute":
      return part(node, evaluate(node.object, scope, run), node.name, run);
    case "item":
      return part(node, evaluate(node.object, scope, run), evaluate(node.key, scope, run), run);
    case "slice":
      return getSlice(
        evaluate(node.object, scope, run),
        ...node.bounds.map((bound) => (bound ? evaluate(bound, scope, run) : null)),
      );
    case "call":
      return call(node, scope, run);
    case "filter":
    case "test":
      return applyFilter(node, evaluate(node.input, scope, run), scope, run, node.type === "test");
    case "unary":
      return operateUnary(node.operator, evaluate(node.operand, scope, run));
    case "binary":
      return operate(node.operator, ...(operands([node.left, node.right], node.at, scope, run) as [Value, Value]));
    case "and":
    case "or": {
      const left = evaluate(node.left, scope, run);
      if (left instanceof Undefined) run.stumble(left);
      else if (isTruthy(left) === (node.type === "or")) return left;
      return evaluate(node.right, scope, run);
    }
    case "compare":
      return compareChain(node, scope, run);
    case "choice":
      if (decide(node.condition, scope, run)) return evaluate(node.chosen, scope, run);
      return node.otherwise ? evaluate(node.otherwise, scope, run) : NOTHING;
  }
}

/** An operation that stumbles on an undefined value is reported, and gives one that names nothing. */
function computeCarryingOn(node: Expression, scope: Scope, run: Run): Value {
  let isComplete = false;
  const value = run.attempt(() => {
    const result = compute(node, scope, run);
    isComplete = true;
    return result;
  });
  if (isComplete) return value;
  run.stumble(value as Undefined);
  return run.placed(new Undefined((value as Undefined).message));
}

export function evaluate(node: Expression, scope: Scope, run: Run): Value {
  run.descend();
  const work = run.carriesOn ? computeCarryingOn : compute;
  const value = run.observer
    ? run.observer.expression(node, scope, () => work(node, scope, run))
    : work(node, scope, run);
  run.ascend();
  return value;
}
