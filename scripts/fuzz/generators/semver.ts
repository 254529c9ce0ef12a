// Constraints of every form against nearby versions, and the methods of a parsed version.
import type { Dice } from "../dice.ts";
import { snippetGenerator } from "../generator.ts";
import { mistype } from "../typos.ts";

const OPERATORS = ["", "", "=", "!=", ">", "<", ">=", "=>", "<=", "=<", "~", "~>", "^"];
const PRERELEASES = ["0", "1", "10", "a", "a.1", "a.b", "a-", "rc.2", "rc.10", "A", "18446744073709551616", "0a"];
const COMPARISONS = ["Compare", "Equal", "LessThan", "LessThanEqual", "GreaterThan", "GreaterThanEqual"];
const READINGS = ["Major", "Minor", "Patch", "Prerelease", "Metadata", "Original", "String", "Value", "MarshalText"];

const sloppy = (dice: Dice, text: string): string =>
  JSON.stringify(dice.chance(0.08) ? mistype(dice, text, "01vx*.-+|,= \t\né") : text);

function version(dice: Dice, wildcards: readonly string[] = []): string {
  const number = () =>
    dice.chance(0.02) ? dice.pick(["01", "18446744073709551615"]) : dice.pick(["0", "0", "1", "1", "2", ...wildcards]);
  const numbers = dice.several(dice.pick([1, 3]), 3, number).join(".");
  const prerelease = dice.chance(0.3) ? `-${dice.pick(PRERELEASES)}` : "";
  return (dice.chance(0.2) ? "v" : "") + numbers + prerelease + (dice.chance(0.1) ? "+b.01" : "");
}

function constraint(dice: Dice): string {
  const bound = () => version(dice, [dice.pick(["x", "X", "*"])]);
  const term = () =>
    dice.chance(0.1) ? `${bound()} - ${bound()}` : dice.pick(OPERATORS) + dice.pick(["", "", " "]) + bound();
  const terms = () => dice.several(1, dice.pick([1, 1, 3]), term).join(dice.pick([" ", ",", ", ", " , "]));
  return dice.several(1, dice.pick([1, 1, 3]), terms).join(dice.pick(["||", " || "]));
}

export default snippetGenerator(2, (dice) => {
  const parsed = () => `(semver ${sloppy(dice, version(dice))})`;
  if (dice.chance(0.7)) {
    const versions = dice.several(8, 8, () => `"${version(dice)}"`).join(" ");
    return `{{ range list ${versions} }}{{ semverCompare ${sloppy(dice, constraint(dice))} . }} {{ end }}`;
  }
  const changed = dice.pick(["IncMajor", "IncMinor", "IncPatch"]);
  return dice.pick([
    `{{ ${parsed()}.${dice.pick(COMPARISONS)} ${parsed()} }}`,
    `{{ (semver "1.0.0-${dice.pick(PRERELEASES)}").Compare (semver "1-${dice.pick(PRERELEASES)}") }}`,
    `{{ ${parsed()}.${dice.pick(READINGS)} }}`,
    `{{ ${parsed()}.${changed}${dice.pick(["", `.${dice.pick(READINGS)}`, ' | printf "%#v"', " | toJson"])} }}`,
    `{{ ${parsed()}.Set${dice.pick(["Prerelease", "Metadata"])} ${sloppy(dice, dice.pick(PRERELEASES))} }}`,
    `{{ ${parsed()} | ${dice.pick(["toJson", "toYaml", "quote", "toString", "typeOf", "kindOf", "empty"])} }}`,
  ]);
});
