import { spend, spendOnBytes } from "../../core/budget.ts";
import { type Builtin, NO_KEYWORDS } from "./builtin.ts";
import { type Place, PythonError, TemplateFault, UrgentError } from "./errors.ts";
import { FILTERS } from "./filters/index.ts";
import type { Context, Host, Source } from "./host.ts";
import { builtinNamed } from "./methods/index.ts";
import { Callable, Namespace, NOTHING, Range } from "./objects.ts";
import { str } from "./printing.ts";
import { executeTemplate } from "./run/composition.ts";
import { finalized, join, type Output, printed } from "./run/output.ts";
import { failed, placeOf, Run, type RunOptions } from "./run/run.ts";
import { Scope } from "./run/scope.ts";
import { execute } from "./run/statements.ts";
import { hasJinja, type Settings } from "./syntax/settings.ts";
import { countTrailingNewlines, type Reading, templateOf } from "./template.ts";
import { TESTS } from "./tests.ts";
import { type Keywords, Lazy, Tuple, typeName, Undefined, type Value } from "./values.ts";

export const shortName = (name: string): string => name.replace(/^ansible\.(?:builtin|legacy)\./, "");

/** Refuses what Ansible cannot keep in a variable, and so not have as a template's whole result. */
function storable(value: Value): Value {
  if (value instanceof Range || value instanceof Callable || value instanceof Namespace || value === NOTHING)
    throw new PythonError(`Type '${typeName(value)}' is unsupported for variable storage.`);
  return value instanceof Tuple ? finalized([...value.items], storable) : value;
}

/** The error of a variable's template, or of one that is looked up, counts only once the value is looked at. */
function deferring(render: () => Value): Value {
  try {
    return render();
  } catch (error) {
    if (!(error instanceof TemplateFault) || error.isUrgent) throw error;
    return failed(error);
  }
}

/** Renders templates for one host. Use it inside `withBudget`. Its errors are `TemplateFault`s. */
export class Templar implements Context {
  readonly host: Host;
  readonly run: Run;
  #locals: Keywords = NO_KEYWORDS;
  readonly #resolving = new Set<Source>();

  constructor(host: Host, options: RunOptions = {}) {
    this.host = host;
    this.run = new Run(this, execute, options);
  }

  get source(): Source {
    return this.run.source;
  }

  get place(): Place {
    return placeOf(this.run.position);
  }

  /** As the template module prints it. */
  renderFile(source: Source): string {
    const text = this.#render(source, "file", (value) =>
      typeof value === "string" || value === null ? (value ?? "") : printed(finalized(value, storable), this.run),
    );
    if (!(text instanceof Undefined)) return str(text);
    throw text.failure ?? new TemplateFault("template", text.message, text.place!, text.path);
  }

  evaluateFile(source: Source, locals: Keywords, settings?: Partial<Settings>): Value {
    if (hasJinja(source.text) && !hasJinja(source.text, settings)) this.run.unrendered.set(source.text, source);
    const outer = this.#locals;
    if (locals.size > 0) this.#locals = new Map([...outer, ...locals]);
    try {
      return deferring(() => this.#render(source, "file", (value) => value, settings));
    } finally {
      this.#locals = outer;
    }
  }

  renderValue(source: Source): Value {
    const render = () => this.#render(source, "variable", (value) => value);
    return this.run.observer ? this.run.observer.variable(source, render) : render();
  }

  lazy(source: Source): Lazy {
    let value: Value | undefined;
    return new Lazy(() => (value === undefined ? (value = this.#resolve(source)) : value));
  }

  variable(name: string): Value {
    spend(10);
    if (this.#locals.has(name)) return this.#locals.get(name)!;
    const found = this.host.variable(name, this);
    const value = found === undefined ? new Undefined(`'${name}' is undefined`) : found;
    this.run.nameVariable(value, [name]);
    return value;
  }

  isConstant(text: string): boolean {
    spendOnBytes(this.source.text.length);
    return ["'", '"'].some((quote) => this.source.text.includes(quote + text + quote));
  }

  has(kind: "filter" | "test", name: string): boolean {
    return this.#builtin(kind, name) !== undefined;
  }

  applyFilter(name: string, args: readonly Value[], keywords: Keywords = NO_KEYWORDS): Value {
    return this.#apply("filter", name, args, keywords);
  }

  applyTest(name: string, args: readonly Value[], keywords: Keywords = NO_KEYWORDS): Value {
    return this.#apply("test", name, args, keywords);
  }

  #builtin(kind: "filter" | "test", name: string): Builtin | undefined {
    return this.host[kind](name) ?? builtinNamed(kind === "filter" ? FILTERS : TESTS, shortName(name));
  }

  #apply(kind: "filter" | "test", name: string, args: readonly Value[], keywords: Keywords): Value {
    const builtin = this.#builtin(kind, name);
    if (!builtin) throw new UrgentError(`No ${kind} named '${name}'.`);
    this.run.descend();
    const result = this.run.invoke(`the ${kind} '${name}' failed`, builtin, args, keywords);
    this.run.ascend();
    return result;
  }

  #resolve(source: Source): Value {
    if (this.#resolving.has(source))
      return deferring(() => this.run.within(nameOf(source), source, () => refuseLoop(source)));
    try {
      this.#resolving.add(source);
      return deferring(() => this.renderValue(source));
    } finally {
      this.#resolving.delete(source);
    }
  }

  #render(source: Source, reading: Reading, finish: (value: Value) => Value, settings?: Partial<Settings>): Value {
    const { run } = this;
    const render = () => {
      const template = templateOf(source, reading, settings);
      const output: Output = [];
      executeTemplate(template, new Scope(), output, run);
      const value = join(output, run);
      if (typeof value !== "string") return finish(value);
      return value + "\n".repeat(Math.max(template.trailingNewlines - countTrailingNewlines(value), 0));
    };
    return run.within(nameOf(source), source, () => run.placed(run.attempt(() => run.strictly(false, render))));
  }
}

const nameOf = ({ path, location }: Source): string => path?.join(".") ?? location.file;

function refuseLoop(source: Source): never {
  throw new PythonError(`Recursive loop detected: '${nameOf(source)}' needs its own value`);
}
