import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import type { Pipeline, Source } from "../syntax.ts";

/** As a key, any key or list index. Inside a string, any text. No byte is equal to it. */
export const ANY = "\uffff";

/** What an expression may come to in any render, in terms of the values that it was made from. */
export type Term = Atom | Either;

export type Atom = Place | Constant | Table | Sequence | Application | FileSet;

let lastId = 0;

/** Ids rise, so they also tell which of two terms is older. */
export const nextId = (): number => ++lastId;

/** A path in the values. There is one object for each. */
export class Place {
  readonly type = "place";
  readonly id = nextId();
  readonly parent: Place | undefined;
  readonly key: ByteString;
  readonly children = new Map<ByteString, Place>();
  /** What templates have set or merged into it. */
  written: Table | undefined = undefined;
  /** That of this place, and of all below it. */
  readonly writes: Table[] = [];

  constructor(parent?: Place, key: ByteString = "") {
    this.parent = parent;
    this.key = key;
  }

  child(key: ByteString): Place {
    let child = this.children.get(key);
    if (!child) this.children.set(key, (child = new Place(this, key)));
    return child;
  }

  forWriting(): Table {
    if (this.written) return this.written;
    this.written = table(new Map(), [], true);
    for (let place = this as Place | undefined; place; place = place.parent) place.writes.push(this.written);
    return this.written;
  }

  get keys(): ByteString[] {
    const keys: ByteString[] = [];
    for (let { parent, key } = this as Place; parent; { parent, key } = parent) keys.push(key);
    spend(keys.length);
    return keys.reverse();
  }
}

export interface Constant {
  readonly type: "constant";
  readonly value: null | boolean | number | ByteString;
}

/** A dict that a template made, or a context. It only ever grows, so that it covers each state that it has been in. */
export interface Table {
  readonly type: "table";
  readonly id: number;
  readonly entries: Map<ByteString, Term>;
  /** What was copied or merged into it. */
  readonly bases: Term[];
  /** It outlives a template file. */
  readonly isShared: boolean;
}

export interface Sequence {
  readonly type: "sequence";
  readonly items: readonly Term[];
  /** Otherwise each item may occur any number of times, in any order. */
  readonly isExact: boolean;
}

/** The result of a function or method that is not followed any further. */
export interface Application {
  readonly type: "application";
  readonly id: number;
  /** Those of methods start with a dot, and their receiver is the first argument. */
  readonly name: ByteString;
  readonly args: Term[];
}

/** Files that templates can read, by their paths. */
export interface FileSet {
  readonly type: "files";
  readonly id: number;
  readonly files: ReadonlyMap<string, Source>;
}

/** The action that tests something. */
export interface Site {
  readonly keyword: "if" | "with" | "range" | "";
  readonly source: Source;
  readonly pipeline: Pipeline;
}

export interface Guard {
  readonly test: Term;
  /** The outcome that it takes. */
  readonly holds: boolean;
  readonly site: Site | undefined;
}

export interface Option {
  readonly atom: Atom;
  readonly guards: readonly Guard[];
}

export interface Either {
  readonly type: "either";
  readonly id: number;
  readonly options: readonly Option[];
}

/** Pieces of output, one after the other. */
export const TEXT = "(text)";
/** Some key or index of its argument. */
export const KEY = "(key)";
/** A test that stands for a choice by a computed key or name, and that may always hold. */
export const CHOICE = "(choice)";

/** Any one of too many things to tell apart, which its argument lists. */
export const MANY = "(many)";

export const constant = (value: Constant["value"]): Constant => ({ type: "constant", value });

export const NIL = constant(null);
export const EMPTY = constant("");
export const FALSE = constant(false);

export const application = (name: ByteString, args: Term[]): Application => ({
  type: "application",
  id: nextId(),
  name,
  args,
});

export const table = (entries: Map<ByteString, Term>, bases: Term[] = [], isShared = false): Table => ({
  type: "table",
  id: nextId(),
  entries,
  bases,
  isShared,
});

export const sequence = (items: readonly Term[], isExact: boolean): Sequence => ({ type: "sequence", items, isExact });

const UNGUARDED: readonly Guard[] = [];

/** Guards only steer the search for switches, so dropping some loses no read. */
const MOST_GUARDS = 16;
const MOST_REPEATED_OPTIONS = 24;
const MOST_OPTIONS = 100;

export const optionsOf = (term: Term): readonly Option[] =>
  term.type === "either" ? term.options : [{ atom: term, guards: UNGUARDED }];

/** Equal for atoms that stand for the same thing. */
export const identityOf = (atom: Atom): unknown => (atom.type === "constant" ? atom.value : atom);

const either = (options: readonly Option[]): Either => ({ type: "either", id: nextId(), options });

/** With one option in place of those that are `chosen`. */
function folding(options: Option[], chosen: (option: Option) => boolean): Option[] {
  const folded = options.filter(chosen);
  if (folded.length < 2) return options;
  return [
    ...options.filter((option) => !chosen(option)),
    { atom: application(MANY, [either(folded)]), guards: UNGUARDED },
  ];
}

/** Collects the terms that something may be. */
export class Union {
  #options: Option[] = [];

  add(term: Term, guards = UNGUARDED): this {
    if (term.type !== "either") this.#options.push({ atom: term, guards });
    else {
      spend(term.options.length * 4);
      for (const option of term.options) {
        const inner = option.guards;
        const both = inner.length === 0 ? guards : guards.concat(inner).slice(-MOST_GUARDS);
        this.#options.push(guards.length === 0 ? option : { atom: option.atom, guards: both });
      }
    }
    return this;
  }

  get term(): Term {
    let options = this.#options;
    if (options.length === 0) return NIL;
    if (options.length === 1 && options[0]!.guards.length === 0) return options[0]!.atom;
    if (options.length > MOST_REPEATED_OPTIONS) {
      const seen = new Set<unknown>();
      options = options.filter(({ atom }) => seen.size < seen.add(identityOf(atom)).size);
    }
    if (options.length > MOST_REPEATED_OPTIONS) options = folding(options, ({ atom }) => atom.type === "application");
    if (options.length > MOST_OPTIONS) options = folding(options, () => true);
    return either(options);
  }
}

export function anyOf(terms: readonly Term[]): Term {
  if (terms.length === 1) return terms[0]!;
  const union = new Union();
  for (const term of new Set(terms)) union.add(term);
  return union.term;
}

/** Applies `change` to each thing that `term` may be, and keeps their guards. */
export function mapAtoms(term: Term, change: (atom: Atom) => Term): Term {
  if (term.type !== "either") return change(term);
  spend(term.options.length * 8);
  const union = new Union();
  for (const { atom, guards } of term.options) union.add(change(atom), guards);
  return union.term;
}

/** The terms that `term` was made from, apart from the tests of its guards. */
export function partsOf(term: Term): readonly Term[] {
  switch (term.type) {
    case "place":
      return term.writes;
    case "table":
      return [...term.entries.values(), ...term.bases];
    case "sequence":
      return term.items;
    case "application":
      return term.args;
    case "either":
      return term.options.map(({ atom }) => atom);
    default:
      return [];
  }
}
