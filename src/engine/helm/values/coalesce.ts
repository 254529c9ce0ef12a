import { spend } from "../../../core/budget.ts";
import { type ByteString, decodeUtf8 } from "../../../core/bytes.ts";
import { type Data, type DataMap, isDataList, isDataMap } from "../../../core/data.ts";
import { type Failure, failure } from "../../../core/diagnostic.ts";
import { Dict, fromData, toData, type Value } from "../../gotemplate/values.ts";
import type { Behaviours } from "../behaviours.ts";
import { coalesceTables, mergeTables, NO_VALUES, withoutNulls } from "./tables.ts";

/** The default values of a chart and of its subcharts. */
export interface DefaultsTree {
  name: ByteString;
  defaults: DataMap;
  subcharts: readonly DefaultsTree[];
}

/** What becomes of nulls: nothing; they delete defaults; or they do, and the defaults' own nulls are dropped. */
export type NullRule = "keep" | "delete" | "delete-and-drop";

export const nullRuleOf = (behaviours: Behaviours): NullRule =>
  behaviours.dropsDefaultNulls ? "delete-and-drop" : "delete";

const GLOBAL = "global";

/** One chart's defaults under the values given to it. A subchart's section keeps its nulls for that subchart. */
function withDefaults({ defaults, subcharts }: DefaultsTree, given: DataMap, rule: NullRule): DataMap {
  if (rule === "keep") return mergeTables(defaults, given);
  const base = rule === "delete" ? defaults : withoutNulls(defaults);
  if (given.size === 0) return base;
  spend(base.size + given.size);
  const values = new Map(base);
  given.forEach((value, key) => {
    const fallback = defaults.get(key);
    if (value === null && fallback !== undefined) values.delete(key);
    else if (isDataMap(value) && isDataMap(fallback)) values.set(key, coalesceTables(base.get(key) as DataMap, value));
    else values.set(key, value);
  });
  for (const { name } of subcharts) {
    const section = given.get(name);
    const fallback = defaults.get(name);
    if (isDataMap(section) && isDataMap(fallback)) values.set(name, mergeTables(fallback, section));
  }
  return values;
}

/** Changes `dict`, which equals `before`, into `after`, so that all who share a map in it see the change. */
function rewrite(dict: Dict, before: DataMap, after: DataMap): void {
  if (before === after) return;
  before.forEach((_, key) => after.has(key) || dict.delete(key));
  after.forEach((value, key) => {
    const old = before.get(key);
    if (old === value) return;
    if (isDataMap(old) && isDataMap(value)) rewrite(dict.get(key) as Dict, old, value);
    else dict.set(key, fromData(value));
  });
}

function fillIn(dict: Dict, fill: (table: DataMap) => DataMap): Dict {
  const before = toData(dict) as DataMap;
  rewrite(dict, before, fill(before));
  return dict;
}

const shallowCopy = (dict: Dict): Dict => new Dict(new Map(dict.keys().map((key) => [key, dict.get(key)!])));

/** The parent's globals over a subchart's. Helm copies two levels, so deeper maps are shared between the charts. */
function inheritGlobals(own: DataMap, parent: Dict): Dict {
  const globals = Dict.copyOf(own);
  for (const key of parent.keys()) {
    const value = parent.get(key)!;
    const mine = own.get(key);
    if (!(value instanceof Dict)) {
      if (!isDataMap(mine)) globals.set(key, value);
    } else if (mine === undefined) globals.set(key, shallowCopy(value));
    else if (isDataMap(mine)) {
      globals.set(
        key,
        fillIn(shallowCopy(value), (table) => mergeTables(mine, table)),
      );
    }
  }
  return globals;
}

function notASection(found: Value, path: readonly ByteString[]): Failure {
  const valuePath = path.map(decodeUtf8);
  const data = toData(found);
  const what = isDataList(data) ? "a list" : typeof data === "string" ? "text" : String(data as Exclude<Data, object>);
  return failure("values", `${valuePath.join(".")} holds a subchart's values, so it must be a map, not ${what}`, {
    valuePath,
  });
}

const lastFilled = new WeakMap<DefaultsTree, { given: DataMap; rule: NullRule; values: DataMap }>();

function chartValues(tree: DefaultsTree, given: DataMap, rule: NullRule): Dict {
  let last = lastFilled.get(tree);
  if (last?.given !== given || last.rule !== rule) {
    lastFilled.set(tree, (last = { given, rule, values: withDefaults(tree, given, rule) }));
  }
  return Dict.copyOf(last.values);
}

function subchartValues(tree: DefaultsTree, given: DataMap, parentGlobals: Value | undefined, rule: NullRule): Dict {
  const values = chartValues(tree, given, rule);
  const own = given.has(GLOBAL) ? given.get(GLOBAL) : NO_VALUES;
  if (!isDataMap(own) || !(parentGlobals === undefined || parentGlobals instanceof Dict)) return values;
  const globals = parentGlobals ? inheritGlobals(own, parentGlobals) : Dict.copyOf(own);
  const fallback = tree.defaults.get(GLOBAL);
  if (isDataMap(fallback)) {
    const base = rule === "delete-and-drop" ? withoutNulls(fallback) : fallback;
    fillIn(globals, (table) => (rule === "keep" ? mergeTables : coalesceTables)(base, table));
  }
  values.set(GLOBAL, globals);
  return values;
}

function addSubcharts(tree: DefaultsTree, values: Dict, rule: NullRule, path: readonly ByteString[]): Dict {
  for (const subchart of tree.subcharts) {
    const section = values.get(subchart.name);
    const sectionPath = [...path, subchart.name];
    if (section !== undefined && !(section instanceof Dict)) throw notASection(section, sectionPath);
    const given = section ? (toData(section) as DataMap) : NO_VALUES;
    const own = subchartValues(subchart, given, values.get(GLOBAL), rule);
    values.set(subchart.name, addSubcharts(subchart, own, rule, sectionPath));
  }
  return values;
}

/** `given` over the defaults of a whole tree. Only the top of each chart's values and its globals are opened. */
export const coalesce = (tree: DefaultsTree, given: DataMap, rule: NullRule): Dict =>
  addSubcharts(tree, chartValues(tree, given, rule), rule, []);
