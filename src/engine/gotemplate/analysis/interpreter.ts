import { spend, visit } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import type { Body, Choice, Command, Fields, Operand, Pipeline, Range, Source, Statement } from "../syntax.ts";
import { apply } from "./functions.ts";
import type { Heap } from "./heap.ts";
import { WHOLE } from "./reads.ts";
import {
  ANY,
  anyOf,
  application,
  type Atom,
  constant,
  EMPTY,
  type Guard,
  mapAtoms,
  nextId,
  NIL,
  optionsOf,
  type Site,
  type Term,
  TEXT,
  Union,
} from "./terms.ts";

/** Follows the calls that leave a template. `depth` counts blocks and calls alike. */
export interface Callee {
  readonly keepsSpace: boolean;
  include(name: Term, dot: Term, depth: number): Term;
  tpl(text: Term, dot: Term): Term;
}

/** One way through a block. */
interface Way {
  guards: readonly Guard[];
  output: Term;
  /** What the variables hold at its end. */
  values: readonly Term[];
}

const MOST_UNROLLED = 40;
const MOST_EARLIER_TESTS = 12;
const STEPS_PER_NODE = 40;

function concatenation(pieces: Term[]): Term {
  return pieces.length > 1 ? application(TEXT, pieces) : (pieces[0] ?? EMPTY);
}

/** The keys and items of a list or dict whose entries are all known. */
function entriesOf(atom: Atom): [Term, Term][] | undefined {
  if (atom.type === "constant") return typeof atom.value === "number" ? undefined : [];
  if (atom.type === "sequence") return atom.isExact ? atom.items.map((item, i) => [constant(i), item]) : undefined;
  if (atom.type !== "table" || atom.bases.length > 0 || atom.entries.has(ANY)) return undefined;
  return [...atom.entries].map(([key, value]) => [constant(key), value]);
}

/** Follows one template down all of its branches at once, and gives what it may print. */
export class Interpreter {
  readonly #heap: Heap;
  readonly #callee: Callee;
  readonly #source: Source;
  readonly #names: ByteString[] = ["$"];
  #values: Term[];
  #depth: number;

  constructor(heap: Heap, callee: Callee, source: Source, dot: Term, depth: number) {
    this.#heap = heap;
    this.#callee = callee;
    this.#source = source;
    this.#values = [dot];
    this.#depth = depth;
  }

  run(body: Body): Term {
    const heap = this.#heap;
    const { guards, site } = heap;
    heap.guards = [];
    const output = this.#body(body, this.#values[0]!);
    heap.guards = guards;
    heap.site = site;
    return output;
  }

  #body(body: Body, dot: Term): Term {
    visit(++this.#depth);
    const variables = this.#names.length;
    const pieces: Term[] = [];
    for (const statement of body) {
      const piece = this.#statement(statement, dot);
      if (piece !== EMPTY) pieces.push(piece);
    }
    this.#forgetFrom(variables);
    this.#depth--;
    return concatenation(pieces);
  }

  #statement(node: Statement, dot: Term): Term {
    spend(STEPS_PER_NODE);
    switch (node.type) {
      case "text": {
        const text = this.#source.text.slice(node.at, node.end);
        return (this.#callee.keepsSpace ? text !== "" : /\S/.test(text)) ? constant(text) : EMPTY;
      }
      case "action": {
        const value = this.#action("", node.pipeline, dot);
        this.#bind(node.pipeline, 0, value);
        return node.pipeline.variables.length > 0 ? EMPTY : value;
      }
      case "if":
      case "with":
        return this.#choice(node, dot);
      case "range":
        return this.#range(node, dot);
      case "template": {
        const argument = node.pipeline ? this.#action("", node.pipeline, dot) : NIL;
        return this.#callee.include(constant(node.name), argument, this.#depth);
      }
      default:
        return EMPTY;
    }
  }

