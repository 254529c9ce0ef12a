import type { ByteString } from "../../../core/bytes.ts";
import { type Data, dataAt, type DataMap, isDataList, isDataMap } from "../../../core/data.ts";
import type { World } from "../../gotemplate/analysis/solver.ts";
import { ANY, type Place } from "../../gotemplate/analysis/terms.ts";
import type { Key } from "../../gotemplate/trace/cause.ts";
import { type ChartAnalysis, GLOBAL } from "./chart-analysis.ts";
import { Cursor } from "./cursor.ts";
import { examplesAt } from "./examples.ts";

/** The values of one render with all subcharts' defaults, seen from the one value that is in question. */
export class HelmWorld implements World {
  readonly #chart: ChartAnalysis;
  readonly #values: DataMap;
  readonly #subject: readonly Key[];
  readonly #apiVersions: ReadonlySet<ByteString>;

  constructor(chart: ChartAnalysis, values: DataMap, subject: readonly Key[], apiVersions: ReadonlySet<ByteString>) {
    this.#chart = chart;
    this.#values = values;
    this.#subject = subject;
    this.#apiVersions = apiVersions;
  }

  /** A wildcard stands for the key on the way to the subject, or else for the first there is. */
  addressOf(place: Place): Key[] | undefined {
    const keys: Key[] = [];
    for (const key of place.keys) {
      const isOnTheWay = keys.length < this.#subject.length && this.isSubject(keys);
      const bound = key !== ANY ? key : isOnTheWay ? this.#subject[keys.length] : firstKeyOf(this.valueAt(keys));
      if (bound === undefined) return undefined;
      keys.push(bound);
    }
    const depth = keys.indexOf(GLOBAL);
    const isInherited =
      depth > 0 && this.#chart.members.some(({ prefix }) => prefix.join() === keys.slice(0, depth).join());
    return isInherited && keys.join() !== this.#subject.join() ? this.#inherited(keys, depth) : keys;
  }

  valueAt(keys: readonly Key[]): Data {
    return dataAt(this.#values, keys) ?? null;
  }

  isSubject(keys: readonly Key[]): boolean {
    return keys.every((key, i) => key === this.#subject[i]);
  }

  examplesFor(keys: readonly Key[]): Data[] {
    return examplesAt(Cursor.top(this.#chart).at(keys), this.valueAt(keys));
  }

  hasApi(apiVersion: ByteString): boolean {
    return this.#apiVersions.has(apiVersion);
  }

  /** A global is set at the top, where that is where it comes from. */
  #inherited(keys: Key[], depth: number): Key[] {
    const top = keys.slice(depth);
    return dataAt(this.#values, top) === undefined ? keys : top;
  }
}

const firstKeyOf = (data: Data): Key | undefined =>
  isDataMap(data) ? data.keys().next().value : isDataList(data) && data.length > 0 ? 0 : undefined;
