import { EntryCell } from "../../gotemplate/shared.ts";
import { childrenOf } from "../../gotemplate/trace/origin.ts";
import type { Key } from "../../gotemplate/trace/cause.ts";
import type { Slot } from "../../gotemplate/instructions.ts";
import { Dict, isList } from "../../gotemplate/values.ts";
import type { FileRun } from "../templates.ts";

/** Where the dicts that templates have read lie in the values. One that is shared among charts lies in several places. */
export function placesOfDicts(values: Dict): Map<Dict, Key[][]> {
  const places = new Map<Dict, Key[][]>();
  const walk = (value: Slot, keys: Key[]): void => {
    if (value instanceof Dict && value.watcher) places.set(value, [...(places.get(value) ?? []), keys]);
    else if (!isList(value)) return;
    for (const [key, child] of childrenOf(value)!) if (typeof child === "object") walk(child, [...keys, key]);
  };
  walk(values, []);
  return places;
}

export function valuesReadBy({ reads }: FileRun, places: ReadonlyMap<Dict, Key[][]>): Key[][] {
  return (reads?.cells ?? []).flatMap((cell) =>
    cell instanceof EntryCell ? (places.get(cell.dict) ?? []).map((keys) => [...keys, cell.key]) : [],
  );
}
