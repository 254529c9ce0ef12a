import { spend, visit } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { quote } from "../../gotemplate/fmt/quote.ts";
import { Dict, Slice, type Value } from "../../gotemplate/values.ts";
import type { Behaviours } from "../behaviours.ts";
import { extendPath } from "./toml-keys.ts";
import { readScalar, readString } from "./toml-scalars.ts";
import { BLANKS, TomlError, TomlScanner } from "./toml-scanner.ts";

class Table {
  readonly entries = new Map<ByteString, Value | Table | TableList>();
  /** The dotted keys that lead to it, for messages. */
  readonly path: ByteString;
  readonly depth: number;
  /** Only named on the way to another key so far, which leaves it open to one definition of its own. */
  isImplicit = false;
  /** Its key holds something else. Go notices only once something is put inside. */
  isBlocked = false;
  replacesArray = false;

  constructor(parent?: Table, key = "") {
    this.path = parent ? extendPath(parent.path, key) : "";
    this.depth = parent ? parent.depth + 1 : 0;
    visit(this.depth);
  }

  toDict(): Dict {
    const entries = new Map<ByteString, Value>();
    this.entries.forEach((entry, key) => entries.set(key, toValue(entry)));
    return new Dict(entries);
  }
}

/** The tables under `[[headers]]` of one name. */
class TableList {
  readonly tables: Table[] = [];
}

function toValue(entry: Value | Table | TableList): Value {
  if (entry instanceof Table) return entry.toDict();
  return entry instanceof TableList ? new Slice("[]map[string]interface {}", entry.tables.map(toValue)) : entry;
}

const tableIn = (entry: Value | Table | TableList | undefined): Table | undefined =>
  entry instanceof TableList ? entry.tables.at(-1) : entry instanceof Table ? entry : undefined;

/** Like Go's decoder, it lets some things be defined twice that TOML does not. */
class TomlReader {
  readonly root = new Table();
  /** What Go's messages call the last key. */
  lastKey: ByteString = "";
  readonly #scanner: TomlScanner;
  readonly #redefinesArrays: boolean;

  constructor(text: ByteString, behaviours: Behaviours) {
    this.#scanner = new TomlScanner(text, behaviours.readsToml11);
    this.#redefinesArrays = behaviours.tomlRedefinesArrays;
  }

  document(): void {
    const scanner = this.#scanner;
    let table = this.root;
    for (this.#skipGap(true); scanner.peek() !== ""; this.#skipGap(true)) {
      if (scanner.take("[")) table = this.#header();
      else this.#pair(table, 0);
      this.lastKey = table.path;
      scanner.run(BLANKS);
      if (/[^#\r\n]/.test(scanner.peek())) {
        const expected = "expected a top-level item to end with a newline, comment, or EOF";
        throw scanner.error(`${expected}, but got ${scanner.quoted} instead`);
      }
    }
  }

  #skipGap(mayBreakLines: boolean): void {
    const scanner = this.#scanner;
    while (scanner.run(mayBreakLines ? /[ \t\r\n]+|#[^\r\n]*/y : /[ \t]+|#[^\r\n]*/y)) spend(1);
    if (scanner.atLineEnd) throw scanner.unexpectedBreak("newlines not allowed within inline tables");
  }

  #keyParts(refuseEmpty: (isFirst: boolean) => void): ByteString[] {
    const scanner = this.#scanner;
    const parts: ByteString[] = [];
    do {
      spend(20);
      scanner.run(BLANKS);
      refuseEmpty(parts.length === 0);
      parts.push(/["']/.test(scanner.peek()) ? readString(scanner, false) : scanner.run(/[\w-]*/y));
      scanner.run(BLANKS);
    } while (scanner.take("."));
    return parts;
  }

  #header(): Table {
    const scanner = this.#scanner;
    const isList = scanner.take("[");
    const parts = this.#keyParts(() => {
      if (!/^[\].]?$/.test(scanner.peek())) return;
      const found = scanner.peek() === "." ? "table separator" : "end of table name";
      throw scanner.error(`unexpected ${found} (table names cannot be empty)`);
    });
    if (!scanner.take("]")) {
      throw scanner.unexpected(`expected '.' or ']' to end table name, but got ${scanner.quoted} instead`);
    }
    if (isList && !scanner.take("]")) {
      throw scanner.unexpected(`expected end of table array name delimiter ']', but got ${scanner.quoted} instead`);
    }
    const key = parts.pop()!;
    let parent = this.root;
    for (const part of parts) {
      if (!parent.entries.has(part)) this.#addImplicit(parent, part);
      const inner = tableIn(parent.entries.get(part));
      if (!inner) throw this.#notATable(extendPath(parent.path, part));
      parent = inner;
    }
    this.lastKey = parent.path;
    const table = new Table(parent, key);
    if (!isList) return tableIn(this.#define(parent, key, table))!;
    const list = this.#tableList(parent, key);
    list.tables.push(table);
    parent.entries.set(key, list);
    return table;
  }

