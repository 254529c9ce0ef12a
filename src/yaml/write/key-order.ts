import { spend, spendOnBytes } from "../../core/budget.ts";
import { type ByteString, decodeUtf8 } from "../../core/bytes.ts";

const isLowerCase = (code: number): boolean => code >= 0x61 && code <= 0x7a;
const isAsciiLetter = (code: number): boolean => isLowerCase(code | 0x20);
const isLetter = (character: string): boolean =>
  character < "\x80" ? isAsciiLetter(character.charCodeAt(0)) : /\p{L}/u.test(character);
const isDigit = (character = ""): boolean =>
  character < "\x80" ? character >= "0" && character <= "9" : /\p{Nd}/u.test(character);
const runeOf = (character: string): number => character.codePointAt(0)!;

/** The number that the digits from `start` continue, with Go's overflow. */
function digitRun(characters: readonly string[], start: number, carried: bigint): { value: bigint; end: number } {
  let value = carried;
  let end = start;
  while (isDigit(characters[end])) value = BigInt.asIntN(64, value * 10n + BigInt(runeOf(characters[end++]!) - 0x30));
  return { value, end };
}

function compareCharacters(a: readonly string[], b: readonly string[], lettersEndNumbers: boolean): number {
  const at = a.findIndex((character, i) => character !== b[i]);
  if (at === -1 || at === b.length) return a.length - b.length;
  const byRune = runeOf(a[at]!) - runeOf(b[at]!);
  const letterLast = Number(isLetter(a[at]!)) - Number(isLetter(b[at]!));
  if (letterLast !== 0) return lettersEndNumbers && isDigit(a[at - 1]) ? -letterLast : letterLast;
  if (isLetter(a[at]!)) return byRune;
  // A zero is significant once another digit has come before it.
  let before = at - 1;
  while (a[before] === "0") before--;
  const carried = (a[at] === "0" || b[at] === "0") && isDigit(a[before]) ? 1n : 0n;
  const first = digitRun(a, at, carried);
  const second = digitRun(b, at, carried);
  return Number(first.value - second.value) || first.end - second.end || byRune;
}

/** go-yaml's order: `a2` before `a10`, and other characters before letters, except after a digit in version 3. */
export function keyOrder(lettersEndNumbers: boolean): (a: ByteString, b: ByteString) => number {
  return (a, b) => {
    const length = Math.min(a.length, b.length);
    let at = 0;
    while (at < length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
    spendOnBytes(at);
    if (at === length) return a.length - b.length;
    const first = a.charCodeAt(at);
    const second = b.charCodeAt(at);
    if (isAsciiLetter(first) && isAsciiLetter(second)) return first - second;
    if (!lettersEndNumbers && (first | second) < 0x80 && isAsciiLetter(first) !== isAsciiLetter(second)) {
      return isAsciiLetter(first) ? 1 : -1;
    }
    spend(a.length + b.length);
    return compareCharacters(Array.from(decodeUtf8(a)), Array.from(decodeUtf8(b)), lettersEndNumbers);
  };
}
