import type { Dice } from "../dice.ts";
import { digits, goLiteral, mutate, NON_ASCII, WORDS } from "../encodings/text.ts";
import { snippetGenerator } from "../generator.ts";

const STRAYS = [...Array.from("{}[]:,\"'\\-+.eE0 \n/"), "null", "tru", "\\u12", "\\U0041"];
const ESCAPES = String.raw`\n \" \\ \/ \b \u0000 \u0041 \u00e9 \u2028 \uD83D\ude00 \ud800 \udc00 \\u00e9`.split(" ");
const SCALARS = "true false null 0 -0 1.0 1e6 1E-7 1e21 1e999 9007199254740993 0.1e+1".split(" ");

const text = (dice: Dice): string =>
  `"${dice.several(0, 3, () => dice.pick(dice.pick([WORDS, WORDS, ESCAPES, NON_ASCII, ["__proto__", "1", "<&>"]]))).join("")}"`;

function json(dice: Dice, depth: number, choice = dice.between(depth > 0 ? 0 : 2, 4)): string {
  const gap = () => dice.pick(["", "", "", " ", "\n", "\t", "\r\n"]);
  const entries = (entry: () => string) => dice.several(0, 4, () => gap() + entry() + gap()).join(",");
  if (choice === 0) return `{${entries(() => `${text(dice)}${gap()}:${gap()}${json(dice, depth - 1)}`)}}`;
  if (choice === 1) return `[${entries(() => json(dice, depth - 1))}]`;
  if (choice === 2) return text(dice);
  return choice === 3 ? dice.pick(SCALARS) : `${dice.between(-999, 999)}.${digits(dice, 1, 20)}`;
}

export default snippetGenerator(1, (dice) => {
  const reader = dice.between(0, 2);
  const written = json(dice, 3, reader < 2 && dice.chance(0.9) ? reader : undefined);
  const input = goLiteral(dice.chance(0.35) ? mutate(dice, written, STRAYS) : written);
  return `{{ ${input} | ${["fromJson", "fromJsonArray", "mustFromJson"][reader]} | printf "%#v" }}`;
});
