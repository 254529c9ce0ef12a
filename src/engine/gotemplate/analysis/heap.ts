import { spend, visit } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import type { Pipeline } from "../syntax.ts";
import { type Reads, TESTED, type Use, WHOLE } from "./reads.ts";
import { stringsOf } from "./strings.ts";
import {
  ANY,
  anyOf,
  application,
  type Atom,
  CHOICE,
  constant,
  type Guard,
  identityOf,
  KEY,
  MANY,
  mapAtoms,
  nextId,
  NIL,
  optionsOf,
  type Place,
  type Site,
  type Table,
  table,
  type Term,
  Union,
} from "./terms.ts";

const MOST_FOLLOWED_OPTIONS = 10;

const isRoot = (term: Term): boolean => term.type === "table" && term.isShared && term.entries.has("Values");

/** `$`, or a dict that it was merged into. */
const isContext = (term: Term | undefined): boolean =>
  term?.type === "table" && [term, ...term.bases.flatMap(optionsOf).map(({ atom }) => atom)].some(isRoot);

/** Reads and writes the keys of terms, and notes what that asks of the values. */
export class Heap {
  readonly reads: Reads;
  /** The test of the action that is being followed. */
  site: Site | undefined = undefined;
  /** Those around that action, within its template. */
  guards: readonly Guard[] = [];
  /** Rises whenever something that outlives a file gains a new thing to be. */
  epoch = 0;
  /** The id of the oldest table that was written to since this was last reset. */
  oldestWritten = Infinity;
  /** Is told of each key of the values that an action asks for. */
  onRead: ((place: Place, site: Site | undefined) => void) | undefined = undefined;
  readonly #firstOwnId: number;
  readonly #tableWriters = new Set<Pipeline | undefined>();
  readonly #uses: { term: Term; use: Use }[] = [];

  /** A heap that `isGuest` changes nothing that was there before it. */
  constructor(reads: Reads, isGuest: boolean) {
    this.reads = reads;
    this.#firstOwnId = isGuest ? nextId() : 0;
  }

  /** Tables may still grow, so uses are only passed down by `settle`. */
  use(term: Term, use: Use): void {
    if (term.type !== "constant") this.#uses.push({ term, use });
  }

  settle(): void {
    for (const { term, use } of this.#uses.splice(0)) this.reads.use(term, use);
  }

  guard(test: Term, holds: boolean): Guard {
    this.use(test, TESTED);
    return { test, holds, site: this.site };
  }

  /** `term`, as something that depends on `key`. */
  chosenBy(key: Term, term: Term): Term {
    return key.type === "constant" ? term : new Union().add(term, [this.guard(application(CHOICE, [key]), true)]).term;
  }

  /** With `ANY`, the items of a list or the values of a dict. */
  field(term: Term, key: ByteString): Term {
    return this.#field(term, key, undefined, 0);
  }

  index(term: Term, key: Term): Term {
    if (key.type === "constant" && typeof key.value === "number") {
      const at = key.value;
      return mapAtoms(
        term,
        (atom) => (atom.type === "sequence" && atom.isExact && atom.items[at]) || this.field(atom, ANY),
      );
    }
    return this.chosenBy(key, anyOf(this.#keysIn(key).map((each) => this.field(term, each))));
  }

  keys(term: Term): Term {
    this.field(term, ANY);
    return mapAtoms(term, (atom) =>
      atom.type === "table" && atom.bases.length === 0 && !atom.entries.has(ANY)
        ? anyOf([...atom.entries.keys()].map(constant))
        : application(KEY, [atom]),
    );
  }

  /** A dict with the same entries, which can be written to on its own. */
  copy(term: Term): Term {
    return mapAtoms(term, (atom) => {
      if (atom.type === "place") return table(new Map(), [atom]);
      if (atom.type !== "table") return atom;
      spend(atom.entries.size + atom.bases.length);
      return atom.isShared ? table(new Map(), [atom]) : table(new Map(atom.entries), [...atom.bases]);
    });
  }

  set(target: Term, key: Term, value: Term): void {
    const keys = this.#keysIn(key);
    const guarded = new Union().add(this.chosenBy(key, value), this.guards).term;
    this.#write(target, guarded, keys.includes(ANY), (into, stored) => {
      for (const each of keys) {
        const before = into.entries.get(each);
        if (into.isShared && this.#isNews(before ? [before] : [], stored)) this.epoch++;
        into.entries.set(each, before ? anyOf([before, stored]) : stored);
      }
    });
  }

  merge(target: Term, source: Term): void {
    const guarded = new Union().add(source, this.guards).term;
    this.#write(target, guarded, false, (into, stored) => {
      if (into.isShared && this.#isNews(into.bases, stored)) this.epoch++;
      into.bases.splice(0, Infinity, anyOf([...into.bases, stored]));
    });
  }

  #keysIn(key: Term): ByteString[] {
    return [...new Set(stringsOf(key).map((text) => (text.includes(ANY) ? ANY : text)))];
  }

