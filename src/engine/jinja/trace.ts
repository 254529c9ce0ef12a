import type { Call, Location, ValuePath } from "../../core/diagnostic.ts";
import { memoized } from "../../core/memoized.ts";
import type { Host, Source } from "./host.ts";
import { placeOf } from "./run/run.ts";
import { Templar } from "./templar.ts";
import {
  addCauses,
  blankLine,
  type Causes,
  causesOf,
  type Decision,
  keyOf,
  type LineOrigin,
  noCauses,
  type Origin,
  type PathKey,
  type Site,
} from "./trace/origin.ts";
import { Tracer } from "./trace/tracer.ts";

export interface TracedCondition {
  /** As the template spells it: `if replicas > 1`, `for port in ports`. */
  text: string;
  holds: boolean;
  location: Location;
  paths: ValuePath[];
}

/** A `LineExplanation`, with paths in place of the values' sources. */
export interface LineTrace {
  location: Location;
  callChain: Call[];
  conditions: TracedCondition[];
  /** A variable comes before those that its own template reads. */
  paths: ValuePath[];
  helpers: Call[];
  choices: TracedCondition[];
}

export interface FileTrace {
  text: string;
  /** One for each line of `text`, and undefined for a line that no statement wrote. */
  lines: (LineTrace | undefined)[];
  /** Every condition that the file's statements decided, in order. */
  conditions: TracedCondition[];
}

/** Adds to a list or dict the variables that the templates of its leaves read. */
function widener(templated: ReadonlyMap<PathKey, Origin>): (causes: Causes) => Causes {
  const below = new Map<PathKey, Origin[]>();
  for (const [key, origin] of templated) {
    const path = JSON.parse(key) as ValuePath;
    for (let length = 1; length < path.length; length++) {
      const prefix = keyOf(path.slice(0, length));
      if (!below.has(prefix)) below.set(prefix, []);
      below.get(prefix)!.push(origin);
    }
  }
  const causesBelow = memoized(causesOf);
  return (causes) => {
    const wide = addCauses(noCauses(), causes);
    for (const key of wide.paths) if (below.has(key)) addCauses(wide, causesBelow(below.get(key)!));
    return wide;
  };
}

const pathsOf = ({ paths }: Causes): ValuePath[] => Array.from(paths, (key) => JSON.parse(key) as ValuePath);

function helpersOf(sites: Iterable<Site>): Call[] {
  const byName = new Map<string, Call>();
  for (const { position } of sites) {
    const name = position.caller?.name;
    if (name !== undefined && !byName.has(name)) byName.set(name, { name, location: placeOf(position).location });
  }
  return [...byName.values()];
}

/** Renders a file as `Templar.renderFile` does, and tells why each line is there. Use it inside `withBudget`. */
export function traceFile(host: Host, source: Source): FileTrace {
  const tracer: Tracer = new Tracer(() => templar.run);
  const templar = new Templar(host, { observer: tracer });
  const text = templar.renderFile(source);
  const widen = widener(tracer.ancestry.templated);
  const described = new Map<Decision, TracedCondition>();
  const describe = (decision: Decision): TracedCondition => {
    if (!described.has(decision))
      described.set(decision, {
        ...decision,
        paths: pathsOf(widen({ paths: new Set(decision.paths), choices: new Set() })),
      });
    return described.get(decision)!;
  };
  const explain = (line: LineOrigin | undefined): LineTrace | undefined => {
    if (!line?.site) return undefined;
    const conditions: TracedCondition[] = [];
    for (let link = line.site.decisions; link; link = link.outer) conditions.push(describe(link.decision));
    const causes = widen(line);
    return {
      ...placeOf(line.site.position),
      conditions,
      paths: pathsOf(causes),
      helpers: helpersOf(line.helpers),
      choices: Array.from(causes.choices, describe),
    };
  };
  // A file that prints one value, and no text, has no lines of its own.
  const whole = { ...blankLine(), site: { position: { source, at: 0, caller: undefined }, decisions: undefined } };
  const origins = tracer.last.lines ?? [addCauses(whole, causesOf([tracer.last]))];
  return {
    text,
    lines: text.split("\n").map((_, row) => explain(origins[row])),
    conditions: tracer.decisions.map(describe),
  };
}
