import { encodeUtf8 } from "../../../src/core/bytes.ts";
import { chartAnswersAgree, ourChartAnswer, parseCase, printCase } from "../../../src/engine/conformance/charts.ts";
import type { Answer } from "../../../src/engine/conformance/snippets.ts";
import type { HelmVersion } from "../../../src/engine/index.ts";
import { askHelmChart } from "../../helm/ask-chart.ts";
import type { Dice } from "../dice.ts";
import type { Generator } from "../generator.ts";

export type Files = Record<string, string>;

export interface GeneratedChart {
  args?: string[];
  /** Each text ends with a line feed, or is empty. */
  files: Files;
}

const indentOf = (line: string): number => line.search(/[^ ]/);

/** Every way to drop a line with the lines indented under it. */
function withoutBlocks(text: string): string[] {
  const lines = text.split(/(?<=\n)/);
  return lines.map((line, start) => {
    const end = lines.findIndex((other, i) => i > start && indentOf(other) <= indentOf(line));
    return lines.toSpliced(start, (end < 0 ? lines.length : end) - start).join("");
  });
}

function shrink(input: string): string[] {
  const chart = parseCase(input);
  const entries = [...chart.files];
  const prefixes = new Set(entries.flatMap(([path]) => [/^.*charts\/[^/]+\//.exec(path)?.[0] ?? path, path]));
  return [
    ...Array.from(prefixes, (prefix) => ({ files: new Map(entries.filter(([path]) => !path.startsWith(prefix))) })),
    ...chart.args.map((_, i) => ({ args: chart.args.toSpliced(i, 1) })),
    ...entries.flatMap(([path, text]) =>
      withoutBlocks(text).map((less) => ({ files: new Map(entries).set(path, less) })),
    ),
  ]
    .map((change) => printCase({ ...chart, ...change }))
    .filter((smaller) => smaller.length < input.length)
    .sort((a, b) => a.length - b.length);
}

const AT_ONCE = 2;

async function askHelm(version: HelmVersion, inputs: readonly string[]): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (let start = 0; start < inputs.length; start += AT_ONCE) {
    const batch = inputs.slice(start, start + AT_ONCE);
    answers.push(...(await Promise.all(batch.map((input) => askHelmChart(version, parseCase(input))))));
  }
  return answers;
}

/** Its inputs are txtar charts. Each takes a Helm process, so keep `weight` low and ask many things in one chart. */
export const chartGenerator = (weight: number, generate: (dice: Dice) => GeneratedChart): Generator => ({
  weight,
  generate(dice) {
    const { args = [], files } = generate(dice);
    const encoded = Object.entries(files).map(([path, text]) => [encodeUtf8(path), encodeUtf8(text)] as const);
    return printCase({ comment: "", args, files: new Map(encoded) });
  },
  shrink,
  askHelm,
  askUs: (input, version) => ourChartAnswer(parseCase(input), version),
  agrees: chartAnswersAgree,
});

export const inFolder = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

/** `choices`, each with the given chance. */
export const some = <T>(dice: Dice, chance: number, choices: readonly T[]): T[] =>
  choices.filter(() => dice.chance(chance));

export const lines = (texts: readonly string[]): string => texts.map((text) => `${text}\n`).join("");
