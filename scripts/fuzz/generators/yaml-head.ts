import { type ByteString, decodeUtf8 } from "../../../src/core/bytes.ts";
import type { Answer } from "../../../src/engine/conformance/snippets.ts";
import type { HelmVersion } from "../../../src/engine/index.ts";
import { YamlError } from "../../../src/yaml/error.ts";
import { readManifestHead } from "../../../src/yaml/head.ts";
import { runHelm } from "../../helm/binary.ts";
import { withFiles } from "../../helm/scratch.ts";
import type { Dice } from "../dice.ts";
import { goLiteral } from "../encodings/text.ts";
import { yamlText } from "../encodings/yaml-text.ts";
import { type Generator, withoutRuns } from "../generator.ts";

const ODD_VALUES = ["1.10", "1e7", "0x10", "on", "~", "", ".inf", "[]", "{}", "[a]", "{a: .nan}", "!!binary /w=="];

function head(dice: Dice): string {
  const name = (field: string) => dice.pick([field, field, field, field.toUpperCase(), `"${field}"`]);
  const value = (usual: string) => (dice.chance(0.85) ? usual : ` ${dice.pick(ODD_VALUES)}`);
  const annotations = dice.several(1, 2, () => `\n    ${dice.pick(["a", "b", "1", "y"])}:${value(" text")}`).join("");
  const fields = [
    `${name("apiVersion")}:${value(" v1")}`,
    `${name("kind")}:${value(" Pod")}`,
    `${name("metadata")}:${value(`\n  ${name("name")}:${value(" web")}\n  ${name("annotations")}:${value(annotations)}`)}`,
    `<<: {kind:${value(" Job")}}`,
  ];
  return dice.several(0, 4, () => `${dice.pick(fields)}\n`).join("");
}

/** One document that Helm's splitting and trimming leave as it is. */
const asDocument = (text: ByteString): ByteString => `#\n${text.replaceAll("---", "--")}\n#`;

async function askHelmOnce(version: HelmVersion, input: string): Promise<Answer> {
  const files = Object.entries({
    "Chart.yaml": "apiVersion: v2\nname: demo\nversion: 0.1.0\n",
    "templates/out.yaml": `{{ ${goLiteral(asDocument(input))} }}`,
  });
  const { failed, stderr } = await withFiles(files, (folder) => runHelm(version, ["template", "."], folder));
  if (!failed) return { output: "" };
  const message = stderr.replace(/^.*?out\.yaml: |\s*Use --debug flag.*/gs, "");
  return { error: message.replace("releaseutil.", "util.") };
}

function askUs(input: string): Answer {
  try {
    readManifestHead(asDocument(input));
    return { output: "" };
  } catch (error) {
    if (error instanceof YamlError) return { error: decodeUtf8(error.message).trimEnd() };
    throw error;
  }
}

/** Whether a rendered document is accepted, and in what words it is refused. Each input takes a Helm process. */
const generator: Generator = {
  weight: 0.1,
  generate: (dice) => yamlText(dice, dice.chance(0.02), head(dice)),
  shrink: (input) => withoutRuns(input.split(/(?<=\n)/)),
  async askHelm(version, inputs) {
    const answers: Answer[] = [];
    for (const input of inputs) answers.push(await askHelmOnce(version, input));
    return answers;
  },
  askUs: async (input) => askUs(input),
  agrees: (helm, ours) => JSON.stringify(helm) === JSON.stringify(ours),
};

export default generator;
