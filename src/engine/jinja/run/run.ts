import { exceeded, LimitError, limitNodes, spend } from "../../../core/budget.ts";
import type { Call, ValuePath } from "../../../core/diagnostic.ts";
import { pathStep } from "../access.ts";
import type { Builtin } from "../builtin.ts";
import { type Place, PythonError, TemplateFault, UrgentError } from "../errors.ts";
import type { Context, Source } from "../host.ts";
import { type Statement, SyntaxFault } from "../syntax/tree.ts";
import { locate } from "../template.ts";
import { defined, type Keywords, Undefined, UndefinedUse, type Value } from "../values.ts";
import type { Observer } from "./observer.ts";
import type { Scope } from "./scope.ts";

/** Of statements and expressions in one another, across calls. Python's stack ends at about the same depth. */
const MAX_DEPTH = 800;
const STEPS_PER_ERROR = 400;
const NESTING = "the nesting of macros, includes and variables";

/** Some browsers give a worker too small a stack for that depth. Firefox has an error of its own. */
const isStackOverflow = (error: unknown): boolean =>
  error instanceof Error &&
  (error.name === "InternalError" || (error instanceof RangeError && /call stack/i.test(error.message)));

/** A place that costs nothing to keep. */
export interface Position {
  readonly source: Source;
  readonly at: number;
  readonly caller: { name: string; position: Position } | undefined;
}

export function placeOf({ source, at, caller }: Position): Place {
  const callChain: Call[] = [];
  for (let call = caller; call; call = call.position.caller)
    callChain.push({ name: call.name, location: locate(call.position.source, call.position.at) });
  return { location: locate(source, at), callChain };
}

/** An error that counts only once the value is looked at. */
export const failed = (fault: TemplateFault): Undefined =>
  Object.assign(new Undefined(fault.message, undefined, fault), { place: fault.place });

type Execute = (body: readonly Statement[], scope: Scope, output: Value[], run: Run) => void;

export interface RunOptions {
  /** With this the render carries on past undefined values, and prints nothing for them. */
  onUndefined?: (value: Undefined) => void;
  observer?: Observer;
}

/** The state of one render: where it is, and what it knows of undefined values. */
export class Run {
  readonly context: Context;
  /** Macros and blocks run statements, which in turn define them. */
  readonly execute: Execute;
  readonly observer: Observer | undefined;
  source: Source = { text: "", location: { file: "" } };
  at = 0;
  /** Files that a lookup with other delimiters left as they were. Ansible templates one that is then put in a list. */
  readonly unrendered = new Map<Value, Source>();
  #caller: Position["caller"];
  #depth = 0;
  #isRunning = false;
  #isStrict = false;
  readonly #onUndefined: RunOptions["onUndefined"];
  readonly #paths = new WeakMap<object, ValuePath>();
  /** The other undefined operands of an operation that gave the key. */
  readonly #companions = new WeakMap<Undefined, Undefined[]>();

  constructor(context: Context, execute: Execute, { observer, onUndefined }: RunOptions) {
    this.execute = execute;
    this.context = context;
    this.observer = observer;
    this.#onUndefined = onUndefined;
  }

