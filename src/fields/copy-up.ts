import { isSameNode, type YamlNode } from "../engine/ansible/pyyaml/node.ts";
import { writeEntry } from "../engine/ansible/pyyaml/write.ts";
import { variableIn } from "../engine/ansible/variables-file.ts";
import { editValues, entryAt } from "./edit.ts";
import { columnOf } from "./lines.ts";
import { layoutOf } from "./print.ts";
import { readValuesFile } from "./read.ts";
import { applySplice } from "./splice.ts";
import type { Syntax } from "./syntax.ts";

// A form's values have no dates and only text for keys, so a role's variable must never be written afresh from them.

/** Whether a variable has an alias or an anchor of the wanted kind. */
function holds(text: string, key: string, isWanted: (syntax: Syntax) => boolean): boolean {
  const search = (syntax: Syntax): boolean => isWanted(syntax) || syntax.entries.some(({ value }) => search(value()));
  const entry = entryAt(text, [key]);
  return entry !== undefined && /[&*]/.test(text.slice(entry.start, entry.value().end())) && search(entry.value());
}

const isAlias = ({ kind }: Syntax) => kind === "alias";
const isAnchored = ({ anchor }: Syntax) => anchor !== undefined;

function isBeyondForm(node: YamlNode): boolean {
  if (node.kind === "scalar") return typeof node.value === "object" && node.value !== null;
  if (node.kind === "list") return node.items.some(isBeyondForm);
  return node.entries.some((entry) => typeof entry.key !== "string" || isBeyondForm(entry.node));
}

/** With its comments, unless it is tied to other variables. */
function spellingIn(source: string, key: string): string | undefined {
  const entry = entryAt(source, [key]);
  if (!entry || holds(source, key, (syntax) => isAlias(syntax) || isAnchored(syntax))) return undefined;
  return source.slice(entry.start, entry.value().end()).trimEnd();
}

/** Puts the variable that `source` has in the place of the one that `text` has. */
function rewritten(text: string, key: string, source: string): string {
  const [node, entry] = [variableIn(source, key), entryAt(text, [key])];
  if (!node || !entry) return text;
  const lineBreak = layoutOf(text).newline + " ".repeat(columnOf(text, entry.start));
  for (const spelling of [spellingIn(source, key), writeEntry(key, node, false), writeEntry(key, node, true)]) {
    if (spelling === undefined) continue;
    const splice = { start: entry.start, end: entry.value().end(), text: spelling.replace(/\r?\n/g, lineBreak) };
    const changed = applySplice(text, splice);
    if (isSameNode(variableIn(changed, key), node)) return changed;
  }
  return text;
}

function withCopy(text: string, key: string, sources: readonly string[]): string {
  const own = readValuesFile(text, "ansible").value;
  const source = own && !entryAt(text, [key]) ? [text, ...sources].find((each) => variableIn(each, key)) : undefined;
  if (source === undefined) return text;
  // A last line break belongs to a block of text that the copy ends in.
  const placed = editValues(text, new Map(own).set(key, 0), "ansible")?.replace(/(?<!\n)$/, layoutOf(text).newline);
  return placed === undefined ? text : rewritten(placed, key, source);
}

/** Writes out the aliases that an edit to `keys` could dissolve, where that would change a type. */
function untied(text: string, keys: readonly string[]): string {
  const movesAnchor = keys.some((key) => holds(text, key, isAnchored));
  const endangered = movesAnchor ? [...(readValuesFile(text, "ansible").value?.keys() ?? [])] : keys;
  return endangered
    .filter((key) => holds(text, key, isAlias) && isBeyondForm(variableIn(text, key)!))
    .reduceRight((whole, key) => rewritten(whole, key, whole), text);
}

/** Readies a text for an edit inside the variables `keys`. Those that it lacks come from the first of `sources` with them. */
export const copiedUp = (text: string, keys: readonly string[], sources: readonly string[]): string =>
  keys.reduce((grown, key) => withCopy(grown, key, sources), untied(text, keys));
