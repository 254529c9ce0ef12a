import { parseArgs } from "node:util";
import { type Failure, failure } from "../core/diagnostic.ts";

/** A `list` takes comma-separated items; each use of a `string` is one item. */
type FlagType = "boolean" | "string" | "list";

export type FlagTable<Name extends string> = Record<Name, { type: FlagType; short?: string }>;

export interface Flags<Name extends string> {
  positionals: string[];
  all(name: Name): string[];
  last(name: Name): string | undefined;
  isOn(name: Name): boolean;
}

const TRUE = /^(1|t|T|true|True|TRUE)$/;
const FALSE = /^(0|f|F|false|False|FALSE)$/;

export const usageFailure = (message: string): Failure => failure("option", message);

/** One line of CSV: an item that holds a comma is in double quotes. */
function splitList(flag: string, text: string): string[] {
  if (text === "") return [];
  const items: string[] = [];
  const item = /(?:"((?:[^"]|"")*)"|([^",]*))(,|$)/y;
  for (;;) {
    const match = item.exec(text);
    if (!match) throw usageFailure(`${flag} has a stray double quote in '${text}'`);
    items.push(match[2] ?? match[1]!.replaceAll('""', '"'));
    if (match[3] === "") return items;
  }
}

function itemsOf(flag: string, type: FlagType, value: string | undefined): string[] {
  if (type === "boolean") {
    if (value === undefined || TRUE.test(value) || FALSE.test(value)) return [value ?? "true"];
    throw usageFailure(`${flag} takes true or false, not '${value}'`);
  }
  if (value === undefined) throw usageFailure(`${flag} needs a value`);
  return type === "list" ? splitList(flag, value) : [value];
}

/** Reads a command line by Helm's conventions. */
export function parseFlags<Name extends string>(command: string, args: string[], table: FlagTable<Name>): Flags<Name> {
  const known = new Map(Object.entries<FlagTable<Name>[Name]>(table));
  const options = Object.fromEntries(
    Array.from(known, ([name, flag]) => [name, { ...flag, type: flag.type === "list" ? "string" : flag.type }]),
  );
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });

  const given = new Map<string, string[]>();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, rawName, inlineValue } = token;
    const flag = known.get(name);
    if (!flag) throw usageFailure(`the flag ${rawName} is not supported; \`${command} --help\` lists those that are`);
    // Node leaves the = of `-f=FILE` in the value.
    const value = inlineValue && !rawName.startsWith("--") ? token.value.replace(/^=(?!$)/, "") : token.value;
    given.set(name, [...(given.get(name) ?? []), ...itemsOf(rawName, flag.type, value)]);
  }

  const last = (name: Name): string | undefined => given.get(name)?.at(-1);
  return { positionals, all: (name) => given.get(name) ?? [], last, isOn: (name) => TRUE.test(last(name) ?? "") };
}
