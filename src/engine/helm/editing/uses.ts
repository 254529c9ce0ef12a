import { decodeUtf8, encodeUtf8 } from "../../../core/bytes.ts";
import { groupedBy } from "../../../core/grouped.ts";
import { memoized } from "../../../core/memoized.ts";
import type { PathPattern } from "../../destinations.ts";
import type { Mention } from "../../editing.ts";
import { ANY, type Place, type Site } from "../../gotemplate/analysis/terms.ts";
import type { Chart } from "../chart/chart.ts";
import { analyse, GLOBAL, withinLimits } from "../usage/chart-analysis.ts";
import { mentionAt } from "./mentions.ts";

interface Reading {
  mention: Mention;
  paths: string[][];
}

/** Each action that can read a value, whatever the way to it. None if a template does not parse. */
const readingsIn = memoized((chart: Chart): Reading[] => {
  const actions = new Map<Site["pipeline"], { site: Site; places: Set<Place> }>();
  const onRead = (place: Place, site: Site | undefined) => {
    if (site?.source.file === undefined) return;
    if (!actions.get(site.pipeline)?.places.add(place)) actions.set(site.pipeline, { site, places: new Set([place]) });
  };
  withinLimits(() => analyse(chart, { keepsSpace: false, onRead }));
  return [...groupedBy(actions.values(), ({ site }) => site.source)].flatMap(([{ file, text }, inFile]) => {
    const lines = text.split("\n");
    let [index, start] = [0, 0];
    return inFile
      .sort((a, b) => a.site.pipeline.at - b.site.pipeline.at)
      .map(({ site: { pipeline }, places }) => {
        while (start + lines[index]!.length < pipeline.at) start += lines[index++]!.length + 1;
        const column = decodeUtf8(text.slice(start, pipeline.at)).length;
        const mention = mentionAt("", file!, decodeUtf8(lines[index]!), index, column);
        return { mention, paths: Array.from(places, ({ keys }) => keys) };
      });
  });
});

/** Every chart of the tree has the same globals. */
const fromGlobal = (keys: readonly string[]) => keys.slice(Math.max(0, keys.indexOf(GLOBAL)));

const lineOf = ({ location }: Mention): string => `${location.file}:${location.line}`;

/** The lines that read the value at `path`, or one below it. `spelt` count where no template can come to their line. */
export function usesOfValue(chart: Chart, path: PathPattern, spelt: readonly Mention[]): Mention[] {
  const wanted = fromGlobal(path.map((key) => (key === null ? ANY : encodeUtf8(key))));
  // A computed key may be any, but one that alone makes the match tells nothing.
  const isWanted = (keys: readonly string[]) =>
    keys[wanted.length - 1] === wanted.at(-1) &&
    wanted.every((key, at) => key === keys[at] || key === ANY || keys[at] === ANY);
  const readings = readingsIn(chart);
  const followed = new Set(readings.map(({ mention }) => lineOf(mention)));
  const found = [
    ...readings.filter(({ paths }) => paths.map(fromGlobal).some(isWanted)).map(({ mention }) => mention),
    ...spelt.filter((mention) => !followed.has(lineOf(mention))),
  ];
  return Array.from(groupedBy(found, lineOf).values(), ([first]) => first!);
}
