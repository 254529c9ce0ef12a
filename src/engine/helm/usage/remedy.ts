import { decodeUtf8 } from "../../../core/bytes.ts";
import { type Data, isDataList, isDataMap } from "../../../core/data.ts";
import type { ConditionTrace, ValueSource } from "../../explanation.ts";
import { isEmpty } from "../../gotemplate/analysis/goals.ts";
import type { Setting } from "../../gotemplate/analysis/plans.ts";
import type { Guard } from "../../gotemplate/analysis/terms.ts";
import type { JsonValue, ValueEffect } from "../../usage.ts";
import { pathOf } from "../explain/provenance.ts";
import type { SubchartSwitch } from "../explain/switches.ts";
import { locationIn } from "../faults.ts";

/** The part of a plan that a render has shown to be needed. */
export interface Confirmed {
  changes: readonly Setting[];
  apiVersions: readonly string[];
  /** The guard that asks for each API version. */
  apiGuards: ReadonlyMap<string, Guard | undefined>;
}

function jsonOf(data: Data): JsonValue {
  if (isDataMap(data)) return Object.fromEntries([...data].map(([key, value]) => [decodeUtf8(key), jsonOf(value)]));
  if (isDataList(data)) return data.map(jsonOf);
  return typeof data === "string" ? decodeUtf8(data) : typeof data === "bigint" ? Number(data) : data;
}

function spelling(
  guard: Guard,
  switches: ReadonlyMap<Guard, SubchartSwitch>,
): Pick<ConditionTrace, "text" | "location"> | undefined {
  if (guard.site?.source.file === undefined) return switches.get(guard);
  const { keyword, source, pipeline } = guard.site;
  const text = decodeUtf8(`${keyword} ${source.text.slice(pipeline.at, pipeline.end)}`);
  return { text: text.replace(/\s+/g, " ").trim(), location: locationIn(source, pipeline.at) };
}

/** Puts a confirmed plan in the user's terms. */
export function describeRemedy(
  { changes, apiVersions, apiGuards }: Confirmed,
  switches: ReadonlyMap<Guard, SubchartSwitch>,
  sourceOf: (keys: Setting["keys"]) => ValueSource,
): ValueEffect {
  const conditions = new Map<string, ConditionTrace>();
  const blame = (guard: Guard | undefined, values: ValueSource[]) => {
    const spelled = guard && spelling(guard, switches);
    if (!spelled) return;
    const { text, location } = spelled;
    const id = JSON.stringify(location);
    conditions.set(id, {
      text,
      holds: !guard.holds,
      location,
      values: [...(conditions.get(id)?.values ?? []), ...values],
    });
  };
  for (const { guard, keys } of changes) blame(guard, [sourceOf(keys)]);
  for (const apiVersion of apiVersions) blame(apiGuards.get(apiVersion), []);
  const remedy = {
    conditions: [...conditions.values()],
    changes: changes.map(({ keys, value, isExample }) => ({ path: pathOf(keys), value: jsonOf(value), isExample })),
    apiVersions: apiVersions.map(decodeUtf8),
  };
  const isOverridden = apiVersions.length === 0 && changes.every(({ value }) => value !== false && isEmpty(value));
  return isOverridden
    ? { type: "overridden", by: changes.map(({ keys }) => sourceOf(keys)), ...remedy }
    : { type: "held-back", ...remedy };
}
