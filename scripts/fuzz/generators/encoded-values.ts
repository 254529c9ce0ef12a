import type { Dice } from "../dice.ts";
import { digits, goLiteral, LOOKALIKES, NON_ASCII, ODD_BYTES, WORDS } from "../encodings/text.ts";
import { snippetGenerator } from "../generator.ts";

const ENCODERS =
  "toYaml toYaml toYaml toYaml mustToYaml toYamlPretty toYamlPretty toJson mustToJson toPrettyJson toRawJson toToml toToml mustToToml".split(
    " ",
  );
const PUNCTUATION = [...Array.from("-:?#,[]{}&*!|>'\"%@`\\<=."), ": ", " #", "- ", "---", "...", "\t"];
const TYPED = [
  '(splitList "," "a,b")',
  '(split "," "a,b")',
  "(until 3)",
  "(until 0)",
  "(rest list)",
  "(add 1 2)",
  '(semver "1.2.3-a+b")',
  '(toDate "2006-01-02" "2020-03-04").UTC',
  '(.Files.GetBytes "none")',
  '(fromJson "null")',
  '(fromJsonArray "null")',
  '(float64 "NaN")',
  '(float64 "-Inf")',
  '(float64 "-0")',
  ".Values",
  ".Template",
];
/** Go's order of keys is not transitive where letters follow digits of several lengths, so these avoid that. */
const KEYS = [...WORDS, "A", "Z", "a01", "a1", "a100", "a_", "a-1", "a.b", "1", "10", "2", "02", "", "y", "null", "<<"];

function text(dice: Dice): string {
  if (dice.chance(0.25)) return dice.pick(LOOKALIKES);
  const separators = dice.pick([
    [" "],
    [" "],
    ["", " "],
    [" ", " ", "  "],
    [" ", "\n"],
    ["\n", "\n\n", "\n ", " \n", ""],
  ]);
  const pools = [WORDS, WORDS, WORDS, dice.pick([WORDS, WORDS, PUNCTUATION, PUNCTUATION, NON_ASCII, LOOKALIKES])];
  const piece = () => (dice.chance(0.01) ? dice.pick(ODD_BYTES) : dice.chance(0.05) ? "" : dice.pick(dice.pick(pools)));
  return dice.several(1, dice.pick([1, 3, 6, 40]), piece).reduce((all, each) => all + dice.pick(separators) + each);
}

function number(dice: Dice): string {
  const sign = dice.pick(["", "", "-"]);
  if (dice.chance(0.3)) return sign + BigInt(digits(dice, 1, 18));
  return `${sign}${dice.between(0, 9)}.${digits(dice, 1, dice.pick([1, 3, 17]))}e${dice.between(-9, 23)}`;
}

function value(dice: Dice, depth: number): string {
  const choice = dice.between(depth > 0 ? 0 : 5, 11);
  if (choice < 3) return dict(dice, depth);
  if (choice < 5) return `(list ${dice.several(0, 3, () => value(dice, depth - 1)).join(" ")})`;
  if (choice < 9) return goLiteral(text(dice));
  if (choice === 9) return number(dice);
  return dice.pick(choice === 10 ? ["true", "false", "nil", number(dice)] : TYPED);
}

function dict(dice: Dice, depth: number): string {
  const key = () => goLiteral(dice.chance(0.85) ? dice.pick(KEYS) : text(dice));
  return `(dict ${dice.several(0, 4, () => `${key()} ${value(dice, depth - 1)}`).join(" ")})`;
}

export default snippetGenerator(3, (dice) => {
  const depth = dice.between(1, 4);
  if (dice.chance(0.01)) return `{{ ${dice.pick(ENCODERS)} ${dice.pick([".Chart", '(dict "chart" .Chart)'])} }}`;
  return `{{ ${dice.pick(ENCODERS)} ${dice.chance(0.6) ? dict(dice, depth) : value(dice, depth)} }}`;
});
