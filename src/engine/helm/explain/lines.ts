import { decodeUtf8 } from "../../../core/bytes.ts";
import type { Call, Location } from "../../../core/diagnostic.ts";
import type { ConditionTrace, LineExplanation, ValueSource } from "../../explanation.ts";
import {
  chainOf,
  type Condition,
  gather,
  type Key,
  type Parts,
  type Site,
  valuesOf,
} from "../../gotemplate/trace/cause.ts";
import { isBlank, type Line } from "../../gotemplate/trace/text.ts";
import { locationIn } from "../faults.ts";
import type { Provenance } from "./provenance.ts";
import type { SubchartSwitch } from "./switches.ts";

/** All that had a part in a line, apart from the conditions around the place that wrote it. */
export const partsOf = ({ site, cause }: Line): Parts => gather(cause, chainOf(site?.conditions));

export const locationOf = ({ template, offset }: Site, at = offset): Location => locationIn(template.source, at);

export function callsAbove(innermost: Site): Call[] {
  const calls: Call[] = [];
  for (let site = innermost; site.caller; site = site.caller) {
    calls.push({ name: decodeUtf8(site.template.name), location: locationOf(site.caller) });
  }
  return calls;
}

const distinctBy = <T>(items: readonly T[], identify: (item: T) => unknown): T[] => {
  const seen = new Set<unknown>();
  return items.filter((item) => seen.size < seen.add(identify(item)).size);
};

const BASE64 = /[A-Za-z0-9+/]{4,}={0,2}(?=["']?\s*$)/;

/** Puts the traces of lines in the user's terms. */
export class LineReader {
  readonly #provenance: Provenance;
  readonly #sources = new Map<readonly Key[], ValueSource>();
  readonly #conditions = new Map<Condition, ConditionTrace>();

  constructor(provenance: Provenance) {
    this.#provenance = provenance;
  }

  /** `text` is the line as it was printed. */
  explain(line: Line, text: string, switches: readonly SubchartSwitch[]): LineExplanation | undefined {
    const { site } = line;
    if (!site) return undefined;
    const parts = partsOf(line);
    const writers = new Set([site.template]);
    for (let caller = site.caller; caller; caller = caller.caller) writers.add(caller.template);
    const helpers = parts.sites.filter(({ template, caller }) => caller && !writers.has(template));
    const choices = parts.conditions.filter((each) => valuesOf(each).length > 0);
    return {
      location: locationOf(site, line.offset),
      callChain: callsAbove(site),
      conditions: [
        ...chainOf(site.conditions).map((each) => this.condition(each)),
        ...switches.map((each) => this.subchartSwitch(each, true)),
      ],
      values: this.#distinctSources(parts.values.map((node) => node.keys)),
      helpers: distinctBy(helpers, ({ template }) => template).map((each) => ({
        name: decodeUtf8(each.template.name),
        location: locationOf(each),
      })),
      choices: distinctBy(
        choices.map((each) => this.condition(each)),
        ({ text, holds, location, values }) => JSON.stringify([text, holds, location, values.map(({ path }) => path)]),
      ),
      ...(line.decoded && { decoded: this.#decoded(line, text, switches) }),
    };
  }

  condition(condition: Condition): ConditionTrace {
    let trace = this.#conditions.get(condition);
    if (!trace) {
      trace = {
        text: decodeUtf8(condition.spelling).replace(/\s+/g, " "),
        holds: condition.holds,
        location: locationOf(condition.site),
        values: this.#distinctSources(valuesOf(condition).map((node) => node.keys)),
      };
      this.#conditions.set(condition, trace);
    }
    return trace;
  }

  subchartSwitch({ text, location, values }: SubchartSwitch, holds: boolean): ConditionTrace {
    return { text, holds, location, values: this.#distinctSources(values) };
  }

  #distinctSources(paths: readonly (readonly Key[])[]): ValueSource[] {
    const sources = paths.filter((keys) => keys.length > 0).map((keys) => this.#source(keys));
    return distinctBy(sources, ({ path }) => JSON.stringify(path));
  }

  #source(keys: readonly Key[]): ValueSource {
    let source = this.#sources.get(keys);
    if (!source) this.#sources.set(keys, (source = this.#provenance.sourceOf(keys)));
    return source;
  }

  #decoded(
    { decoded, site, offset }: Line,
    text: string,
    switches: readonly SubchartSwitch[],
  ): LineExplanation["decoded"] {
    const encoded = BASE64.exec(text)?.[0] ?? "";
    const pieces = encoded.length % 4 === 0 ? atob(encoded).split("\n") : [];
    if (pieces.length < 2 || pieces.length !== decoded!.lines.length) return undefined;
    return decoded!.lines.map((line, i) => ({
      text: decodeUtf8(pieces[i]!),
      // Text that came from a value was first placed by the action that encoded it.
      explanation: isBlank(pieces[i]!)
        ? undefined
        : this.explain(line.site ? line : { ...line, site, offset }, pieces[i]!, switches),
    }));
  }
}
