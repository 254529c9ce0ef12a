import type { Dice } from "../dice.ts";
import { snippetGenerator } from "../generator.ts";
import { inPlainContext, TemplateWriter } from "../templates.ts";

const STRAY = [
  ...String.raw`{{ }} - ( ) | . $ , := = " ' \ / * */ /* else end if range 1 e x _ i + nil`.split(" "),
  " ",
  "`",
];

/** A slip of the hand: a character lost or something stray typed. */
function mistyped(dice: Dice, template: string): string {
  const characters = Array.from(template);
  characters.splice(
    dice.between(0, characters.length),
    dice.between(0, 1),
    ...(dice.chance(0.7) ? [dice.pick(STRAY)] : []),
  );
  return characters.join("");
}

export default snippetGenerator(4, (dice) => {
  const writer = new TemplateWriter(dice);
  const definitions = writer.definitions();
  const body = writer.body();
  return inPlainContext(definitions, dice.chance(0.2) ? mistyped(dice, body) : body);
});
