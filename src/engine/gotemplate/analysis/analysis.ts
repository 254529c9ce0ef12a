import { spend, spendOnBytes, visit } from "../../../core/budget.ts";
import { type ByteString, encodeUtf8 } from "../../../core/bytes.ts";
import { type Data, isDataList, isDataMap } from "../../../core/data.ts";
import { type FunctionNames, parse } from "../parser.ts";
import { type ParsedSource, type Source, type Template, TemplateSyntaxError } from "../syntax.ts";
import { Calls, type Definitions, type TplCall } from "./calls.ts";
import { Heap } from "./heap.ts";
import { Reads, WHOLE } from "./reads.ts";
import { signatureOf } from "./signature.ts";
import { fits, globsOf, stringsOf } from "./strings.ts";
import { ANY, type FileSet, partsOf, type Place, type Term } from "./terms.ts";

export interface Program {
  /** The top of the values. */
  values: Place;
  definitions: Definitions;
  functions: FunctionNames;
  /** Whether white space between actions counts as output. Only the layout of the output needs it. */
  keepsSpace: boolean;
  onRead?: Heap["onRead"];
}

/** A string in the values that has an action in it. List indexes are `ANY`. */
export interface TemplatedString {
  keys: readonly ByteString[];
  text: ByteString;
}

/** Something whose text reaches `tpl`, and the dot that it is run with. */
interface Inlet {
  origin: Term;
  dot: Term;
}

/** What a text may print when `tpl` runs it. That goes wherever `origin` goes. */
export interface Expansion {
  origin: Term;
  output: Term;
}

const FIELD_CHAIN = /(?<![\w$)])\$?((?:\.\w+)+|\.(?![\w.]))|\$(?![\w.])/g;

export function templatedStrings(values: Data): TemplatedString[] {
  const found: TemplatedString[] = [];
  const keys: ByteString[] = [];
  const search = (data: Data, key?: ByteString): void => {
    visit(keys.length);
    if (key !== undefined) keys.push(key);
    if (key?.includes("{{")) found.push({ keys: [...keys], text: key });
    if (isDataMap(data)) data.forEach(search);
    else if (isDataList(data)) for (const item of data) search(item, ANY);
    else if (typeof data === "string" && data.includes("{{")) found.push({ keys: [...keys], text: data });
    if (key !== undefined) keys.pop();
  };
  search(values);
  return found;
}

export function parseOrSkip(name: ByteString, source: Source, functions: FunctionNames): ParsedSource | undefined {
  try {
    return parse(name, source, functions);
  } catch (error) {
    if (error instanceof TemplateSyntaxError) return undefined;
    throw error;
  }
}

/** Finds what templates could read in any render. It errs only by finding too much. */
export class Analysis {
  readonly program: Program;
  readonly reads: Reads;
  readonly expansions: Expansion[];
  readonly #heap: Heap;
  readonly #calls: Calls;
  readonly #base: Analysis | undefined;
  readonly #inlets = new Map<Place, Inlet[]>();
  /** The terms that are known to reach `tpl`, by the signature of the dot. */
  readonly #admitted = new Map<string, Set<Term>>();
  readonly #parsed = new Map<ByteString, Template | undefined>();
  /** By text, then by the signature of the dot. */
  readonly #outputs = new Map<ByteString, Map<string, Term>>();

  /** One that has a `base` starts with all that it found, and leaves it as it is. */
  constructor(program: Program, base?: Analysis) {
    this.program = program;
    this.#base = base;
    this.reads = new Reads(base?.reads);
    this.expansions = [...(base?.expansions ?? [])];
    this.#heap = new Heap(this.reads, base !== undefined);
    this.#heap.onRead = program.onRead;
    this.#calls = new Calls(this.#heap, program.definitions, program.keepsSpace);
  }

  get missing(): Calls["missing"] {
    return this.#calls.missing;
  }

  /** What a template file may print. */
  run(template: Template, dot: Term): Term {
    const output = this.#calls.run(template, dot, 0);
    this.#heap.use(output, WHOLE);
    return output;
  }

