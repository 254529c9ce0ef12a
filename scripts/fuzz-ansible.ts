// Compares generated templates with real Ansible: npm run fuzz:ansible -- [--count N] [--seed N] [--only REGEX] [--shown N]
// `--shrink N` is how many smaller inputs it tries for each difference that it shows.
import { parseArgs } from "node:util";
import { ourAnswer } from "../src/engine/conformance/ansible.ts";
import { agrees, type Answer } from "../src/engine/conformance/snippets.ts";
import { GENERATORS } from "./ansible/generators.ts";
import { type AskAnsible, withAnsible } from "./ansible/oracle.ts";
import { Dice } from "./fuzz/dice.ts";
import { withoutRuns } from "./fuzz/generator.ts";

const { values: flags } = parseArgs({
  options: {
    count: { type: "string", default: "5000" },
    seed: { type: "string", default: String(Date.now() % 1e9) },
    only: { type: "string", default: "" },
    shown: { type: "string", default: "5" },
    shrink: { type: "string", default: "1000" },
  },
});

interface Trial {
  input: string;
  ansible: Answer;
  /** An exception out of the engine is a difference whatever Ansible does. */
  ours: Answer | { crash: string };
}

async function tryAll(ask: AskAnsible, inputs: readonly string[]): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const [at, ansible] of (await ask(inputs)).entries()) {
    const input = inputs[at]!;
    trials.push({ input, ansible, ours: await ourAnswer(input).catch((error: Error) => ({ crash: String(error) })) });
  }
  return trials;
}

const differs = ({ ansible, ours }: Trial): boolean => "crash" in ours || !agrees(ansible, ours);

/** A smaller input must fail or render on each side as the first did, or it would show another difference. */
const outcomeOf = ({ ansible, ours }: Trial): string =>
  JSON.stringify(["output" in ansible, "error" in ours ? ours.error.slice(0, 30) : Object.keys(ours)]);

async function shrunk(ask: AskAnsible, trial: Trial, tries: number): Promise<Trial> {
  for (const input of withoutRuns(trial.input.match(/\{[{%].{0,40}?[%}]\}|\\.|\w+|./gsu) ?? [])) {
    if (tries-- <= 0) break;
    const [smaller] = await tryAll(ask, [input]);
    if (differs(smaller!) && outcomeOf(smaller!) === outcomeOf(trial)) return shrunk(ask, smaller!, tries);
  }
  return trial;
}

const generators = Object.entries(GENERATORS).filter(([name]) => new RegExp(flags.only).test(name));
const totalWeight = generators.reduce((sum, [, [weight]]) => sum + weight, 0);
const summary = (trials: Trial[]) =>
  `${trials.length} inputs, ${trials.filter(({ ansible }) => "output" in ansible).length} render, ${trials.filter(differs).length} differ`;

console.log(`seed ${flags.seed}`);
await withAnsible(async (ask) => {
  const dice = new Dice(Number(flags.seed));
  let all: Trial[] = [];
  for (const [name, [weight, generate]] of generators) {
    const inputs = new Set<string>();
    while (inputs.size < (Number(flags.count) * weight) / totalWeight) inputs.add(generate(dice));
    const trials = await tryAll(ask, [...inputs]);
    all = all.concat(trials);
    console.log(`  ${name}: ${summary(trials)}`);
    const differences = trials.filter(differs).sort((a, b) => a.input.length - b.input.length);
    for (const difference of differences.slice(0, Number(flags.shown))) {
      const { input, ansible, ours } = await shrunk(ask, difference, Number(flags.shrink));
      console.log(
        `${JSON.stringify(input)}\n    ansible ${JSON.stringify(ansible)}\n    ours    ${JSON.stringify(ours)}`,
      );
      if (input !== difference.input) console.log(`    from    ${JSON.stringify(difference.input)}`);
    }
  }
  console.log(`Ansible: ${summary(all)}`);
  if (all.some(differs)) process.exitCode = 1;
});
