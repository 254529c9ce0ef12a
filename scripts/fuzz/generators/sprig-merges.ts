import type { Dice } from "../dice.ts";
import { snippetGenerator } from "../generator.ts";

const KEYS = ["a", "b", "c"];
const LEAVES = [
  "nil",
  "0",
  "1",
  "0.0",
  '""',
  '"x"',
  "false",
  "true",
  "(list)",
  "(list 1)",
  "(concat)",
  "(until 2)",
  "(dict)",
];
const VARIABLES = ["$x", "$y", "$z"];

function tree(dice: Dice, depth: number): string {
  const child = () => (depth > 0 && dice.chance(0.5) ? tree(dice, depth - 1) : dice.pick(LEAVES));
  return `(dict ${KEYS.flatMap((key) => (dice.chance(0.6) ? [`"${key}"`, child()] : [])).join(" ")})`;
}

/**
 * Maps come to be shared between the variables, but always at the same path. A map that is reached by two paths
 * would make the result depend on Go's random order of keys.
 */
function change(dice: Dice): string {
  const [target, key, inner] = [dice.pick(VARIABLES), dice.pick(KEYS), dice.pick(KEYS)];
  const source = () => dice.pick([...VARIABLES, `(deepCopy ${dice.pick(VARIABLES)})`, tree(dice, 2), "$.Values.map"]);
  const merge = dice.pick(["merge", "mergeOverwrite", "mustMerge", "mustMergeOverwrite"]);
  return dice.pick([
    `{{ $_ := ${merge} ${target} ${dice.several(1, 2, source).join(" ")} }}`,
    `{{ ${target} = ${merge} ${dice.pick(["(dict)", "($.missing)", source()])} ${source()} }}`,
    `{{ ${target} = ${dice.pick(["omit", "pick"])} ${source()} "${key}" "${inner}" }}`,
    `{{ if kindIs "map" ${target}.${key} }}{{ $_ := set ${target}.${key} "${inner}" ${dice.pick(LEAVES)} }}{{ end }}`,
    `{{ $_ := unset ${target} "${key}" }}`,
  ]);
}

export default snippetGenerator(1, (dice) =>
  [
    ...VARIABLES.map((variable) => `{{ ${variable} := ${tree(dice, 2)} }}`),
    ...dice.several(1, 6, () => change(dice)),
    `{{ printf "%#v" (list ${VARIABLES.join(" ")} .Values.map) }}`,
  ].join(""),
);
