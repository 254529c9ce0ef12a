import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { HASHED, TESTED, WHOLE } from "../../gotemplate/analysis/reads.ts";
import { ANY, type Place } from "../../gotemplate/analysis/terms.ts";
import type { Key } from "../../gotemplate/trace/cause.ts";
import { type ChartAnalysis, GLOBAL } from "./chart-analysis.ts";

/**
 * "named": a template asks for it. "free": it lies in something that is passed on whole. "doubtful": it is only in a
 * checksum, or in a copy or search of all of a chart's values, as any key is. "unread": none of these.
 */
export type Standing = "named" | "free" | "doubtful" | "unread";

/** Walks down the values, and says at each key what the chart may do with it. */
export class Cursor {
  readonly standing: Standing;
  /** Those that stand for this key. There are several with wildcards and globals. */
  readonly places: readonly Place[];
  readonly #chart: ChartAnalysis;
  /** What a key below it is, unless a template names it. */
  readonly #unnamed: Standing;

  private constructor(chart: ChartAnalysis, places: readonly Place[], inherited: Standing) {
    const { reads } = chart.analysis;
    this.#chart = chart;
    this.places = places;
    const specific = places.filter((place) => !this.#isSweep(place));
    const isTop = (place: Place) => this.#isSweep(place) || this.#isChartTop(place);
    const isLeaf = specific.length > 0 && places.every((place) => reads.childrenOf(place).length === 0);
    const isFree = inherited === "free" || isLeaf || places.some((place) => reads.of(place) & WHOLE && !isTop(place));
    const isDoubtful = inherited === "doubtful" || places.some((place) => reads.of(place) & (WHOLE | HASHED));
    this.#unnamed = isFree ? "free" : isDoubtful ? "doubtful" : "unread";
    this.standing =
      specific.length > 0 ? "named" : inherited === "unread" && places.length > 0 ? "doubtful" : inherited;
  }

  static top(chart: ChartAnalysis): Cursor {
    return new Cursor(chart, [chart.analysis.program.values], "unread");
  }

  /** Whether it matters that it is empty. */
  get isTested(): boolean {
    return this.places.some((place) => this.#chart.analysis.reads.of(place) & TESTED);
  }

  /** Those of which all goes somewhere. */
  get placesPassedOn(): Place[] {
    return this.places.filter((place) => this.#chart.analysis.reads.of(place) & (WHOLE | HASHED));
  }

  /** Whether a template has this very key in it. */
  get isSpelledOut(): boolean {
    return this.places.some(({ key }) => key !== ANY);
  }

  child(key: Key): Cursor {
    const { reads } = this.#chart.analysis;
    const parents = key === GLOBAL ? this.#withSubcharts() : this.places;
    spend(20 + parents.length * 20);
    const named = typeof key === "string" ? parents.map(({ children }) => children.get(key)) : [];
    const places = [...named, ...parents.map(({ children }) => children.get(ANY))].filter((each) => reads.of(each));
    const isSwept = this.#unnamed === "unread" && parents.some((place) => reads.of(place) & (WHOLE | HASHED));
    return new Cursor(this.#chart, [...new Set(places as Place[])], isSwept ? "doubtful" : this.#unnamed);
  }

  at(keys: readonly Key[]): Cursor {
    return keys.reduce<Cursor>((cursor, key) => cursor.child(key), this);
  }

  /** The keys below it that templates spell out. */
  names(): ByteString[] {
    const { reads } = this.#chart.analysis;
    const keys = this.places.flatMap((place) => reads.childrenOf(place).map(({ key }) => key));
    if (this.places.some((place) => this.#isChartTop(place)) && this.child(GLOBAL).standing === "named")
      keys.push(GLOBAL);
    return [...new Set(keys)].filter((key) => key !== ANY);
  }

  #isChartTop(place: Place): boolean {
    return this.#chart.tops.has(place);
  }

  /** Reached from the top of a chart's values by computed keys alone. */
  #isSweep(place: Place): boolean {
    let above = place;
    while (above.key === ANY) above = above.parent!;
    return above !== place && this.#isChartTop(above);
  }

  #withSubcharts(): Place[] {
    const { tops } = this.#chart;
    const places = [...this.places];
    for (const place of places) places.push(...(tops.get(place) ?? []));
    return places;
  }
}
