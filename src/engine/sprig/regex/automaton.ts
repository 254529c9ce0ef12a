import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { DEEPEST_NESTING } from "./parser.ts";
import type { RuneSet } from "./rune-set.ts";
import { type Assertion, type Node, PatternError, type Repeat } from "./tree.ts";

const STATE_COST = 16;

/** A state of the automaton. At most one of `set`, `other`, `assertion` and `slot` is given. */
export class State {
  /** The state that accepts has none. */
  next: State | undefined;
  /** Takes one of these characters. */
  set: RuneSet | undefined = undefined;
  /** A second way on, less preferred than `next`. */
  other: State | undefined = undefined;
  assertion: Assertion | undefined = undefined;
  /** Notes the position: slots 2n and 2n + 1 are the ends of group n. */
  slot = -1;
  /** The last round of a search that reached it. */
  round = 0;

  constructor(next?: State) {
    spend(STATE_COST);
    this.next = next;
  }
}

function fork(state: State, preferred: State, other: State, isGreedy = true): State {
  state.next = isGreedy ? preferred : other;
  state.other = isGreedy ? other : preferred;
  return state;
}

function noting(slot: number, next: State): State {
  const state = new State(next);
  state.slot = slot;
  return state;
}

function matchesEmpty(node: Node): boolean {
  spend(1);
  switch (node.kind) {
    case "rune":
      return false;
    case "assertion":
      return true;
    case "sequence":
      return node.parts.every(matchesEmpty);
    case "choice":
      return node.parts.some(matchesEmpty);
    default:
      return (node.kind === "repeat" && node.min === 0) || matchesEmpty(node.body);
  }
}

/** Thompson's construction, from the end backwards: each part is built in front of what follows it. */
export function buildAutomaton(root: Node, source: ByteString): State {
  function build(node: Node, next: State, depth: number): State {
    if (depth > DEEPEST_NESTING) throw new PatternError("expression nests too deeply", source);
    spend(1);
    if (node.kind === "rune" || node.kind === "assertion") {
      const state = new State(next);
      if (node.kind === "rune") state.set = node.set;
      else state.assertion = node.assertion;
      return state;
    }
    if (node.kind === "repeat") return buildRepeat(node, next, depth + 1);
    if (node.kind === "group") {
      return noting(node.index * 2, build(node.body, noting(node.index * 2 + 1, next), depth + 1));
    }
    if (node.kind === "sequence") return node.parts.reduceRight((rest, part) => build(part, rest, depth + 1), next);
    const ways = node.parts.map((part) => build(part, next, depth + 1));
    return ways.reduceRight((rest, way) => fork(new State(), way, rest));
  }

  function buildRepeat({ body, min, max, isGreedy }: Repeat, next: State, depth: number): State {
    let state = next;
    let required = min;
    if (max === Infinity) {
      const loop = new State();
      state = build(body, loop, depth);
      fork(loop, state, next, isGreedy);
      // A body that can be empty must be entered from outside the loop, or its empty pass would be dropped.
      if (min === 0) return matchesEmpty(body) ? fork(new State(), state, next, isGreedy) : loop;
      required--;
    } else {
      for (let i = min; i < max; i++) state = fork(new State(), build(body, state, depth), next, isGreedy);
    }
    for (let i = 0; i < required; i++) state = build(body, state, depth);
    return state;
  }

  return build(root, new State(), 1);
}
