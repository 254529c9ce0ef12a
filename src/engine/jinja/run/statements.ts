import { limitNodes, spend } from "../../../core/budget.ts";
import { PythonError } from "../errors.ts";
import { Namespace } from "../objects.ts";
import type { Statement, StatementOf, Target } from "../syntax/tree.ts";
import { iterate, Undefined, type Value } from "../values.ts";
import {
  executeBlock,
  executeExtends,
  executeImport,
  executeInclude,
  isExtending,
  Module,
  outputWithin,
} from "./composition.ts";
import { applyFilter, call, decide, evaluate, lookUp } from "./expressions.ts";
import { Loop } from "./loop.ts";
import { Macro } from "./macro.ts";
import { capture, join, type Output, write, writeText } from "./output.ts";
import type { Run } from "./run.ts";
import { Scope } from "./scope.ts";

function assign(target: Target, value: Value, scope: Scope, run: Run): void {
  spend(2);
  if (target.type === "name") {
    scope.set(target.name, value);
    run.observer?.bound(scope, target.name, value);
  } else if (target.type === "attribute") {
    const namespace = lookUp(target.namespace, scope, run);
    if (!(namespace instanceof Namespace)) throw new PythonError("cannot assign attribute on non-namespace object");
    namespace.attributes.set(target.name, value);
    run.observer?.stored(namespace, target.name);
  } else {
    const { length } = target.items;
    const values = value instanceof Undefined ? (run.stumble(value), target.items.map(() => value)) : iterate(value);
    if (values.length !== length)
      throw new PythonError(
        `${values.length < length ? "not enough" : "too many"} values to unpack (expected ${length}, got ${values.length})`,
      );
    target.items.forEach((item, index) => assign(item, values[index]!, scope, run));
  }
}

function executeLoop(
  node: StatementOf<"for">,
  source: Value,
  depth: number,
  scope: Scope,
  output: Output,
  run: Run,
): void {
  run.at = node.at;
  const all = source instanceof Undefined ? (run.stumble(source), []) : iterate(source);
  run.observer?.decided(node.source, all.length > 0);
  const inTurn = (index: number, job: (inner: Scope) => void) => {
    const turn = () => {
      const inner = new Scope(scope);
      spend(6);
      run.at = node.at;
      run.namePart(source, BigInt(index), all[index]!);
      assign(node.target, all[index]!, inner, run);
      job(inner);
    };
    if (run.observer) run.observer.turn(all[index]!, index, turn);
    else turn();
  };
  const { filter } = node;
  const passed: number[] = [];
  if (filter) all.forEach((_, index) => inTurn(index, (inner) => decide(filter, inner, run) && passed.push(index)));
  // Without a filter it is the list itself, so the loop sees what its body appends.
  const items = filter ? passed.map((index) => all[index]!) : all;
  const home = run.source;
  const recurse = (children: Value) =>
    run.within("loop", home, () => {
      const nested: Output = [];
      executeLoop(node, children, depth + 1, scope, nested, run);
      return join(nested, run);
    });
  const loop = new Loop(items, depth, node.isRecursive ? recurse : undefined);
  const runBody = (inner: Scope) => {
    if (node.definesLoop) inner.names.set("loop", loop);
    execute(node.body, inner, output, run);
  };
  const isEmpty = items.length === 0;
  for (let index = 0; index < items.length; index++) inTurn(passed[(loop.index = index)] ?? index, runBody);
  if (isEmpty) execute(node.otherwise, new Scope(scope), output, run);
}

function executeCapture(node: StatementOf<"capture">, scope: Scope, output: Output, run: Run): void {
  const inner = new Scope(scope);
  inner.uncaptured ??= output;
  const produce = () =>
    node.filters.reduce(
      (input, filter) => applyFilter(filter, input, inner, run),
      capture(node.body, inner, run, node.target ? [] : outputWithin(output)),
    );
  const value = run.observer && node.filters.length > 0 ? run.observer.derived(produce) : produce();
  run.at = node.at;
  if (node.target) assign(node.target, value, scope, run);
  else write(output, value, run);
}

function executeCall(node: StatementOf<"call">, scope: Scope, output: Output, run: Run): void {
  const produce = () => call(node.call, scope, run, new Macro(node.caller, scope, run));
  const value = run.observer ? run.observer.expression(node.call, scope, produce) : produce();
  run.at = node.at;
  write(output, value, run);
}

function executeOne(node: Statement, scope: Scope, output: Output, run: Run): void {
  switch (node.type) {
    case "text":
      return isExtending(output) ? undefined : writeText(node, output, run);
    case "print": {
      if (isExtending(output)) return;
      const value = evaluate(node.value, scope, run);
      run.at = node.at;
      if (value instanceof Module) return value.output.forEach((piece) => write(output, piece, run));
      return write(output, run.placed(value), run);
    }
    case "if":
      return execute(
        node.branches.find(({ condition }) => decide(condition, scope, run))?.body ?? node.otherwise,
        scope,
        output,
        run,
      );
    case "for":
      return executeLoop(node, evaluate(node.source.test, scope, run), 0, scope, output, run);
    case "set":
      return assign(node.target, evaluate(node.value, scope, run), scope, run);
    case "capture":
      return executeCapture(node, scope, output, run);
    case "with": {
      const inner = new Scope(scope);
      for (const [target, value] of node.bindings) assign(target, evaluate(value, scope, run), inner, run);
      return execute(node.body, inner, output, run);
    }
    case "macro":
      return scope.set(node.macro.name, new Macro(node.macro, scope, run));
    case "call":
      return executeCall(node, scope, output, run);
    case "include":
      return executeInclude(node, scope, output, run);
    case "import":
      return executeImport(node, scope, run);
    case "extends":
      return executeExtends(node, scope, output, run);
    case "block":
      return executeBlock(node, scope, output, run);
  }
}

export function execute(body: readonly Statement[], scope: Scope, output: Output, run: Run): void {
  run.descend();
  for (const node of body) {
    spend(2);
    limitNodes();
    run.at = node.at;
    if (run.observer) run.observer.statement(() => executeOne(node, scope, output, run));
    else executeOne(node, scope, output, run);
  }
  run.ascend();
}
