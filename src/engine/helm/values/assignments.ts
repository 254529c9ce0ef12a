import { spend, visit } from "../../../core/budget.ts";
import { type ByteString, decodeUtf8 } from "../../../core/bytes.ts";
import { type Data, type DataMap, isDataList, isDataMap } from "../../../core/data.ts";
import type { Failure } from "../../../core/diagnostic.ts";
import type { Assignment } from "../../dialect.ts";
import type { Behaviours } from "../behaviours.ts";
import { assignmentFailure, type Setting, SettingReader } from "./assignments-syntax.ts";
import { mergeTables } from "./tables.ts";

/** Helm applies the flags kind by kind, wherever they stand on the command line. */
const ORDER: readonly Assignment["kind"][] = ["set-json", "set", "set-string", "set-file", "set-literal"];

const HIGHEST_INDEX = 65_536;

function kindOf(data: Data): string {
  if (data === null) return "null";
  if (isDataMap(data)) return "a map";
  if (isDataList(data)) return "a list";
  return typeof data === "bigint" ? "a number" : `a ${typeof data}`;
}

/** Writes one setting. It copies what lies on the path, unless an earlier setting did: those are in `copies`. */
class SettingWriter {
  readonly #assignment: Assignment;
  readonly #setting: Setting;
  readonly #copies: Set<Data>;

  constructor(assignment: Assignment, setting: Setting, copies: Set<Data>) {
    this.#assignment = assignment;
    this.#setting = setting;
    this.#copies = copies;
  }

  intoMap(original: DataMap, depth: number): DataMap {
    const { path, value, cutShort } = this.#setting;
    const key = path[depth]!.key as ByteString;
    const next = path[depth + 1]?.key;
    const existing = original.get(key);

    let child = value;
    if (typeof next === "number") child = this.#intoList(this.#listFrom(existing, depth), depth + 1);
    else if (next !== undefined) {
      if (existing !== undefined && !isDataMap(existing)) throw this.#clash(depth, existing, "a map");
      const map = this.intoMap(existing ?? new Map(), depth + 1);
      if (map.size === 0 && !cutShort) throw this.#fault(depth + 1, "a key is missing after the dot");
      child = map.size === 0 ? undefined : map;
    }
    // Helm makes no empty key, but passes through one.
    if (child === undefined || (key === "" && (next === undefined || existing === undefined))) return original;

    const map = this.#copies.has(original) ? (original as Map<ByteString, Data>) : new Map(original);
    this.#copies.add(map);
    return map.set(key, child);
  }

  #intoList(original: readonly Data[], depth: number): readonly Data[] {
    visit(depth);
    const { path, value, cutShort } = this.#setting;
    const index = path[depth]!.key as number;
    const next = path[depth + 1]?.key;
    const existing = original[index];

    let child = value;
    if (typeof next === "number") child = this.#intoList(this.#listFrom(existing ?? undefined, depth), depth + 1);
    else if (next !== undefined) child = this.intoMap(isDataMap(existing) ? existing : new Map(), depth + 1);
    const isNew = existing === undefined || (existing === null && typeof next === "number");
    if (child === undefined || (cutShort && isNew)) return original;

    if (index > HIGHEST_INDEX) throw this.#fault(depth, `the index exceeds the limit of ${HIGHEST_INDEX}`);
    const list = this.#copies.has(original) ? (original as Data[]) : [...original];
    this.#copies.add(list);
    spend(Math.max(0, index - list.length));
    while (list.length < index) list.push(null);
    list[index] = child;
    return list;
  }

  #listFrom(existing: Data | undefined, depth: number): readonly Data[] {
    if (existing !== undefined && !isDataList(existing)) throw this.#clash(depth, existing, "a list");
    return existing ?? [];
  }

  #clash(depth: number, existing: Data, wanted: string): Failure {
    const steps = this.#setting.path.slice(0, depth + 1);
    const name = steps.map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${decodeUtf8(key)}`)).join("");
    return this.#fault(depth, `"${name.slice(1)}" is used as ${wanted}, but has been set to ${kindOf(existing)}`);
  }

  #fault(depth: number, cause: string): Failure {
    return assignmentFailure(this.#assignment, this.#setting.path[depth]!.offset, cause);
  }
}

/** The user's values after their `--set` flags. `values` is left as it is. */
export function applyAssignments(values: DataMap, assignments: readonly Assignment[], behaviours: Behaviours): DataMap {
  const copies = new Set<Data>();
  for (const assignment of assignments.toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))) {
    const reader = new SettingReader(assignment, behaviours);
    const object = reader.wholeObject();
    if (object) values = mergeTables(values, object);
    while (!reader.atEnd) values = new SettingWriter(assignment, reader.next(), copies).intoMap(values, 0);
  }
  return values;
}
