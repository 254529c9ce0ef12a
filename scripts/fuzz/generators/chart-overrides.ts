// Values files of several documents, over a chart's defaults and under each kind of --set flag.
import { chartGenerator, type Files, lines } from "../charts/generator.ts";
import { assignmentsOf, KEYS, table, yamlOf } from "../charts/values.ts";
import type { Dice } from "../dice.ts";

const SEPARATORS = ["---", "---", "---", "--- # note", "---  ", "...\n---", "---\n---", "---\n# note\n---"];
const ODD_LINES = ["---#note", "--- {a: 1}", "----", "...", "- item", "text", "null", "%YAML 1.1\n---", "--- |", "\t"];

function valuesFile(dice: Dice): string {
  const separator = () => `${dice.pick(dice.chance(0.06) ? ODD_LINES : SEPARATORS)}\n`;
  const document = () => dice.pick([yamlOf(table(dice, 3)), yamlOf(table(dice, 4)), "", "c: |+\n  text\n\n"]);
  const documents = dice.several(1, 3, (i) => (i > 0 || dice.chance(0.3) ? separator() : "") + document());
  const text = dice.pick(["", "", "", "# note\n", "\n", "\ufeff"]) + documents.join("");
  return dice.chance(0.15) ? text.replaceAll("\n", "\r\n") : text.replace(/^\ufeff$/, "");
}

function flags(dice: Dice): string[] {
  const kind = dice.pick(["set", "set", "set-string", "set-literal", "set-json", "set-file"]);
  if (kind === "set-file") return [`--set-file=${dice.pick(KEYS)}=values.yaml`];
  if (kind === "set-json")
    return [`--set-json=${dice.pick(["", "a=", "b=", "c.a="])}${JSON.stringify(table(dice, 2))}`];
  return assignmentsOf(dice, table(dice, 3)).map((assignment) => `--${kind}=${assignment}`);
}

export default chartGenerator(0.1, (dice) => {
  const files: Files = {
    "values.yaml": valuesFile(dice),
    "templates/out.yaml": lines(["json: {{ toJson .Values }}", `types: {{ printf "%#v" .Values | quote }}`]),
  };
  const layers = dice.several(0, 3, (i) => {
    files[`user${i}.yaml`] = valuesFile(dice);
    return `--values=user${i}.yaml`;
  });
  return { args: [...dice.several(0, 2, () => flags(dice)).flat(), ...layers], files };
});
