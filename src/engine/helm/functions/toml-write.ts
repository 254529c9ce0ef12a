import { checkStringSize, spend, visit } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { formatFloat } from "../../gotemplate/fmt/float.ts";
import { entriesOf, isNil, itemsOf } from "../../gotemplate/reflect.ts";
import { CallError, Complex, GoValue, type Integer, Struct, type Value } from "../../gotemplate/values.ts";
import { exportedFields } from "../../sprig/json-data.ts";
import { Time } from "../../sprig/time/time.ts";
import type { Behaviours } from "../behaviours.ts";
import { extendPath, quoteToml, spellKey } from "./toml-keys.ts";

type Entry = [ByteString, Value];

const NIL_ELEMENT = "toml: cannot encode array with nil element";

const LOCAL_LAYOUTS: Readonly<Record<string, string>> = {
  "datetime-local": "2006-01-02T15:04:05.999999999",
  "date-local": "2006-01-02",
  "time-local": "15:04:05.999999999",
};

function ownText(value: Value): ByteString | undefined {
  if (value instanceof Complex) throw new CallError("unsupported type: complex128");
  if (!(value instanceof GoValue)) return undefined;
  const text = value.typeName === "time.Duration" ? value.stringer?.() : value.marshal?.();
  return typeof text === "string" ? text : undefined;
}

const isTable = (value: Value): boolean =>
  value instanceof Struct ? !(value instanceof Time) && !ownText(value) : !isNil(value) && !!entriesOf(value);

function isTableList(value: Value): boolean {
  const items = itemsOf(value) ?? [];
  spend(items.length);
  for (const item of items) {
    if (isNil(item)) throw new CallError(NIL_ELEMENT);
  }
  return items.length > 0 && items.every(isTable);
}

/** The fields of an embedded struct, which is named after its type, count as the outer struct's. */
const fieldsOf = (struct: Struct): Entry[] =>
  exportedFields(struct).flatMap((entry) =>
    entry[1] instanceof Struct && struct.typeName.includes(`{ ${entry[1].typeName};`) ? fieldsOf(entry[1]) : [entry],
  );

/** Plain values come before tables, since a header ends the table above it. */
function orderedEntries(table: Value): Entry[] {
  const dict = entriesOf(table);
  const entries = dict ? dict.keys().map((key): Entry => [key, dict.get(key)!]) : fieldsOf(table as Struct);
  spend(entries.length * 8);
  const opensHeader = (entry: Entry) => isTable(entry[1]) || isTableList(entry[1]);
  return [...entries.filter((entry) => !opensHeader(entry)), ...entries.filter(opensHeader)];
}

class TomlWriter {
  output = "";
  readonly #usesExponents: boolean;

  constructor(behaviours: Behaviours) {
    this.#usesExponents = behaviours.tomlFloatExponents;
  }

  table(table: Value, path: ByteString, depth: number): void {
    visit(depth);
    const margin = "  ".repeat(depth);
    for (const [key, value] of orderedEntries(table)) {
      if (isNil(value)) continue;
      const inner = extendPath(path, key);
      if (isTable(value)) {
        this.#write(`${depth === 0 && this.output ? "\n" : ""}${margin}[${inner}]\n`);
        this.table(value, inner, depth + 1);
      } else if (isTableList(value)) {
        for (const item of itemsOf(value)!) {
          this.#write(`${this.output ? "\n" : ""}${margin}[[${inner}]]\n`);
          this.table(item, inner, depth + 1);
        }
      } else {
        this.#write(`${margin}${spellKey(key)} = `);
        this.inline(value, depth + 1);
        this.#write("\n");
      }
    }
  }

  inline(value: Value, depth: number): void {
    visit(depth);
    const items = itemsOf(value);
    if (items) {
      this.#write("[");
      items.forEach((item, i) => {
        if (isNil(item)) throw new CallError(NIL_ELEMENT);
        if (i > 0) this.#write(", ");
        this.inline(item, depth + 1);
      });
      this.#write("]");
    } else if (isTable(value)) {
      this.#write("{");
      orderedEntries(value).forEach(([key, item], i, entries) => {
        if (isNil(item)) return;
        this.#write(`${spellKey(key)} = `);
        this.inline(item, depth + 1);
        if (i < entries.length - 1) this.#write(", ");
      });
      this.#write("}");
    } else this.#write(this.#scalar(value));
  }

  #scalar(value: Value): ByteString {
    if (typeof value === "number") return this.#float(value);
    if (typeof value === "boolean" || typeof value === "bigint") return String(value);
    if (value instanceof Time)
      return value.format(LOCAL_LAYOUTS[value.zone.name] ?? "2006-01-02T15:04:05.999999999Z07:00");
    const text = typeof value === "string" ? value : ownText(value);
    return text === undefined ? String((value as Integer).value) : quoteToml(text);
  }

  #float(value: number): string {
    if (!Number.isFinite(value)) return Number.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
    const text = formatFloat(value, this.#usesExponents ? "g" : "f", -1);
    return /[.e]/.test(text) ? text : `${text}.0`;
  }

  #write(text: ByteString): void {
    checkStringSize((this.output += text).length);
  }
}

export function mustToToml(value: Value, behaviours: Behaviours): ByteString {
  if (value === null) throw new CallError("nil has no form in TOML");
  if (entriesOf(value) && isNil(value)) return "";
  if (isTableList(value)) throw new CallError("toml: top-level values must be Go maps or structs");
  const writer = new TomlWriter(behaviours);
  if (isTable(value)) writer.table(value, "", 0);
  else writer.inline(value, 0);
  return writer.output;
}

/** An error's message takes the place of the text, except for nil, on which Go panics. */
export function toToml(value: Value, behaviours: Behaviours): ByteString {
  try {
    return mustToToml(value, behaviours);
  } catch (error) {
    if (error instanceof CallError && value !== null) return error.message;
    throw error;
  }
}
