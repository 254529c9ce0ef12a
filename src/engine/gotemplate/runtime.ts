import { spend } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import { BoundedCache } from "../../core/cache.ts";
import { Cell, Ledger } from "../incremental/ledger.ts";
import { compile, type Functions } from "./compiler.ts";
import type { Program } from "./instructions.ts";
import { emptyMemos } from "./memo.ts";
import { parse } from "./parser.ts";
import type { Source, Template } from "./syntax.ts";

let lastId = 0;

/** A template that can be called. It is compiled when it first is. */
export class Routine {
  readonly id = ++lastId;
  readonly template: Template;
  private readonly functions: Functions;
  private compiled: Program | undefined = undefined;

  constructor(template: Template, functions: Functions) {
    this.template = template;
    this.functions = functions;
  }

  get program(): Program {
    return (this.compiled ??= compile(this.template, this.functions));
  }
}

export interface Unit {
  top: Routine;
  definitions: readonly Routine[];
}

/** Go's name for the text given to `tpl`. */
const INLINE_NAME = "gotpl";
const CACHE_BYTES = 32_000_000;
const STEPS_PER_ACTION = 150;
const RESTING_BYTES = 1_000_000;

/** All that outlives one run of a template. */
export class Runtime {
  readonly ledger = new Ledger();
  readonly memos = emptyMemos();
  private readonly functions: Functions;
  private readonly definitions = new Map<ByteString, Cell<Routine | undefined>>();
  private readonly inputs = new Map<string, Cell>();
  private readonly inlineUnits = new BoundedCache<ByteString, Unit>(CACHE_BYTES, (_, text) => 4000 + text.length * 8);

  constructor(functions: Functions) {
    this.functions = functions;
  }

  /** Takes back the last render's writes. Caches shrink only here, so that they serve a render of any size whole. */
  startRender(): void {
    this.ledger.rewind();
    this.memos.age(RESTING_BYTES);
    this.inlineUnits.age(RESTING_BYTES);
  }

  /** Throws a `TemplateSyntaxError`. */
  parse(name: ByteString, source: Source): Unit {
    const { top, definitions } = parse(name, source, this.functions);
    const routine = (template: Template) => new Routine(template, this.functions);
    return { top: routine(top), definitions: definitions.map(routine) };
  }

  /** Parses the text given to `tpl`. */
  parseInline(text: ByteString): Unit {
    const known = this.inlineUnits.get(text);
    if (known) return known;
    // Syntax trees are many times the size of their actions.
    for (let open = text.indexOf("{{"), close = 0; open !== -1 && close !== -1; open = text.indexOf("{{", close)) {
      close = text.indexOf("}}", open);
      spend(STEPS_PER_ACTION + Math.max(close - open, 0) * 4);
    }
    return this.inlineUnits.set(text, this.parse(INLINE_NAME, { file: undefined, text }));
  }

  /** Replaces all named templates. The last definition of a name wins, unless it is blank. */
  define(units: readonly Unit[]): void {
    for (const cell of this.definitions.values()) cell.value = undefined;
    const add = (routine: Routine) => {
      const cell = cellFor(this.definitions, routine.template.name);
      if (!cell.value || !routine.template.isBlank) cell.value = routine;
    };
    for (const { top, definitions } of units) {
      add(top);
      definitions.forEach(add);
    }
  }

  definition(name: ByteString): Routine | undefined {
    const cell = this.definitions.get(name);
    return cell && this.ledger.read(cell);
  }

  /** Results that read an input are kept while it stays the same by `Object.is`. */
  setInput(name: string, value: unknown): void {
    const cell = cellFor(this.inputs, name);
    if (!Object.is(cell.value, value)) this.ledger.revised(cell);
    cell.value = value;
  }

  input(name: string): unknown {
    return this.ledger.read(cellFor(this.inputs, name));
  }
}

function cellFor<T>(cells: Map<string, Cell<T | undefined>>, name: string): Cell<T | undefined> {
  let cell = cells.get(name);
  if (!cell) cells.set(name, (cell = new Cell<T | undefined>(undefined)));
  return cell;
}
