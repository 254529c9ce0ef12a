import { TemplateFault } from "./errors.ts";
import type { Host, Source } from "./host.ts";
import type { Observer } from "./run/observer.ts";
import type { Span } from "./syntax/tree.ts";
import { Templar } from "./templar.ts";

const ignore = () => undefined;

const BYSTANDER: Observer = {
  expression: (_node, _scope, run) => run(),
  derived: (run) => run(),
  statement: (run) => run(),
  variable: (_source, run) => run(),
  turn: (_item, _index, run) => run(),
  decided: ignore,
  bound: ignore,
  copied: ignore,
  stored: ignore,
  wrote: ignore,
  joined: ignore,
};

/** The bodies of each `if` and `for` in `watched` that the renders come to, and never take. */
export function untakenIn(watched: Source, renders: Iterable<[Host, Source]>): Span[] {
  const taken = new Map<readonly Span[], Set<number>>();
  for (const [host, source] of renders) {
    const decided: Observer["decided"] = ({ branch }, holds) => {
      if (!branch || templar.source !== watched) return;
      const { bodies, index, isLastTest } = branch;
      if (!taken.has(bodies)) taken.set(bodies, new Set());
      if (holds || isLastTest) taken.get(bodies)!.add(holds ? index : index + 1);
    };
    const templar: Templar = new Templar(host, { observer: { ...BYSTANDER, decided } });
    try {
      templar.renderFile(source);
    } catch (error) {
      // A render that stops early says nothing of the rest.
      if (error instanceof TemplateFault) return [];
      throw error;
    }
  }
  return [...taken].flatMap(([bodies, ran]) => bodies.filter((_, index) => !ran.has(index)));
}
