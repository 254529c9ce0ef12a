import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";

/** Each pair of characters is a range. */
const ASCII_CLASSES: Readonly<Record<string, string>> = {
  alnum: "09AZaz",
  alpha: "AZaz",
  ascii: "\0\x7f",
  blank: "\t\t  ",
  cntrl: "\0\x1f\x7f\x7f",
  digit: "09",
  graph: "!~",
  lower: "az",
  print: " ~",
  punct: "!/:@[`{~",
  space: "\t\r  ",
  upper: "AZ",
  word: "09AZaz__",
  xdigit: "09AFaf",
};

const PERL_CLASSES: Readonly<Record<string, string>> = { d: "09", s: "\t\n\f\r  ", w: "09AZaz__" };

const rangesIn = (classes: Readonly<Record<string, string>>, name: string): number[] | undefined =>
  Object.hasOwn(classes, name) ? Array.from(classes[name]!, (end) => end.charCodeAt(0)) : undefined;

/** `[:name:]`. */
export const posixClass = (name: ByteString): number[] | undefined => rangesIn(ASCII_CLASSES, name);

/** `\d`, `\s` and `\w`, by their letter in either case. */
export const perlClass = (letter: ByteString): number[] | undefined => rangesIn(PERL_CLASSES, letter.toLowerCase());

const SPECIAL_PROPERTIES: Readonly<Record<string, string>> = {
  Any: "Any",
  Assigned: "Assigned",
  Ascii: "ASCII",
  Lc: "LC",
  Cntrl: "Cc",
  Digit: "Nd",
  Punct: "P",
};

const LAST_WORD_OF_CATEGORY = /(?<=.)(?:letter|mark|number|punctuation|symbol|separator|use)$/;

/** JavaScript also knows each script by a code of four letters, and Go does not. */
const SCRIPT_NAME = /^(?:.{1,3}|.{5,}|Ahom|Cham|Kawi|Lisu|Miao|Modi|Newa|Thai|Toto)$/;
const LOOKUP_COST = 2000;

const capitalized = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();

function isProperty(property: string): boolean {
  try {
    return Boolean(new RegExp(`\\p{${property}}`, "u"));
  } catch {
    return false;
  }
}

/** JavaScript's name for `\p{name}`. Go ignores case and separators, and so finds no script of several words. */
export function unicodeProperty(written: ByteString): string | undefined {
  const name = capitalized(written.replace(/[_ -]+/g, ""));
  if (!/^[a-z]+$/i.test(name)) return undefined;
  if (Object.hasOwn(SPECIAL_PROPERTIES, name)) return SPECIAL_PROPERTIES[name];
  spend(LOOKUP_COST);
  const category = `gc=${name.replace(LAST_WORD_OF_CATEGORY, (word) => `_${capitalized(word)}`)}`;
  return [category, ...(SCRIPT_NAME.test(name) ? [`sc=${name}`] : [])].find(isProperty);
}
