import { spend } from "../../../../core/budget.ts";
import { PythonError } from "../../../jinja/errors.ts";
import type { Accepts } from "./classes.ts";

/** A text as code points. */
export type Runes = readonly number[];

/** A parsed regular expression. */
export type Node =
  | { kind: "rune"; accepts: Accepts }
  | { kind: "assertion"; holds: (text: Runes, at: number) => boolean }
  | { kind: "sequence" | "choice"; parts: Node[] }
  | { kind: "group"; index: number; body: Node }
  | { kind: "repeat"; body: Node; min: number; max: number; isGreedy: boolean }
  | { kind: "reference"; index: number; isSame: (a: number, b: number) => boolean }
  | { kind: "look"; body: Node; isBehind: boolean; isNegated: boolean }
  | { kind: "atomic"; body: Node };

/** The start and end of a match, then those of each group: -1 for one that took no part. */
export type Match = readonly number[];

const FAILED = -1;

interface State {
  /** The place after this step, or `FAILED`. */
  step: (search: Search, at: number) => number;
  /** The state that accepts has none. */
  next: State | undefined;
  /** With "retry", where to go if `next` comes to nothing. With "otherwise", where to go if the step fails. */
  retry?: State;
  otherwise?: State;
}

const stay: State["step"] = (_, at) => at;
const END: State = { step: stay, next: undefined };

class Search {
  readonly text: Runes;
  readonly slots: number[];
  /** Pairs of a slot and what it held. */
  readonly #undo: number[] = [];

  constructor(text: Runes, slots: number) {
    this.text = text;
    this.slots = Array<number>(slots).fill(-1);
  }

  note(slot: number, at: number): number {
    this.#undo.push(slot, this.slots[slot]!);
    return (this.slots[slot] = at);
  }

  /** Where the first way from `start` ends. If there is none, the slots are left as they were. */
  run(start: State, from: number): number {
    const undo = this.#undo;
    const retries = [{ state: start, at: from, undone: undo.length }];
    const before = undo.length;
    for (let retry; (retry = retries.pop());) {
      this.#undoTo(retry.undone);
      let { at } = retry;
      for (let state: State | undefined = retry.state; state;) {
        if (!state.next) return at;
        spend(state.retry ? 4 : 1);
        if (state.retry) retries.push({ state: state.retry, at, undone: undo.length });
        const after = state.step(this, at);
        if (after !== FAILED) at = after;
        state = after === FAILED ? state.otherwise : state.next;
      }
    }
    this.#undoTo(before);
    return FAILED;
  }

  #undoTo(length: number): void {
    while (this.#undo.length > length) {
      const held = this.#undo.pop()!;
      this.slots[this.#undo.pop()!] = held;
    }
  }
}

/** In characters, or NaN where it varies. */
function widthOf(node: Node): number {
  spend(1);
  if (node.kind === "rune" || node.kind === "assertion" || node.kind === "look") return Number(node.kind === "rune");
  if (node.kind === "reference") return NaN;
  if (node.kind === "group" || node.kind === "atomic") return widthOf(node.body);
  if (node.kind === "repeat") return node.min === node.max ? node.min * widthOf(node.body) : NaN;
  const widths = node.parts.map(widthOf);
  if (node.kind === "sequence") return widths.reduce((sum, width) => sum + width, 0);
  return widths.every((width) => width === widths[0]) ? widths[0]! : NaN;
}

const noting = (slot: number, next: State): State => ({ step: (search, at) => search.note(slot, at), next });

/** Backtracks as Python does, but on a stack of its own and within the budget. */
export class Matcher {
  readonly #start: State;
  readonly #groupSlots: number;
  /** After those of the groups, one for each loop: where its turn began. */
  #slots: number;

  constructor(root: Node, groups: number) {
    this.#slots = this.#groupSlots = groups * 2;
    this.#start = this.#build({ kind: "group", index: 0, body: root }, END);
  }

  /** The leftmost match that starts from `first` to `last`. */
  find(text: Runes, first: number, last: number): Match | undefined {
    spend(this.#slots + 8);
    const search = new Search(text, this.#slots);
    for (let at = first; at <= last; at++)
      if (search.run(this.#start, at) !== FAILED) return search.slots.slice(0, this.#groupSlots);
    return undefined;
  }

  /** From the end backwards: each part is built in front of what follows it. */
  #build(node: Node, next: State): State {
    spend(64);
    switch (node.kind) {
      case "rune":
        return { next, step: ({ text }, at) => (at < text.length && node.accepts(text[at]!) ? at + 1 : FAILED) };
      case "assertion":
        return { next, step: ({ text }, at) => (node.holds(text, at) ? at : FAILED) };
      case "sequence":
        return node.parts.reduceRight((rest, part) => this.#build(part, rest), next);
      case "choice":
        return node.parts
          .map((part) => this.#build(part, next))
          .reduceRight((retry, way) => ({ step: stay, next: way, retry }));
      case "group":
        return noting(node.index * 2, this.#build(node.body, noting(node.index * 2 + 1, next)));
      case "repeat":
        return this.#repeat(node, next);
      case "reference":
        return {
          next,
          step({ text, slots }, at) {
            const [start, end] = [slots[node.index * 2]!, slots[node.index * 2 + 1]!];
            if (end === -1 || end < start || at + end - start > text.length) return FAILED;
            spend(end - start);
            const isRepeated = text.slice(start, end).every((rune, index) => node.isSame(rune, text[at + index]!));
            return isRepeated ? at + end - start : FAILED;
          },
        };
      case "atomic": {
        const body = this.#build(node.body, END);
        return { next, step: (search, at) => search.run(body, at) };
      }
      case "look": {
        const [body, back] = [this.#build(node.body, END), node.isBehind ? widthOf(node.body) : 0];
        if (Number.isNaN(back)) throw new PythonError("a lookbehind must have a fixed width");
        const matches = (search: Search, at: number) => at >= back && search.run(body, at - back) !== FAILED;
        return { next, step: (search, at) => (matches(search, at) === node.isNegated ? FAILED : at) };
      }
    }
  }

  #repeat({ body, min, max, isGreedy }: Node & { kind: "repeat" }, next: State): State {
    const slot = this.#slots++;
    /** A turn that takes nothing is the last. */
    const optionalTurn = (following?: State): State => {
      const fork: State = { step: stay, next };
      const moved: State["step"] = ({ slots }, at) => (slots[slot] === at ? FAILED : at);
      const turn = noting(slot, this.#build(body, { step: moved, next: following ?? fork, otherwise: next }));
      return Object.assign(fork, isGreedy ? { next: turn, retry: next } : { retry: turn });
    };
    let state = max === Infinity ? optionalTurn() : next;
    if (max !== Infinity) for (let turns = min; turns < max; turns++) state = optionalTurn(state);
    for (let turns = 0; turns < min; turns++) state = this.#build(body, state);
    return state;
  }
}
