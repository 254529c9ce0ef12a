import { goLiteral } from "../encodings/text.ts";
import { yamlText } from "../encodings/yaml-text.ts";
import { snippetGenerator } from "../generator.ts";

export default snippetGenerator(3, (dice) => {
  const isList = dice.chance(0.2);
  return `{{ ${goLiteral(yamlText(dice, isList))} | ${isList ? "fromYamlArray" : "fromYaml"} | toRawJson }}`;
});
