import { spend } from "../../../core/budget.ts";
import { type ByteString, decodeUtf8 } from "../../../core/bytes.ts";
import { dataAt, type DataMap } from "../../../core/data.ts";
import type { PathPattern, PossibleResource } from "../../destinations.ts";
import { stringsOf } from "../../gotemplate/analysis/strings.ts";
import { ANY, CHOICE, type Guard, type Place, type Term } from "../../gotemplate/analysis/terms.ts";
import type { Key } from "../../gotemplate/trace/cause.ts";
import type { FileOutput } from "../usage/chart-analysis.ts";
import { type Draft, type Heading, HOLE } from "./lines.ts";
import type { Phrases } from "./phrases.ts";

export const patternOf = (keys: readonly Key[]): PathPattern =>
  keys.map((key) => (key === ANY || typeof key === "number" ? null : decodeUtf8(key)));

function testedPlaces(guards: readonly Guard[]): Place[] {
  const terms = new Set<Term>(guards.map(({ test }) => test));
  for (const term of terms) {
    spend(8);
    if (term.type === "application" && term.name !== CHOICE) for (const arg of term.args) terms.add(arg);
    if (term.type !== "either") continue;
    for (const option of term.options) {
      terms.add(option.atom);
      for (const { test } of option.guards) terms.add(test);
    }
  }
  return [...terms].filter((term) => term.type === "place");
}

/** What the chart's defaults make of a template file: its text, or null if it ran and failed. */
export type DefaultOutputs = ReadonlyMap<ByteString, ByteString | null>;

/** Says which resources the drafts of a chart stand for. */
export class ResourceFinder {
  readonly #phrases: Phrases;
  readonly #defaults: DataMap;
  readonly #printed: DefaultOutputs | undefined;
  readonly #found = new Map<string, PossibleResource>();

  constructor(phrases: Phrases, defaults: DataMap, printed: DefaultOutputs | undefined) {
    this.#phrases = phrases;
    this.#defaults = defaults;
    this.#printed = printed;
  }

  get all(): PossibleResource[] {
    return [...this.#found.values()];
  }

  resourcesOf(draft: Draft, { name, member }: FileOutput): PossibleResource[] {
    const apiVersions = [...new Set(draft.apiVersion.flatMap((each) => this.#textsOf(each)))].map(decodeUtf8);
    const file = member.chart.templates.find((template) => template.name === name)!.file;
    const printed = this.#printed ? this.#printed.get(name) : null;
    const resources = draft.kind.flatMap((heading) => {
      const switches = member.switches.flatMap(({ values }) => values);
      const gates = [...switches, ...testedPlaces(heading.guards).map(({ keys }) => keys)].map(patternOf);
      return this.#textsOf(heading).map((kind) => {
        const isOnByDefault = printed === null || new RegExp(`^kind: *["']?${kind}\\b`, "m").test(printed ?? "");
        const resource = {
          file,
          prefix: member.prefix.map(decodeUtf8),
          apiVersions,
          kind,
          gates,
          isOnByDefault,
        };
        const id = JSON.stringify(resource);
        spend(id.length + ((printed?.length ?? 0) >> 6));
        if (!this.#found.has(id)) this.#found.set(id, resource);
        return this.#found.get(id)!;
      });
    });
    return [...new Set(resources)];
  }

  /** Where a value is printed, its default stands for it. */
  #textsOf({ text, holes }: Heading): ByteString[] {
    const bare = text.replace(/["']/g, "");
    const hole = bare === HOLE ? holes[0] : undefined;
    const texts = hole
      ? [...this.#phrases.of(hole).map(({ place }) => dataAt(this.#defaults, place.keys)), ...stringsOf(hole)]
      : [bare];
    return texts.flatMap((each) => (typeof each === "string" && /^[\w./-]+$/.test(each.trim()) ? each.trim() : []));
  }
}