  #isNews(before: readonly Term[], value: Term): boolean {
    const known = new Set(before.flatMap(optionsOf).map(({ atom }) => identityOf(atom)));
    spend(known.size * 2);
    const fresh = optionsOf(value).filter(({ atom }) => atom.type !== "application" && !known.has(identityOf(atom)));
    if (fresh.some(({ atom }) => atom.type === "place" || atom.type === "constant")) return true;
    // An action makes its tables anew each time, and they are much alike.
    return fresh.length > 0 && this.#tableWriters.size < this.#tableWriters.add(this.site?.pipeline).size;
  }

  #write(target: Term, value: Term, isKeyUnknown: boolean, change: (into: Table, stored: Term) => void): void {
    // Following what could be almost anything, or turn up almost anywhere, costs much and tells little.
    const blurred = application(MANY, [value]);
    for (const { atom } of optionsOf(target)) {
      spend(20);
      if (atom.type === "constant" || atom.type === "sequence" || atom.type === "files") continue;
      if (atom.id < this.#firstOwnId) this.use(value, WHOLE);
      else if (atom.type === "application") atom.args.push(value);
      else if (atom.type === "place") change(atom.forWriting(), isKeyUnknown || atom.key === ANY ? blurred : value);
      else change(atom, optionsOf(value).length > MOST_FOLLOWED_OPTIONS ? blurred : value);
      if (atom.type === "table" && !atom.isShared) this.oldestWritten = Math.min(this.oldestWritten, atom.id);
    }
  }

  #field(term: Term, key: ByteString, seen: Set<Table> | undefined, depth: number): Term {
    visit(depth);
    if (term.type !== "either") return this.#fieldOfAtom(term, key, seen, depth);
    return mapAtoms(term, (atom) => this.#fieldOfAtom(atom, key, seen, depth));
  }

  #fieldOfAtom(atom: Atom, key: ByteString, seen: Set<Table> | undefined, depth: number): Term {
    switch (atom.type) {
      case "place": {
        const child = this.reads.name(atom.child(key));
        this.onRead?.(child, this.site);
        if (atom.writes.length === 0) return child;
        const written = atom.written ? this.#fieldOfTable(atom.written, key, seen, depth) : NIL;
        // A wildcard and a key may be the same place, so each has what was written to the other.
        const siblings = key === ANY ? [...atom.children.values()] : [atom.children.get(ANY) ?? child];
        spend(siblings.length);
        const found = [child, written, ...siblings.flatMap((each) => (each !== child && each.written) || [])];
        return anyOf(found.filter((each) => each !== NIL));
      }
      case "table":
        return this.#fieldOfTable(atom, key, seen, depth);
      case "sequence":
        return key === ANY ? anyOf(atom.items) : NIL;
      case "constant":
        return NIL;
      default:
        // What is not followed stands for all of its parts as well.
        return atom;
    }
  }

  #fieldOfTable(from: Table, key: ByteString, seen: Set<Table> | undefined, depth: number): Term {
    const { entries, bases } = from;
    if (key !== ANY && bases.length === 0 && !entries.has(ANY)) return entries.get(key) ?? NIL;
    if (seen?.has(from)) return NIL;
    seen = (seen ?? new Set()).add(from);
    const found = key === ANY ? [...entries.values()] : [entries.get(key) ?? NIL, entries.get(ANY) ?? NIL];
    spend(found.length * 4);
    // In `merge (dict "ctx" $) .Values.a`, nobody means `a.ctx` to be a second context.
    const isTaken = bases.length > 0 && isContext(entries.get(key));
    const own = (atom: Atom) => (atom.type === "table" && atom.entries.has(key) ? atom : NIL);
    for (const base of bases) found.push(this.#field(isTaken ? mapAtoms(base, own) : base, key, seen, depth + 1));
    return anyOf(found.filter((each) => each !== NIL));
  }
}
