import { spend } from "../../../core/budget.ts";
import { PythonError } from "../errors.ts";
import type { Source } from "../host.ts";
import { Callable } from "../objects.ts";
import type { MacroDefinition } from "../syntax/tree.ts";
import { Dict, type Keywords, Tuple, Undefined, type Value } from "../values.ts";
import { evaluate } from "./expressions.ts";
import { capture, listing } from "./output.ts";
import type { Run } from "./run.ts";
import { Scope } from "./scope.ts";

export class Macro extends Callable {
  readonly typeName = "Macro";
  override readonly acceptsUndefined = true;
  readonly #definition: MacroDefinition;
  readonly #scope: Scope;
  readonly #source: Source;
  readonly #run: Run;

  constructor(definition: MacroDefinition, scope: Scope, run: Run) {
    super();
    this.#definition = definition;
    this.#scope = scope;
    this.#source = run.source;
    this.#run = run;
  }

  override repr(): string {
    return `<Macro '${this.#definition.name}'>`;
  }

  override attribute(name: string): Value | undefined {
    const { parameters, mentions } = this.#definition;
    if (name === "name") return this.#definition.name;
    if (name === "arguments") return new Tuple(parameters.map((parameter) => parameter.name));
    return ["catch_kwargs", "catch_varargs", "caller"].includes(name)
      ? mentions.has(name.replace("catch_", ""))
      : undefined;
  }

  call(args: readonly Value[], keywords: Keywords): Value {
    const { name, parameters, body, givesIncludes } = this.#definition;
    const run = this.#run;
    const scope = new Scope(this.#scope);
    scope.uncaptured = givesIncludes ? listing() : undefined;
    spend(20 + parameters.length * 2);
    for (const [parameter, value] of this.#match(args, keywords)) {
      scope.names.set(parameter, value);
      run.observer?.bound(scope, parameter, value, true);
    }
    return run.within(name, this.#source, () => {
      for (const { name: parameter, fallback } of parameters) {
        if (scope.names.has(parameter)) continue;
        const value = fallback
          ? evaluate(fallback, scope, run)
          : new Undefined(`parameter '${parameter}' was not provided`);
        scope.names.set(parameter, value);
        if (fallback) run.observer?.bound(scope, parameter, value);
      }
      const printed = capture(body, scope, run);
      return scope.uncaptured ?? printed;
    });
  }

  #match(args: readonly Value[], keywords: Keywords): Map<string, Value> {
    const { name, parameters, mentions } = this.#definition;
    const unused = new Map(keywords);
    const matched = new Map<string, Value>();
    const take = (parameter: string) => {
      if (unused.has(parameter)) matched.set(parameter, unused.get(parameter)!);
      return unused.delete(parameter);
    };
    parameters.forEach((parameter, index) =>
      index < args.length ? matched.set(parameter.name, args[index]!) : take(parameter.name),
    );
    const takesCaller = mentions.has("caller") && !parameters.some((parameter) => parameter.name === "caller");
    if (takesCaller && !take("caller")) matched.set("caller", new Undefined("No caller defined"));
    if (mentions.has("kwargs")) matched.set("kwargs", new Dict(unused));
    else if (unused.size > 0)
      throw new PythonError(`macro '${name}' takes no keyword argument '${[...unused.keys()][0]}'`);
    if (mentions.has("varargs")) matched.set("varargs", new Tuple(args.slice(parameters.length)));
    else if (args.length > parameters.length)
      throw new PythonError(`macro '${name}' takes not more than ${parameters.length} argument(s)`);
    return matched;
  }
}
