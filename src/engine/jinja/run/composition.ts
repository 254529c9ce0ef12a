import { spend } from "../../../core/budget.ts";
import { builtin } from "../builtin.ts";
import { PythonError } from "../errors.ts";
import type { Source } from "../host.ts";
import { BuiltinFunction } from "../objects.ts";
import { repr } from "../printing.ts";
import { type StatementOf, SyntaxFault } from "../syntax/tree.ts";
import { type Template, templateOf } from "../template.ts";
import { asString, isTruthy, iterate, PythonObject, Undefined, type Value } from "../values.ts";
import { evaluate } from "./expressions.ts";
import { join, type Output, printed } from "./output.ts";
import type { Run } from "./run.ts";
import { type Lineage, Scope } from "./scope.ts";

/** The outputs of templates that have passed an `extends`, after which only their blocks print. */
const muted = new WeakSet<Output>();

export const isExtending = (output: Output): boolean => muted.has(output);

/** For the body of a `filter` block, which is muted if its surroundings are. */
export function outputWithin(outer: Output): Output {
  const output: Output = [];
  if (muted.has(outer)) muted.add(output);
  return output;
}

/** Runs a template in a top scope of its own below `outer`, and then those that it extends. */
export function executeTemplate(template: Template, outer: Scope | undefined, output: Output, run: Run): Scope {
  spend(30);
  const scope = new Scope(outer, template);
  const { templates } = scope.lineage;
  scope.names.set("self", new Blocks(scope, run));
  const wasMuted = muted.delete(output);
  const executeFrom = (level: number): void => {
    const { requirements, body, shadowed } = templates[level]!;
    spend(requirements.length + shadowed.size);
    scope.pending = new Set(shadowed);
    const absent = requirements.find(({ kind, name }) => !run.context.has(kind, name));
    if (absent) throw new SyntaxFault(`No ${absent.kind} named '${absent.name}'.`, absent.at);
    run.execute(body, scope, output, run);
    muted.delete(output);
    const parent = templates[level + 1]?.source;
    if (parent) run.within(parent.location.file, parent, () => executeFrom(level + 1));
  };
  executeFrom(0);
  if (wasMuted) muted.add(output);
  return scope;
}

const loaded = (source: Source, { lineage }: Scope): Template =>
  templateOf(source, "loaded", lineage.templates[0]!.settings);

/** An `include` may name several templates, and takes the first that exists. */
function load(node: StatementOf<"include" | "import" | "extends">, scope: Scope, run: Run): Source | undefined {
  const { at } = run;
  const value = evaluate(node.template, scope, run);
  run.at = at;
  if (value instanceof Undefined) return (run.stumble(value), undefined);
  for (const candidate of node.type === "include" && typeof value !== "string"
    ? iterate(isTruthy(value) ? value : [])
    : [value]) {
    spend(20);
    const source = candidate instanceof Undefined ? undefined : run.context.host.template(asString(candidate));
    if (source) return source;
  }
  if (node.type === "include" && node.isOptional) return undefined;
  throw new PythonError(`template not found: ${repr(value)}`);
}

export function executeInclude(node: StatementOf<"include">, scope: Scope, output: Output, run: Run): void {
  const source = load(node, scope, run);
  if (!source) return;
  const target = node.hasContext ? output : (scope.uncaptured ?? output);
  run.within(source.location.file, source, () =>
    executeTemplate(loaded(source, scope), node.hasContext ? scope : undefined, target, run),
  );
}

export class Module extends PythonObject {
  readonly typeName = "TemplateModule";
  readonly #scope: Scope;
  /** What it printed, which is what printing it gives. */
  readonly output: Output;
  readonly #text: () => string;

  constructor(scope: Scope, output: Output, text: () => string) {
    super();
    this.#scope = scope;
    this.output = output;
    this.#text = text;
  }

  override attribute(name: string): Value | undefined {
    return name.startsWith("_") || name === "self" ? undefined : this.#scope.names.get(name);
  }

