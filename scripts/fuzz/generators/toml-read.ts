import type { Dice } from "../dice.ts";
import { goLiteral, mutate, NON_ASCII, WORDS } from "../encodings/text.ts";
import { snippetGenerator } from "../generator.ts";

const STRAYS = [...Array.from("{}[]=,\"'\\-+._e0# \n:"), '"""', "'''", "\\u12", "inf"];
const ESCAPES = String.raw`\n \t \" \\ \b \u00e9 \U0001F600`.split(" ");
const SCALARS = (
  "true false 0 +1 -17 1_000 0xdead_BEEF 0o17 0b101 9223372036854775807 1.5 -0.0 1e6 6.02E+23 1_0.0_1 inf -inf nan " +
  "1979-05-27T07:32:00Z 1979-05-27t00:32:00.999-07:00 1979-05-27T07:32:00 1979-05-27 07:32:00 00:32:00.5"
).split(" ");
const DOUBTFUL = [
  ..."9223372036854775808 01 1__0 1. .5 1e999 -0x1 07:32 1979-02-30 7:32:00 null True".split(" "),
  '"\\e"',
  '"\\x41"',
  '"\\ud800"',
  "1979-05-27 07:32Z",
  "{a = 1,}",
  "{\na = 1 # c\n}",
];

function text(dice: Dice, delimiter: string): string {
  const pools = [WORDS, NON_ASCII, [" ", "#", "="]];
  if (delimiter[0] === '"') pools.push(ESCAPES);
  if (delimiter.length === 3) pools.push(["\n", "\r\n", "\\\n  ", "\\ \n\n", `${delimiter[0]} `]);
  return delimiter + dice.several(0, 4, () => dice.pick(dice.pick(pools))).join("") + delimiter;
}

function key(dice: Dice): string {
  // Never empty: under an empty key, Go's decoder confuses the type of the key's parent and can lose values.
  const quoted = () => text(dice, dice.pick(['"', "'"])).replace(/^./, "$&k");
  const part = () => (dice.chance(0.85) ? dice.pick(WORDS).replace("/", "_") : quoted());
  // Keys share tables but do not clash: of the many ways to define one twice, only the plain ones are answered as in Go.
  const parts = [...dice.several(0, 1, () => "shared"), `k${dice.between(0, 1e6)}`, ...dice.several(0, 2, part)];
  return parts.join(dice.pick([".", ".", " . "]));
}

function value(dice: Dice, depth: number): string {
  const choice = dice.between(depth > 0 ? 0 : 2, 6);
  if (choice === 0) return `{${dice.several(0, 3, () => pair(dice, depth - 1)).join(", ")}}`;
  if (choice === 1) {
    const items = dice.several(0, 3, () => value(dice, depth - 1));
    return `[${items.join(dice.pick([",", ", ", ", # c\n"]))}${items.length > 0 ? dice.pick(["", ",\n"]) : ""}]`;
  }
  return choice < 4
    ? text(dice, dice.pick(['"', "'", '"""', "'''"]))
    : dice.pick(dice.chance(0.05) ? DOUBTFUL : SCALARS);
}

const pair = (dice: Dice, depth: number): string => key(dice) + dice.pick([" = ", "="]) + value(dice, depth);

export default snippetGenerator(1, (dice) => {
  const line = () =>
    dice.chance(0.75)
      ? pair(dice, 2)
      : dice.pick([`[${key(dice)}]`, `[[${key(dice)}]]`, "[[t]]", "[u]", "same = 1", "# c"]);
  const written = dice.several(1, 6, () => line() + dice.pick(["\n", "\n", "\r\n", " # c\n"])).join("");
  const input = goLiteral(dice.chance(0.3) ? mutate(dice, written, STRAYS) : written);
  return `{{ $toml := fromToml ${input} }}{{ $toml }}{{ toToml $toml }}{{ range $toml }}{{ typeOf . }}{{ end }}`;
});
