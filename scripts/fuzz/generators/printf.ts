import type { Dice } from "../dice.ts";
import { snippetGenerator } from "../generator.ts";
import { float, integer, text, value } from "../operands.ts";

/** `%p` is left out: it prints an address. */
const ANY_VERB = "vvvvTtbcdoOqxXUeEfFgGssw%!zé";

const OPERANDS = [
  { verbs: "vdbcoOqxXU", make: integer },
  { verbs: "vbeEfFgGxX", make: float },
  { verbs: "vsqxX", make: text },
  { verbs: ANY_VERB, make: value },
];

function directive(dice: Dice, verbs: string, isUnruly: boolean): string {
  const index = () =>
    isUnruly && dice.chance(0.2) ? dice.pick(["[1]", "[2]", "[3]", "[0]", "[]", "[x]", "[", "]"]) : "";
  const size = () => (isUnruly && dice.chance(0.3) ? "*" : dice.pick(["", "0", "1", "2", "3", "6", "12", "20"]));
  const flags = dice.several(0, 3, () => dice.pick(["+", "-", "#", " ", "0", ""])).join("");
  const width = dice.chance(0.5) ? index() + size() : "";
  const precision = dice.chance(0.4) ? `.${index()}${size()}` : "";
  const verb = isUnruly && dice.chance(0.1) ? "" : verbs.charAt(dice.between(0, verbs.length - 1));
  return `%${flags}${width}${precision}${index()}${verb}`;
}

function printf(dice: Dice): string {
  const isUnruly = dice.chance(0.3);
  const kinds = dice.several(1, 3, () => dice.pick(OPERANDS));
  const format = kinds.map(({ verbs }) => directive(dice, dice.chance(0.9) ? verbs : ANY_VERB, isUnruly)).join("|");
  const operands = isUnruly
    ? dice.several(0, 4, () => (dice.chance(0.5) ? String(dice.between(-4, 9)) : value(dice)))
    : kinds.map(({ make }) => make(dice));
  return `printf "${format}" ${operands.join(" ")}`;
}

export default snippetGenerator(2, (dice) => {
  if (dice.chance(0.85)) return `{{ ${printf(dice)} }}`;
  const operands = dice.several(0, 3, () => (dice.chance(0.4) ? text(dice) : value(dice)));
  return `{{ ${dice.pick(["print", "println", "html", "js", "urlquery"])} ${operands.join(" ")} }}`;
});
