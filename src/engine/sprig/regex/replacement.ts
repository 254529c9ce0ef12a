import { checkStringSize, spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { runeAt, runeWidth } from "../../../core/runes.ts";
import { runeClass } from "../../gotemplate/fmt/unicode.ts";
import { spendOnCharacters } from "../characters.ts";
import type { Pattern } from "./pattern.ts";

/** Literal text, or the numbers of the groups that a reference can mean: the first that took part is used. */
export type Piece = ByteString | readonly number[];

const isWideNameRune = runeClass(String.raw`\p{L}\p{Nd}`);

const isNameRune = (rune: number): boolean =>
  rune < 0x80 ? /\w/.test(String.fromCharCode(rune)) : isWideNameRune(rune);

function nameAt(template: ByteString, start: number): ByteString {
  let end = start;
  while (end < template.length && isNameRune(runeAt(template, end))) end += runeWidth(template, end);
  return template.slice(start, end);
}

function groupsCalled(name: ByteString, { groupNames }: Pattern): number[] {
  if (/^(?:0|[1-9]\d{0,8})$/.test(name)) return Number(name) < groupNames.length ? [Number(name)] : [];
  spend(groupNames.length);
  return groupNames.flatMap((each, index) => (each === name ? [index] : []));
}

/** Reads `$1`, `$name`, `${name}` and `$$`. A name is as long as it can be, so `$1x` is the group called `1x`. */
export function parseReplacement(template: ByteString, pattern: Pattern): Piece[] {
  spendOnCharacters(template);
  const pieces: Piece[] = [];
  let at = 0;
  for (let dollar; (dollar = template.indexOf("$", at)) !== -1;) {
    const braces = template[dollar + 1] === "{" ? 1 : 0;
    const name = nameAt(template, dollar + 1 + braces);
    const end = dollar + 1 + braces + name.length;
    const isReference = name !== "" && (braces === 0 || template[end] === "}");
    pieces.push(template.slice(at, dollar), isReference ? groupsCalled(name, pattern) : "$");
    at = isReference ? end + braces : dollar + (template[dollar + 1] === "$" ? 2 : 1);
  }
  pieces.push(template.slice(at));
  return pieces;
}

export function replaceMatches(pattern: Pattern, text: ByteString, pieces: readonly Piece[]): ByteString {
  const references = pieces.filter((piece) => typeof piece !== "string").flat();
  const lastGroup = references.reduce((last, group) => Math.max(last, group), 0);
  let result = "";
  let copied = 0;
  for (const match of pattern.findAll(text, -1, lastGroup)) {
    spend(pieces.length * 2 + references.length);
    result += text.slice(copied, match[0]);
    copied = match[1]!;
    for (const piece of pieces) {
      if (typeof piece === "string") result += piece;
      else {
        const group = piece.find((each) => match[each * 2] !== -1);
        if (group !== undefined) result += text.slice(match[group * 2], match[group * 2 + 1]);
      }
      checkStringSize(result.length);
    }
  }
  return result + text.slice(copied);
}
