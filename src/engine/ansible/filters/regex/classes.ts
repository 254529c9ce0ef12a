import { spend } from "../../../../core/budget.ts";
import { isSpace } from "../../../jinja/strings.ts";

export type Accepts = (rune: number) => boolean;

const IN_ASCII = { d: /\d/, w: /\w/, s: /[\t-\r ]/ };
const BEYOND_ASCII = { d: /\p{Nd}/u, w: /[\p{L}\p{N}]/u };

/** `\d`, `\w`, `\s` or their opposites, which in Python know all of Unicode. */
export function namedClass(letter: string, isAscii: boolean): Accepts {
  const name = letter.toLowerCase() as "d" | "w" | "s";
  const has = (character: string) => {
    if (isAscii) return IN_ASCII[name].test(character);
    return name === "s" ? isSpace(character) : (character < "\x80" ? IN_ASCII : BEYOND_ASCII)[name].test(character);
  };
  return (rune) => has(String.fromCodePoint(rune)) === (name === letter);
}

export function casesOf(rune: number): number[] {
  const character = String.fromCodePoint(rune);
  const cases = [character.toLowerCase(), character.toUpperCase()].filter((each) => each.length === character.length);
  return [rune, ...cases.map((each) => each.codePointAt(0)!)];
}

export function classOf(members: readonly Accepts[], isNegated = false, ignoresCase = false): Accepts {
  const accepts: Accepts = (rune) => {
    spend(members.length * 4);
    return (ignoresCase ? casesOf(rune) : [rune]).some((each) => members.some((has) => has(each))) !== isNegated;
  };
  const ascii: (boolean | undefined)[] = [];
  return (rune) => (rune < 0x80 ? (ascii[rune] ??= accepts(rune)) : accepts(rune));
}
