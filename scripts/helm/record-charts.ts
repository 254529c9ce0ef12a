import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { CHARTS_FOLDER, fixtureFiles, printCase, readFixture } from "../../src/engine/conformance/charts.ts";
import type { Answer } from "../../src/engine/conformance/snippets.ts";
import { askHelmChart } from "./ask-chart.ts";

const section = (helm: string, answer: Answer): string =>
  "output" in answer ? `-- ${helm} prints --\n${answer.output}` : `-- ${helm} fails --\n${answer.error}`;

export async function recordCharts(only: RegExp): Promise<void> {
  const files = fixtureFiles().filter((name) => only.test(`charts/${name}`));
  for (const file of files) {
    const chart = readFixture(file);
    const [four, three] = await Promise.all([askHelmChart(4, chart), askHelmChart(3, chart)]);
    const answers = isDeepStrictEqual(four, three)
      ? section("Helm", four)
      : section("Helm 4", four) + section("Helm 3", three);
    writeFileSync(join(CHARTS_FOLDER, file), printCase(chart) + answers, "latin1");
  }
  if (files.length > 0) console.log(`${files.length} charts`);
}
