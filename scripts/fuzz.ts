// Compares generated inputs with real Helm: npm run fuzz -- [--count N] [--seed N] [--only REGEX] [--helm 3|4] [--shown N]
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Answer } from "../src/engine/conformance/snippets.ts";
import type { HelmVersion } from "../src/engine/index.ts";
import { Dice } from "./fuzz/dice.ts";
import type { Generator } from "./fuzz/generator.ts";
import { HELM_VERSIONS } from "./helm/binary.ts";

const { values: flags } = parseArgs({
  options: {
    count: { type: "string", default: "20000" },
    seed: { type: "string", default: String(Date.now() % 1e9) },
    only: { type: "string", default: "" },
    helm: { type: "string" },
    shown: { type: "string", default: "5" },
  },
});

const SHRINK_ROUNDS = 25;
const SHRINK_CANDIDATES = 300;

interface Trial {
  input: string;
  helm: Answer;
  /** An exception out of the engine is a difference whatever Helm does. */
  ours: Answer | { crash: string };
}

async function tryAll(generator: Generator, version: HelmVersion, inputs: readonly string[]): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const [i, helm] of (await generator.askHelm(version, inputs)).entries()) {
    const input = inputs[i]!;
    const ours = await generator.askUs(input, version).catch((error: Error) => ({ crash: error.stack ?? "" }));
    trials.push({ input, helm, ours });
  }
  return trials;
}

const differs = (generator: Generator, { helm, ours }: Trial): boolean =>
  "crash" in ours || !generator.agrees(helm, ours);

async function shrunk(generator: Generator, version: HelmVersion, trial: Trial): Promise<Trial> {
  for (let round = 0; round < SHRINK_ROUNDS; round++) {
    const trials = await tryAll(generator, version, generator.shrink(trial.input).slice(0, SHRINK_CANDIDATES));
    const smaller = trials.find((each) => differs(generator, each));
    if (!smaller) break;
    trial = smaller;
  }
  return trial;
}

const folder = join(import.meta.dirname, "fuzz", "generators");
const generators = new Map<string, Generator>();
for (const file of readdirSync(folder).filter((name) => new RegExp(flags.only).test(name))) {
  generators.set(file.replace(/\.ts$/, ""), ((await import(join(folder, file))) as { default: Generator }).default);
}
const totalWeight = [...generators.values()].reduce((sum, { weight }) => sum + weight, 0);

console.log(`seed ${flags.seed}`);
for (const version of HELM_VERSIONS.filter((each) => !flags.helm || String(each) === flags.helm)) {
  const totals = { inputs: 0, rendered: 0, differences: 0 };
  for (const [name, generator] of generators) {
    const dice = new Dice(Number(flags.seed));
    const count = Math.ceil((Number(flags.count) * generator.weight) / totalWeight);
    const trials = await tryAll(
      generator,
      version,
      Array.from({ length: count }, () => generator.generate(dice)),
    );
    const rendered = trials.filter(({ helm }) => "output" in helm).length;
    const differences = trials.filter((trial) => differs(generator, trial));
    console.log(`  ${name}: ${count} inputs, ${rendered} render, ${differences.length} differ`);
    for (const difference of differences.slice(0, Number(flags.shown))) {
      const { input, helm, ours } = await shrunk(generator, version, difference);
      console.log(`${input}\n    helm ${JSON.stringify(helm)}\n    ours ${JSON.stringify(ours)}`);
    }
    totals.inputs += count;
    totals.rendered += rendered;
    totals.differences += differences.length;
  }
  console.log(`Helm ${version}: ${totals.inputs} inputs, ${totals.rendered} render, ${totals.differences} differ`);
  if (totals.differences > 0) process.exitCode = 1;
}
