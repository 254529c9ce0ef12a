import type { Dice } from "../dice.ts";
import { snippetGenerator } from "../generator.ts";

const words = (list: string): string[] => list.split(" ");

const LITERALS = words(String.raw`a a a b b c A k s 1 - é É 日 ab \. \n \x61 \x{e9} \141 \Qa.\E \x{fffd} { } ] ,`);
const CLASSES = words(
  String.raw`. . \d \w \s \D \W \S \pL \PL \p{Lu} \p{^Ll} \p{Greek} \p{Han} \pN \p{Any} \p{letter}`,
);
const MEMBERS = words(
  String.raw`a b a-c A-Z 0-9 - ^ . é à-ü \d \W \s \] \n \pL \P{Ll} [:alpha:] [:^lower:] [:punct:] [`,
);
const ASSERTIONS = words(String.raw`^ ^ $ $ \b \B \A \z`);
const QUANTIFIERS = words("* * + + ? ? *? +? ?? {2} {0} {1} {0,1} {1,2} {0,2}? {2,} {0,} {1,}?");
const OPENINGS = words("( ( ( (?: (?: (?P<n> (?<m> (?i: (?s: (?U: (?-i:");
const FLAGS = words("(?i) (?m) (?s) (?U) (?im) (?i-s) (?)");
const NOISE = words(
  String.raw`( ) [ ] \ * + { {,2} {2,1} {1001} {01} (? (?= (?<! (?P (?-) \1 \8 \Z \C \E \xg \x{} \p \p{X} \pX [:x:] z-a`,
);
const SUBJECT = words(String.raw`a a a a b b b c A B k K \u212a ſ 1 2 - . _ \x20 \n é É σ 日 😀 \xff \xc3 \ufffd ab`);
const REPLACEMENTS = words("- - <$0> $1 ${1} $2 ${2}x $1x $n ${m} $$ $ ${ ${1 $01 $9 $é é");

function atom(dice: Dice, depth: number): string {
  if (depth > 0 && dice.chance(0.3)) return `${dice.pick(OPENINGS)}${pattern(dice, depth - 1)})`;
  if (dice.chance(0.15)) return `[${dice.pick(["", "", "^"])}${dice.several(1, 3, () => dice.pick(MEMBERS)).join("")}]`;
  if (dice.chance(0.03)) return dice.pick(dice.pick([FLAGS, NOISE]));
  return dice.pick(dice.pick([LITERALS, LITERALS, LITERALS, CLASSES, CLASSES, ASSERTIONS]));
}

function pattern(dice: Dice, depth: number): string {
  const term = () => atom(dice, depth) + (dice.chance(0.45) ? dice.pick(QUANTIFIERS) : "");
  const sequence = () => dice.several(dice.chance(0.1) ? 0 : 1, 3, term).join("");
  return dice.several(1, dice.chance(0.4) ? 3 : 1, sequence).join("|");
}

export default snippetGenerator(2, (dice) => {
  const source = `\`${dice.chance(0.2) ? dice.pick(FLAGS) : ""}${pattern(dice, dice.between(0, 2))}\``;
  const subject = `"${dice.several(0, 12, () => dice.pick(SUBJECT)).join("")}"`;
  const replacement = `"${dice.several(0, 3, () => dice.pick(REPLACEMENTS)).join("")}"`;
  const limit = dice.pick([-1, -1, -1, 0, 1, 2, 3]);
  const call = dice.pick([
    `${dice.pick(["regexMatch", "mustRegexMatch", "regexFind", "mustRegexFind"])} ${source} ${subject}`,
    `${dice.pick(["regexFindAll", "mustRegexFindAll", "regexSplit", "mustRegexSplit"])} ${source} ${subject} ${limit}`,
    `${dice.pick(["regexReplaceAll", "mustRegexReplaceAll", "regexReplaceAllLiteral"])} ${source} ${subject} ${replacement}`,
    `regexReplaceAll ${source} ${subject} "<$0|$1|$2|$3>"`,
  ]);
  return `{{ ${call} | printf "%#v" }}`;
});
