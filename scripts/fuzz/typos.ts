import type { Dice } from "./dice.ts";

/** The text with one character dropped, doubled, replaced or added. */
export function mistype(dice: Dice, text: string, alphabet: string): string {
  const characters = Array.from(text);
  const at = dice.between(0, characters.length);
  const other = dice.pick(Array.from(alphabet));
  const kept = characters[at] ?? "";
  return characters.toSpliced(at, 1, dice.pick(["", kept + kept, other, other + kept])).join("");
}
