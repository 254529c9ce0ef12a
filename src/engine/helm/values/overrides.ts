import { encodeUtf8 } from "../../../core/bytes.ts";
import type { DataMap } from "../../../core/data.ts";
import type { RenderOptions, ValuesLayer } from "../../dialect.ts";
import type { Behaviours } from "../behaviours.ts";
import type { Source } from "../chart/source.ts";
import { applyAssignments } from "./assignments.ts";
import { readValuesFile } from "./read.ts";
import { mergeTables, NO_VALUES } from "./tables.ts";

interface ParsedLayer {
  text: string;
  behaviours: Behaviours;
  values: DataMap;
}

/** Enough for the files of a render and of the one that it is compared with. */
const SPARE_LAYERS = 8;

/** The latest first. */
let recent: ParsedLayer[] = [];

export function layerSource(entry: string | ValuesLayer, layer: number): Source {
  const { name: file, text } = typeof entry === "string" ? { name: `values-${layer + 1}.yaml`, text: entry } : entry;
  return { file, layer, text: encodeUtf8(text) };
}

/** The user's values files and assignments as one table, nulls included. */
export function readOverrides({ values = [], assignments = [] }: RenderOptions, behaviours: Behaviours): DataMap {
  const layers = values.map((entry, layer): ParsedLayer => {
    const text = typeof entry === "string" ? entry : entry.text;
    const known = recent.find((each) => each.text === text && each.behaviours === behaviours);
    return known ?? { text, behaviours, values: readValuesFile(layerSource(entry, layer), behaviours) };
  });
  recent = layers.concat(recent.filter((each) => !layers.includes(each)).slice(0, SPARE_LAYERS));
  const merged = layers.reduce((lower, upper) => mergeTables(lower, upper.values), NO_VALUES);
  return assignments.length > 0 ? applyAssignments(merged, assignments, behaviours) : merged;
}