  #tableList(parent: Table, key: ByteString): TableList {
    if (parent.isBlocked) throw this.#notATable(parent.path);
    const list = parent.entries.get(key) ?? new TableList();
    if (list instanceof TableList) return list;
    this.lastKey = parent.path;
    const path = extendPath(parent.path, key);
    throw this.#scanner.error(`Key '${path}' was already created and cannot be used as an array.`);
  }

  #notATable(path: ByteString): TomlError {
    return this.#scanner.error(`Key '${path}' was already created as a hash.`);
  }

  #addImplicit(parent: Table, key: ByteString): Table {
    const table = new Table(parent, key);
    table.isImplicit = true;
    parent.entries.set(key, table);
    return table;
  }

  /** Gives what the key holds afterwards: an implicit table stays, unless the value is an array. */
  #define(table: Table, key: ByteString, value: Value | Table, keyEnd = this.#scanner.pos): Value | Table {
    const old = table.entries.get(key);
    const hadArray = Array.isArray(old) || (old instanceof Table && old.replacesArray);
    const isOpen = old instanceof Table && old.isImplicit;
    const isReplaced = Array.isArray(value) ? isOpen || this.#redefinesArrays : hadArray && this.#redefinesArrays;
    if ((old === undefined || isReplaced) && !table.isBlocked) {
      table.entries.set(key, value);
      return value;
    }
    if (isOpen) {
      old.isImplicit = false;
      return old;
    }
    this.#scanner.pos = keyEnd;
    throw this.#scanner.error(
      `Key '${table.isBlocked ? table.path : extendPath(table.path, key)}' has already been defined.`,
    );
  }

  /** The table that a dotted key or an inline table fills. */
  #enter(parent: Table, key: ByteString): Table {
    if (parent.isBlocked) throw this.#notATable(parent.path);
    const old = parent.entries.get(key);
    if (old === undefined) return this.#addImplicit(parent, key);
    const table = tableIn(old) ?? new Table(parent, key);
    table.isImplicit = false;
    if (Array.isArray(old)) {
      table.replacesArray = true;
      parent.entries.set(key, table);
    } else if (!tableIn(old)) table.isBlocked = true;
    return table;
  }

  #pair(outer: Table, depth: number): void {
    const scanner = this.#scanner;
    const parts = this.#keyParts((isFirst) => {
      if (scanner.peek() === ".")
        throw scanner.error(`unexpected '.'${isFirst ? ": keys cannot start with a '.'" : ""}`);
      if (/^=?$/.test(scanner.peek()))
        throw scanner.error(`unexpected '='${isFirst ? ": key name appears blank" : ""}`);
    });
    if (scanner.peek() === "") throw scanner.unexpected("unexpected EOF; expected key separator '='");
    if (!scanner.take("=")) throw scanner.error(`expected '.' or '=', but got ${scanner.quoted} instead`);
    const key = parts.pop()!;
    const nameKey = (table: Table) => (this.lastKey = table.path && key ? `${table.path}.${key}` : table.path + key);
    let table = outer;
    for (const part of parts) {
      nameKey(table);
      table = this.#enter(table, part);
    }
    nameKey(table);
    const keyEnd = scanner.pos;
    scanner.run(BLANKS);
    const isInline = scanner.take("{");
    const value = isInline ? this.#inlineTable(this.#enter(table, key), depth) : this.#value(table, key, depth);
    nameKey(table);
    this.#define(table, key, value, keyEnd);
    nameKey(outer);
  }

  #value(owner: Table, key: ByteString, depth: number): Value {
    const scanner = this.#scanner;
    visit(depth);
    if (scanner.take("{")) {
      const { lastKey } = this;
      // Go makes room for it as for a [[header]], and fails in the same ways.
      this.#tableList(owner, key);
      const table = this.#inlineTable(new Table(owner, key), depth);
      this.lastKey = lastKey;
      return table.toDict();
    }
    if (!scanner.take("[")) return readScalar(scanner);
    const items: Value[] = [];
    this.#entries("]", "(',') or array terminator (']'), but got %s", () =>
      items.push(this.#value(owner, key, depth + 1)),
    );
    return items;
  }

  #inlineTable(table: Table, depth: number): Table {
    this.lastKey = table.path;
    this.#entries("}", "or an inline table terminator '}', but got %s instead", () => {
      this.#pair(table, depth + 1);
    });
    return table;
  }

  #entries(closer: "]" | "}", expectation: string, readEntry: () => void): void {
    const scanner = this.#scanner;
    const isLenient = closer === "]" || scanner.isVersion11;
    for (this.#skipGap(isLenient); !scanner.take(closer); this.#skipGap(isLenient)) {
      if (scanner.peek() === ",") throw scanner.error("unexpected comma");
      readEntry();
      this.#skipGap(isLenient);
      if (scanner.take(closer)) return;
      if (!scanner.take(",")) {
        const found = scanner.peek() === "" ? "end of file" : `'${scanner.character}'`;
        throw scanner.unexpected(`expected a comma ${expectation.replace("%s", () => found)}`);
      }
      scanner.run(BLANKS);
      if (!isLenient && scanner.peek() === closer) throw scanner.error("trailing comma not allowed in inline tables");
    }
  }
}

/** An error comes back under the key `Error`. */
export function fromToml(written: ByteString, behaviours: Behaviours): Dict {
  const text = written.replace(/^(?:\xff\xfe|\xfe\xff|\xef\xbb\xbf)/, "");
  const reader = new TomlReader(text, behaviours);
  try {
    if (text.slice(0, 6).includes("\0")) {
      throw new TomlError("files cannot contain NULL bytes; probably using UTF-16; TOML files must be UTF-8", 1);
    }
    reader.document();
    return reader.root.toDict();
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const key = reader.lastKey && ` (last key ${quote(reader.lastKey)})`;
    return Dict.of({ Error: `toml: line ${error.line}${key}: ${error.message}` });
  }
}
