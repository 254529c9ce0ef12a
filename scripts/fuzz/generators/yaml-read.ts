import { goLiteral } from "../encodings/text.ts";
import { yamlSoup, yamlText } from "../encodings/yaml-text.ts";
import { snippetGenerator } from "../generator.ts";

export default snippetGenerator(3, (dice) => {
  const isList = dice.chance(0.2);
  const text = dice.chance(0.2) ? yamlSoup(dice) : yamlText(dice, isList);
  return `{{ ${goLiteral(text)} | ${isList ? "fromYamlArray" : "fromYaml"} | toRawJson }}`;
});
