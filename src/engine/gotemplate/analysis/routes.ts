import { spend } from "../../../core/budget.ts";
import type { Expansion } from "./analysis.ts";
import { FALSY, TRUTHY } from "./goals.ts";
import { both, cheapest, type Plans } from "./plans.ts";
import type { Solver } from "./solver.ts";
import { type Guard, partsOf, type Term } from "./terms.ts";

/** A step from a term to one that it has a part in. */
interface Edge {
  to: Term;
  guards: readonly Guard[];
  /** Where the term is only tested: the test, and what it lets through. */
  decision?: { guard: Guard; atom: Term };
}

/** The output of a file, and what it takes for the file to run. */
export interface Outlet {
  output: Term;
  guards: readonly Guard[];
}

const LONGEST_ROUTE = 200;

/** The ways from each term to the output. */
export class Routes {
  readonly #edges = new Map<Term, Edge[]>();
  readonly #outlets: ReadonlyMap<Term, readonly Guard[]>;

  constructor(outlets: readonly Outlet[], expansions: readonly Expansion[]) {
    this.#outlets = new Map(outlets.map(({ output, guards }) => [output, guards]));
    const terms = new Set(this.#outlets.keys());
    const link = (from: Term, edge: Edge) => {
      spend(4);
      if (from.type === "constant") return;
      terms.add(from);
      const edges = this.#edges.get(from);
      if (edges) edges.push(edge);
      else this.#edges.set(from, [edge]);
    };
    for (const { origin, output } of expansions) link(output, { to: origin, guards: [] });
    for (const to of terms) {
      if (to.type !== "either") for (const part of partsOf(to)) link(part, { to, guards: [] });
      else {
        for (const { atom, guards } of to.options) {
          link(atom, { to, guards });
          for (const guard of guards)
            link(guard.test, { to, guards: guards.filter((each) => each !== guard), decision: { guard, atom } });
        }
      }
    }
  }

  /** Plans under which one of `starts` would be printed, or with `mayDecide`, would have any part in the output. */
  plans(starts: readonly Term[], solver: Solver, mayDecide: boolean): Plans {
    const known = new Map<Term, Plans>();
    const from = (term: Term, length: number): Plans => {
      let plans = known.get(term);
      if (plans || length > LONGEST_ROUTE) return plans ?? [];
      known.set(term, []);
      const guards = this.#outlets.get(term);
      const onward = (this.#edges.get(term) ?? []).flatMap((edge) => along(edge, length));
      known.set(term, (plans = cheapest([...(guards ? solver.meet(guards) : []), ...onward])));
      return plans;
    };
    const along = ({ to, guards, decision }: Edge, length: number): Plans => {
      spend(20);
      if ((decision && !mayDecide) || solver.isExhausted) return [];
      const rest = from(to, length + 1);
      const plans = rest.length > 0 && !solver.isExhausted ? both(rest, solver.meet(guards)) : rest;
      if (!decision || plans.length === 0 || solver.isExhausted) return plans;
      solver.takeHints(decision.guard);
      return [TRUTHY, FALSY].flatMap((goal) => both(plans, solver.reach(decision.atom, goal)));
    };
    return cheapest(starts.flatMap((start) => from(start, 0)));
  }
}