  #choice(node: Choice, dot: Term): Term {
    const variables = this.#names.length;
    const ways: Way[] = [];
    let passed: Guard[] = [];
    for (const { pipeline, body } of node.branches) {
      const test = this.#action(node.type, pipeline, dot);
      this.#bind(pipeline, 0, test);
      const guard = this.#heap.guard(test, true);
      ways.push(this.#way([...passed, guard], () => this.#body(body, node.type === "with" ? test : dot)));
      passed = [...passed.slice(-MOST_EARLIER_TESTS), { ...guard, holds: false }];
    }
    ways.push(this.#way(passed, () => this.#body(node.otherwise, dot)));
    this.#forgetFrom(variables);
    return this.#join(ways);
  }

  #range(node: Range, dot: Term): Term {
    const subject = this.#action("range", node.pipeline, dot);
    const guard = this.#heap.guard(subject, true);
    const options = optionsOf(subject);
    const entries = options.map(({ atom }) => entriesOf(atom));
    const canUnroll = entries.reduce((count, each) => count + (each?.length ?? Infinity), 0) <= MOST_UNROLLED;
    const ways = canUnroll
      ? options.map(({ guards }, i) =>
          this.#way(guards, () =>
            concatenation(
              entries[i]!.map(([key, item]) => this.#turn(node, key, item)).filter((each) => each !== EMPTY),
            ),
          ),
        )
      : [this.#way([guard], () => this.#loop(node, subject))];
    if (!canUnroll || node.otherwise.length > 0) {
      ways.push(this.#way([{ ...guard, holds: false }], () => this.#body(node.otherwise, dot)));
    }
    return this.#join(ways);
  }

  /** A second turn sees what the first has left behind. Places that later turns would reach are given up on. */
  #loop(node: Range, subject: Term): Term {
    const heap = this.#heap;
    const item = heap.field(subject, ANY);
    const key = node.pipeline.variables.length > 1 ? heap.keys(subject) : NIL;
    const before = this.#values.slice();
    const { oldestWritten, epoch } = heap;
    const firstId = nextId();
    heap.oldestWritten = Infinity;
    const output = this.#turn(node, key, item);
    const wrote = heap.oldestWritten < firstId || heap.epoch !== epoch;
    heap.oldestWritten = Math.min(heap.oldestWritten, oldestWritten);
    if (!wrote && before.every((value, i) => value === this.#values[i])) return output;
    const first = this.#values.slice();
    const second = this.#turn(node, key, item);
    first.forEach((once, i) => {
      const twice = this.#values[i]!;
      if (twice === once) return;
      const known = new Set([...optionsOf(before[i]!), ...optionsOf(once)].map(({ atom }) => atom));
      for (const { atom } of optionsOf(twice)) if (atom.type === "place" && !known.has(atom)) heap.use(atom, WHOLE);
      this.#values[i] = anyOf([once, twice]);
    });
    return second === EMPTY ? output : anyOf([output, second]);
  }

  #turn({ pipeline, body }: Range, key: Term, item: Term): Term {
    const variables = this.#names.length;
    if (pipeline.variables.length > 1) this.#bind(pipeline, 0, key);
    this.#bind(pipeline, pipeline.variables.length - 1, item);
    const output = this.#body(body, item);
    this.#forgetFrom(variables);
    return output;
  }

  /** Goes one way, and puts the variables back as they were. */
  #way(guards: readonly Guard[], go: () => Term): Way {
    const heap = this.#heap;
    const outer = heap.guards;
    const before = this.#values;
    spend(before.length + outer.length);
    this.#values = before.slice();
    heap.guards = outer.concat(guards);
    const way = { guards, output: go(), values: this.#values };
    heap.guards = outer;
    this.#values = before;
    return way;
  }

  #join(ways: readonly Way[]): Term {
    const unite = (termOf: (way: Way) => Term) =>
      ways.reduce((union, way) => union.add(termOf(way), way.guards), new Union()).term;
    this.#values.forEach((before, i) => {
      if (ways.some(({ values }) => values[i] !== before)) this.#values[i] = unite(({ values }) => values[i]!);
    });
    return ways.every(({ output }) => output === EMPTY) ? EMPTY : unite(({ output }) => output);
  }

  #forgetFrom(count: number): void {
    if (this.#names.length > count) this.#names.length = this.#values.length = count;
  }

  #bind({ variables, isAssignment }: Pipeline, index: number, value: Term): void {
    const name = variables[index];
    if (name === undefined) return;
    const slot = isAssignment ? this.#slotOf(name) : -1;
    if (slot !== -1) this.#values[slot] = value;
    else {
      this.#names.push(name);
      this.#values.push(value);
    }
  }

  #slotOf(name: ByteString): number {
    spend(this.#names.length >> 2);
    return this.#names.lastIndexOf(name);
  }

  #action(keyword: Site["keyword"], pipeline: Pipeline, dot: Term): Term {
    this.#heap.site = { keyword, source: this.#source, pipeline };
    return this.#pipeline(pipeline, dot);
  }

  #pipeline({ commands }: Pipeline, dot: Term): Term {
    visit(++this.#depth);
    let value: Term | undefined;
    for (const command of commands) value = this.#command(command, dot, value);
    this.#depth--;
    return value ?? NIL;
  }

  #command(command: Command, dot: Term, piped: Term | undefined): Term {
    const head = command[0];
    const args: Term[] = [];
    for (let i = 1; i < command.length; i++) args.push(this.#operand(command[i]!, dot));
    if (piped) args.push(piped);
    if (head.type === "fields") return this.#fields(head, dot, args);
    if (head.type !== "function") return this.#operand(head, dot);
    if (args.length === 2 && head.name === "include") return this.#callee.include(args[0]!, args[1]!, this.#depth);
    if (args.length === 2 && head.name === "tpl") return this.#callee.tpl(args[0]!, args[1]!);
    return apply(this.#heap, head.name, args);
  }

  #operand(node: Operand, dot: Term): Term {
    spend(STEPS_PER_NODE);
    switch (node.type) {
      case "literal": {
        const { value } = node;
        if (value === "") return EMPTY;
        return constant(typeof value === "string" || typeof value === "boolean" ? value : (node.float ?? 0));
      }
      case "nil":
        return NIL;
      case "dot":
        return dot;
      case "variable":
        return this.#values[this.#slotOf(node.name)] ?? NIL;
      case "function":
        return apply(this.#heap, node.name, []);
      case "fields":
        return this.#fields(node, dot, []);
      case "pipeline": {
        const value = this.#pipeline(node, dot);
        this.#bind(node, 0, value);
        return value;
      }
    }
  }

  #fields({ base, names }: Fields, dot: Term, args: readonly Term[]): Term {
    let value = base ? this.#operand(base, dot) : dot;
    const keys = names.split(".");
    const method = args.length > 0 ? keys.pop() : undefined;
    for (const key of keys) {
      if (key === "YAML") value = application("toYaml", [value]);
      else if (key !== "AsMap") value = this.#heap.field(value, key);
    }
    return method ? mapAtoms(value, (receiver) => application(`.${method}`, [receiver, ...args])) : value;
  }
}