  /** Follows the texts that reach `tpl`, of which `strings` are those in the values, and completes `reads`. */
  finish(strings: readonly TemplatedString[]): void {
    const { tplCalls } = this.#calls;
    const followed = strings.map(() => new Set<Inlet>());
    do {
      for (const call of tplCalls.splice(0)) this.#admit(call);
      strings.forEach(({ keys, text }, i) => {
        for (const inlet of this.#inletsAlong(keys)) {
          if (followed[i]!.size < followed[i]!.add(inlet).size) this.#expand(text, inlet);
        }
      });
    } while (tplCalls.length > 0);
    this.#heap.settle();
  }

  #admit({ text, dot, result }: TplCall): void {
    if (this.#calls.isExhausted) return this.#heap.use(dot, WHOLE);
    const signature = signatureOf(dot);
    const here = { origin: result, dot };
    const expandFiles = ({ files }: FileSet, patterns: readonly ByteString[]) =>
      files.forEach((file, path) => {
        if (patterns.some((pattern) => fits(encodeUtf8(path), pattern))) this.#expand(file.text, here, file);
      });
    const seen = this.#admitted.get(signature) ?? new Set();
    this.#admitted.set(signature, seen);
    const pending = [text];
    for (let term = pending.pop(); term; term = pending.pop()) {
      spend(8);
      if (seen.size === seen.add(term).size) continue;
      if (term.type === "application" && term.args[0]?.type === "files" && term.args[1]) {
        expandFiles(term.args[0], term.name === ".Glob" ? globsOf(term.args[1]) : stringsOf(term.args[1]));
        continue;
      }
      if (term.type === "constant" && typeof term.value === "string") this.#expand(term.value, here);
      if (term.type === "files") expandFiles(term, [ANY]);
      if (term.type === "place") this.#inlets.set(term, [...(this.#inlets.get(term) ?? []), { origin: term, dot }]);
      for (const part of partsOf(term)) pending.push(part);
    }
  }

  /** Those of the value at `keys`, and of all above it. */
  #inletsAlong(keys: readonly ByteString[]): Inlet[] {
    const inlets: Inlet[] = [];
    let places = [this.program.values];
    for (let depth = 0; places.length > 0; depth++) {
      spend(places.length * 8);
      for (const place of places) {
        if (this.#base) inlets.push(...(this.#base.#inlets.get(place) ?? []));
        inlets.push(...(this.#inlets.get(place) ?? []));
      }
      const steps = depth < keys.length ? [...new Set([keys[depth]!, ANY])] : [];
      places = places.flatMap(({ children }) => steps.flatMap((key) => children.get(key) ?? []));
    }
    return inlets;
  }

  #expand(text: ByteString, { origin, dot }: Inlet, source: Source = { file: undefined, text }): void {
    spendOnBytes(text.length);
    if (!text.includes("{{") && !text.includes("}}")) return;
    const signature = signatureOf(dot);
    if (this.#base && this.#base.#outputs.get(text)?.has(signature)) return;
    const outputs = this.#outputs.get(text) ?? new Map<string, Term>();
    const output = outputs.get(signature) ?? this.#follow(source, dot);
    this.#outputs.set(text, outputs.set(signature, output));
    this.expansions.push({ origin, output });
  }

  #follow(source: Source, dot: Term): Term {
    if (!this.#parsed.has(source.text)) {
      spend(source.text.length);
      const parsed = parseOrSkip("tpl", source, this.program.functions);
      for (const definition of parsed?.definitions ?? []) this.#calls.define(definition);
      this.#parsed.set(source.text, parsed?.top);
    }
    const template = this.#parsed.get(source.text);
    return template ? this.run(template, dot) : this.#guess(source.text, dot);
  }

  /** Text that does not parse may be a piece of a template that does. All that looks like a field counts as used. */
  #guess(text: ByteString, dot: Term): Term {
    const items = text
      .split("{{")
      .slice(1)
      .flatMap((action) => [...action.split("}}", 1)[0]!.matchAll(FIELD_CHAIN)])
      .map((match) => (match[1] ?? "").split(".").filter(Boolean))
      .map((keys) => keys.reduce((from, key) => this.#heap.field(from, key), dot));
    const output: Term = { type: "sequence", items, isExact: false };
    this.#heap.use(output, WHOLE);
    return output;
  }
}