  override str(): string {
    return this.#text();
  }
}

/** A module's macros see the names as they were at the import. Later ones at the top show through, if it had any. */
function snapshotOf(scope: Scope, run: Run): Scope {
  const { top, templates } = scope.lineage;
  const outer = scope !== top ? snapshotOf(scope.parent!, run) : top.names.size > ["self"].length ? top : top.parent;
  const copy = new Scope(outer, templates[0]);
  spend(scope.names.size * 2);
  for (const [name, value] of scope.names) copy.names.set(name, value);
  run.observer?.copied(scope, copy);
  return copy;
}

export function executeImport(node: StatementOf<"import">, scope: Scope, run: Run): void {
  const source = load(node, scope, run);
  if (!source) return;
  const { file } = source.location;
  const output: Output = [];
  const outer = node.hasContext ? snapshotOf(scope, run) : undefined;
  const top = run.within(file, source, () => executeTemplate(loaded(source, scope), outer, output, run));
  const module = new Module(top, output, () => printed(join(output, run) ?? "", run));
  if (typeof node.names === "string") return scope.set(node.names, module);
  for (const [name, alias] of node.names) {
    const exported = module.attribute(name);
    scope.set(
      alias,
      exported === undefined ? new Undefined(`the template '${file}' does not export '${name}'`) : exported,
    );
  }
}

export function executeExtends(node: StatementOf<"extends">, scope: Scope, output: Output, run: Run): void {
  if (isExtending(output)) throw new PythonError("extended multiple times");
  const source = load(node, scope, run);
  if (!source) return;
  scope.lineage.templates.push(run.within(source.location.file, source, () => loaded(source, scope)));
  muted.add(output);
}

const definers = ({ templates }: Lineage, name: string): Template[] => (
  spend(templates.length),
  templates.filter(({ blocks }) => blocks.has(name))
);

/** Runs the first definition of a block. The others are its `super`. */
function executeDefinition(
  name: string,
  [template, ...others]: Template[],
  outer: Scope,
  output: Output,
  run: Run,
): void {
  const block = template!.blocks.get(name)!;
  if (block.isRequired) throw new PythonError(`Required block '${name}' not found`);
  const scope = new Scope(outer);
  scope.uncaptured = undefined;
  scope.isBlock = true;
  scope.pending = new Set(block.shadowed);
  spend(block.shadowed.size);
  scope.names.set("self", new Blocks(outer, run));
  scope.names.set(
    "super",
    others.length > 0
      ? blockFunction(name, others, outer, run)
      : new Undefined(`there is no parent block called '${name}'.`),
  );
  run.within(name, template!.source, () => run.execute(block.body, scope, output, run));
}

function blockFunction(name: string, templates: Template[], outer: Scope, run: Run): Value {
  const render = () => {
    const output: Output = [];
    executeDefinition(name, templates, outer, output, run);
    return join(output, run);
  };
  return new BuiltinFunction(name, builtin("", render));
}

export function executeBlock({ name, isScoped }: StatementOf<"block">, scope: Scope, output: Output, run: Run): void {
  const { lineage } = scope;
  // After an `extends`, a block inside a loop prints all the same.
  if (isExtending(output) && scope === lineage.top) return;
  const wasMuted = muted.delete(output);
  executeDefinition(name, definers(lineage, name), isScoped ? scope : lineage.top, output, run);
  if (wasMuted) muted.add(output);
}

/** The variable `self`. */
class Blocks extends PythonObject {
  readonly typeName = "TemplateReference";
  readonly #outer: Scope;
  readonly #run: Run;

  constructor(outer: Scope, run: Run) {
    super();
    this.#outer = outer;
    this.#run = run;
  }

  override attribute(name: string): Value | undefined {
    const templates = definers(this.#outer.lineage, name);
    return templates.length > 0 ? blockFunction(name, templates, this.#outer, this.#run) : undefined;
  }
}
