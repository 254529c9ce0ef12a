import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { ANY, type Application, KEY, type Term, TEXT } from "./terms.ts";

const MOST_STRINGS = 32;
const LONGEST_STRING = 400;
const DEEPEST = 12;
const UNKNOWN: readonly ByteString[] = [ANY];

type Strings = readonly ByteString[];

const UNCHANGED = new Set(["toString", "tpl"]);
const EDITS = new Map<ByteString, (text: ByteString) => ByteString>([
  ["trim", (text) => text.trim()],
  ["lower", (text) => text.toLowerCase()],
  ["upper", (text) => text.toUpperCase()],
]);

function joined(pieces: readonly Strings[]): Strings {
  let texts: Strings = [""];
  for (const piece of pieces) {
    const endings = texts.length * piece.length > MOST_STRINGS ? UNKNOWN : piece;
    spend(texts.length * endings.length * 4);
    texts = texts.flatMap((text) => endings.map((ending) => text + ending));
    if (texts[0]!.length > LONGEST_STRING) return UNKNOWN;
  }
  return texts;
}

function formatted(format: ByteString, args: readonly Term[], depth: number): Strings {
  if (format.includes("[")) return UNKNOWN;
  let next = 0;
  const pieces = format.split(/(%[^a-zA-Z%]*[a-zA-Z%])/).map((piece, i) => {
    if (i % 2 === 0) return [piece];
    const arg = piece === "%%" ? undefined : args[next++];
    return arg && (piece === "%s" || piece === "%v") ? stringsOf(arg, depth) : UNKNOWN;
  });
  return joined(pieces);
}

function applied({ name, args }: Application, depth: number): Strings {
  const first = args[0];
  if (!first) return UNKNOWN;
  if (name === TEXT || name === "print") return joined(args.map((arg) => stringsOf(arg, depth)));
  if (name === "printf") return stringsOf(first, depth).flatMap((format) => formatted(format, args.slice(1), depth));
  if (name === KEY && first.type === "application" && first.name === ".Glob") return globsOf(first.args[1], depth);
  if (UNCHANGED.has(name)) return stringsOf(first, depth).map((text) => (text.includes("{{") ? ANY : text));
  const edit = EDITS.get(name);
  return edit ? stringsOf(first, depth).map(edit) : UNKNOWN;
}

/** The strings that `term` may be, with `ANY` for each stretch that is not known. */
export function stringsOf(term: Term, depth = 0): Strings {
  spend(8);
  if (term.type === "constant") {
    if (typeof term.value === "string") return term.value.length > LONGEST_STRING ? UNKNOWN : [term.value];
    return term.value === null ? [""] : UNKNOWN;
  }
  if (depth > DEEPEST) return UNKNOWN;
  const texts = new Set<ByteString>();
  if (term.type === "application") applied(term, depth + 1).forEach((text) => texts.add(text));
  else if (term.type !== "either") return UNKNOWN;
  else for (const { atom } of term.options) for (const text of stringsOf(atom, depth + 1)) texts.add(text);
  return texts.size > MOST_STRINGS ? UNKNOWN : [...texts];
}

/** Patterns that match at least what the globs in `term` match. */
export const globsOf = (term: Term | undefined, depth = 0): Strings =>
  term ? stringsOf(term, depth).map((glob) => glob.replace(/[[{].*[\]}]|[*?\\]+\/?/g, ANY)) : UNKNOWN;

export function fits(text: ByteString, pattern: ByteString): boolean {
  spend(4);
  const pieces = pattern.split(ANY);
  if (pieces.length === 1) return text === pattern;
  if (!text.startsWith(pieces[0]!)) return false;
  let at = pieces[0]!.length;
  for (const piece of pieces.slice(1, -1)) {
    at = text.indexOf(piece, at);
    if (at === -1) return false;
    at += piece.length;
  }
  return text.slice(at).endsWith(pieces.at(-1)!);
}
