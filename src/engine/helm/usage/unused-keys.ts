import { type Data, dataAt, type DataMap, isDataList, isDataMap } from "../../../core/data.ts";
import { KeyLines } from "../../../yaml/key-lines.ts";
import type { RenderOptions } from "../../dialect.ts";
import type { Key } from "../../gotemplate/trace/cause.ts";
import type { UnusedKey } from "../../usage.ts";
import type { Chart } from "../chart/chart.ts";
import { pathOf } from "../explain/provenance.ts";
import { layerSource, readOverrides } from "../values/overrides.ts";
import { analysisOf, type ChartAnalysis } from "./chart-analysis.ts";
import { Cursor } from "./cursor.ts";
import { declaredNames } from "./declared.ts";
import { type Fix, likelyFixes } from "./fixes.ts";

interface Finding {
  keys: readonly Key[];
  reason: UnusedKey["reason"];
  fixes: Fix[];
}

/** A file with more than this is for another chart, and its keys are not near misses. */
const MOST_FIXES = 200;

const withoutDigits = (key: Key | undefined): string => String(key).replace(/\d/g, "");

/** Whether a key that may be read after all is so near another that it must be a mistake. */
function isPlainMistake(file: DataMap, keys: readonly Key[], fix: Fix): boolean {
  if (fix.reason !== "typo") return fix.distance < 2;
  const isNumbered = withoutDigits(keys.at(-1)) === withoutDigits(fix.keys.at(-1));
  return fix.distance <= 1 && !isNumbered && (isDataMap(dataAt(file, keys)) || dataAt(file, fix.keys) === undefined);
}

function findingsIn(chart: ChartAnalysis, file: DataMap): Finding[] {
  const findings: Finding[] = [];
  let fixesLeft = MOST_FIXES;

  const search = (data: Data, cursor: Cursor, above: readonly Key[]): void => {
    if (isDataList(data))
      return data.forEach((item, i) => typeof item === "object" && search(item, cursor.child(i), [...above, i]));
    if (!isDataMap(data) || (cursor.standing === "free" && cursor.places.length === 0)) return;
    const children = [...data].map(([key, value]) => ({ key, value, child: cursor.child(key) }));
    const defaults = dataAt(chart.defaults, above);
    // Where a template asks whether this map is empty, any key in it may be what gives the answer.
    const decidesEmptiness =
      cursor.isTested &&
      !(isDataMap(defaults) && defaults.size > 0) &&
      children.every(({ child }) => child.standing !== "named");
    let declared: Set<string> | undefined;
    for (const { key, value, child } of children) {
      const keys = [...above, key];
      if (child.standing === "unread" || child.standing === "doubtful") {
        const isDeclared = (declared ??= declaredNames(chart, above)).has(key);
        const isCertain = child.standing === "unread" && !decidesEmptiness;
        const fixes = (isDeclared && !isCertain) || fixesLeft-- <= 0 ? [] : likelyFixes(chart, file, keys, cursor);
        if (isCertain || fixes.some((fix) => isPlainMistake(file, keys, fix))) {
          findings.push({ keys, reason: isDeclared ? "declared" : "unknown", fixes });
          continue;
        }
        if (child.standing === "unread" || (!isDeclared && child.places.length === 0)) continue;
      }
      search(value, child, keys);
    }
  };

  search(file, Cursor.top(chart), []);
  return findings;
}

/** Throws a `Failure` if a values file is invalid. */
export function unusedKeys(root: Chart, options: RenderOptions): UnusedKey[] {
  const { behaviours } = root;
  const entries = options.values ?? [];
  const flags = readOverrides({ assignments: options.assignments }, behaviours);
  const files = entries.map((entry) => readOverrides({ values: [entry] }, behaviours));
  const chart = files.some(({ size }) => size > 0) ? analysisOf(root, [...files, flags]) : undefined;
  if (!chart) return [];
  return entries.flatMap((entry, layer) => {
    const findings = findingsIn(chart, files[layer]!);
    if (findings.length === 0) return [];
    const { file, text } = layerSource(entry, layer);
    const keyLines = new KeyLines(text);
    return findings
      .filter(({ keys }) => !keyLines.isShared(keys))
      .map(({ keys, reason, fixes: [fix, ...rivals] }): UnusedKey => {
        const line = keyLines.lineOf(keys);
        return {
          path: pathOf(keys),
          location: { file, layer, ...(line && { line }) },
          reason,
          ...(fix && {
            fix: { reason: fix.reason, path: pathOf(fix.keys), rivals: rivals.map((each) => pathOf(each.keys)) },
          }),
        };
      });
  });
}