  get position(): Position {
    return { source: this.source, at: this.at, caller: this.#caller };
  }

  /** Pair it with `ascend`. An error may skip that, since `within` and `attempt` restore the depth. */
  descend(): void {
    spend(2);
    if (++this.#depth > MAX_DEPTH) throw exceeded(NESTING, MAX_DEPTH, "levels");
  }

  ascend(): void {
    this.#depth--;
  }

  /** Runs `job` in another template, or another part of this one, and gives its errors their place. */
  within<T>(name: string, source: Source, job: () => T): T {
    const [outer, depth, wasRunning] = [this.position, this.#depth, this.#isRunning];
    try {
      this.descend();
      if (wasRunning) this.#caller = { name, position: outer };
      [this.source, this.at, this.#isRunning] = [source, source === outer.source ? outer.at : 0, true];
      return job();
    } catch (error) {
      throw this.#placed(error);
    } finally {
      ({ source: this.source, at: this.at, caller: this.#caller } = outer);
      [this.#depth, this.#isRunning] = [depth, wasRunning];
      if (!wasRunning) limitNodes(Infinity);
    }
  }

  #placed(error: unknown): unknown {
    if (isStackOverflow(error))
      return new TemplateFault("limit", `${NESTING} is too deep for this browser`, placeOf(this.position));
    if (error instanceof SyntaxFault) this.at = error.at;
    const code = error instanceof SyntaxFault ? "template-syntax" : error instanceof PythonError ? "template" : "limit";
    if (code === "limit" && !(error instanceof LimitError)) return error;
    const fault = new TemplateFault(code, (error as Error).message, placeOf(this.position));
    fault.isUrgent ||= error instanceof UrgentError;
    return fault;
  }

  /** The result of `job`, or the undefined value that it stumbled on. */
  attempt(job: () => Value): Value {
    const depth = this.#depth;
    try {
      return job();
    } catch (error) {
      if (!(error instanceof UndefinedUse)) throw error;
      this.#depth = depth;
      return this.placed(error.value);
    }
  }

  placed(value: Value): Value {
    if (value instanceof Undefined && !value.place) {
      value.place = placeOf(this.position);
      spend(10 + value.place.callChain.length * 8);
    }
    return value;
  }

  /**
   * Calls a filter, test or function. An undefined argument is its result, unless it accepts those. As in
   * Ansible, its error is its result too.
   */
  invoke(label: string, callee: Builtin, args: readonly Value[], keywords: Keywords): Value {
    spend(6 + args.length + keywords.size);
    const first = callee.acceptsUndefined ? undefined : this.firstUndefined([...args, ...keywords.values()]);
    if (first) return first;
    limitNodes();
    const depth = this.#depth;
    try {
      return this.placed(
        this.attempt(() => this.strictly(!callee.acceptsUndefined, () => callee.call(args, keywords, this.context))),
      );
    } catch (error) {
      if (error instanceof PythonError && label) error.message = `${label}: ${error.message}`;
      const fault = error instanceof PythonError ? this.#placed(error) : error;
      if (!(fault instanceof TemplateFault) || fault.isUrgent) throw fault;
      this.#depth = depth;
      spend(STEPS_PER_ERROR);
      return failed(fault);
    }
  }

  /** Template code inside a call that refuses undefined values, such as `loop()` or `super()`, refuses them too. */
  strictly(isStrict: boolean, job: () => Value): Value {
    const wasStrict = this.#isStrict;
    this.#isStrict = isStrict;
    try {
      return job();
    } finally {
      this.#isStrict = wasStrict;
    }
  }

  /** A value that was read from a container or a variable. */
  fetched(value: Value): Value {
    return this.#isStrict ? defined(this.placed(value)) : this.placed(value);
  }

  firstUndefined(operands: readonly Value[]): Undefined | undefined {
    const first = operands.find((operand) => operand instanceof Undefined);
    if (first && this.carriesOn) {
      const others = operands.filter(
        (operand): operand is Undefined => operand instanceof Undefined && operand !== first,
      );
      this.#companions.set(first, [...(this.#companions.get(first) ?? []), ...others]);
    }
    return first;
  }

  get carriesOn(): boolean {
    return this.#onUndefined !== undefined;
  }

  /** The template looked at an undefined value. It returns only where the render carries on. */
  stumble(value: Undefined): void {
    if (!this.#onUndefined || value.failure) throw new UndefinedUse(value);
    const all = new Set([value]);
    for (const each of all) {
      this.placed(each);
      if (!each.failure) this.#onUndefined(each);
      for (const companion of this.#companions.get(each) ?? []) all.add(companion);
      this.#companions.delete(each);
    }
  }

  /** Notes which variable a container is, so that a key that it lacks can be named in full. */
  nameVariable(value: Value, path: ValuePath): void {
    if (value instanceof Undefined) {
      if (!value.place) value.path ??= path;
    } else if (typeof value === "object" && value !== null && !this.#paths.has(value)) this.#paths.set(value, path);
  }

  namePart(container: Value, key: Value, part: Value): void {
    const path = typeof part === "object" && typeof container === "object" && container && this.#paths.get(container);
    if (path) this.nameVariable(part, [...path, pathStep(key)]);
  }
}
