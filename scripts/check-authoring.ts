// Tries "Make this a value" and "Generate schema" on a folder of real charts, with real Helm as the judge.
// Usage: npm run check:authoring -- CHARTS [--only REGEX] [--literals N] [--helm-every N] [--seed N] [--schemas]
import { parseArgs } from "node:util";
import { Lifter } from "../src/authoring/lift.ts";
import { literalAt } from "../src/authoring/literal.ts";
import { generateSchema } from "../src/authoring/schema.ts";
import { Failure } from "../src/core/diagnostic.ts";
import { type FileMap, Renderer } from "../src/engine/index.ts";
import { enrichFieldTree } from "../src/fields/landing/enrich.ts";
import { buildFieldTree } from "../src/fields/tree.ts";
import { chartsIn, type CorpusChart } from "./corpus.ts";
import { Dice } from "./fuzz/dice.ts";
import { runHelm } from "./helm/binary.ts";
import { withFiles } from "./helm/scratch.ts";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string", default: "" },
    literals: { type: "string", default: "10" },
    "helm-every": { type: "string", default: "10" },
    seed: { type: "string", default: "1" },
    schemas: { type: "boolean", default: false },
  },
});

const KUBE_VERSION = "1.33.0";
const counts = new Map<string, number>();
const count = (outcome: string) => counts.set(outcome, (counts.get(outcome) ?? 0) + 1);

function fail(message: string): void {
  console.log(message);
  process.exitCode = 1;
}

const helm = (files: FileMap, values: readonly string[]) =>
  withFiles(
    [...Array.from(files, ([path, bytes]) => [`chart/${path}`, bytes] as const), ["values.yaml", values[0] ?? ""]],
    (folder) => runHelm(4, ["template", "chart", "--kube-version", KUBE_VERSION, "-f", "values.yaml"], folder),
  );

async function confirmWithHelm({ name, files, workingValues }: CorpusChart, changes: FileMap): Promise<void> {
  const before = await helm(files, workingValues);
  const after = await helm(new Map([...files, ...changes]), workingValues);
  if (!after.failed && before.stdout === after.stdout) return void count("Helm: same bytes");
  // Helm draws passwords and certificates afresh in each run, so those lines cannot be compared.
  const again = new Set((await helm(files, workingValues)).stdout.split("\n"));
  const [old, now] = [before.stdout.split("\n"), new Set(after.stdout.split("\n"))];
  const isSame =
    old.length === after.stdout.split("\n").length && old.every((line) => now.has(line) || !again.has(line));
  if (isSame) count("Helm: same but for what varies between its own runs");
  else fail(`${name}: Helm's output changed with ${[...changes.keys()].join(", ")} ${after.stderr}`);
}

let lifted = 0;

/** A literal is the value of a line whose template line has it as written, and into which no value went. */
async function sweepLiterals(chart: CorpusChart): Promise<void> {
  const options = {
    kubeVersion: KUBE_VERSION,
    values: chart.workingValues,
    seed: new Uint8Array(32),
    now: new Date(0),
  };
  const renderer = new Renderer(chart.files);
  const result = await renderer.render(options);
  const explanation = await renderer.explain(result);
  const lifter = new Lifter({ files: chart.files, packaged: false }, { renderer, options, result });
  const { documents } = result;
  const dice = new Dice(Number(flags.seed));
  const places = documents.flatMap((document, at) =>
    document.kind === "CustomResourceDefinition"
      ? []
      : document.text.split("\n").map((_, line) => [at, line + 1] as const),
  );
  for (let tried = 0; tried < Number(flags.literals) && places.length > 0;) {
    const [at, line] = places.splice(dice.between(0, places.length - 1), 1)[0]!;
    const why = explanation.line(documents[at]!, line);
    const literal = why?.values.length === 0 && literalAt(documents[at]!.text, line);
    const source = literal && (await renderer.fileText(why.location.file))?.split("\n")[why.location.line! - 1];
    if (!source || !source.includes(literal.text)) continue;
    tried++;
    try {
      const { changes } = await lifter.lift(documents[at]!, line);
      count("made a value");
      if (++lifted % Number(flags["helm-every"]) === 0) await confirmWithHelm(chart, changes);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      count(`refused: ${error.message.replace(/"[^"]*"|\S+\/\S+|(?<=:|, in|, on) .*/g, "…")}`);
    }
  }
}

async function checkSchema({ name, files }: CorpusChart): Promise<void> {
  const renderer = new Renderer(files);
  const declared = buildFieldTree(await renderer.describe());
  const destinations = await renderer.destinations();
  const tree = destinations ? await enrichFieldTree(declared, destinations) : declared;
  const schema = new TextEncoder().encode(generateSchema(tree, []));
  // Only the schema is on trial, and Helm checks it before any template runs.
  const bare = new Map([...files].filter(([path]) => !/(?:^|\/)(?:templates|crds)\/|values\.schema\.json$/.test(path)));
  for (const values of [[], ...tree.startingPoints.map(({ text }) => [text])]) {
    const { failed, stderr } = await helm(new Map(bare).set("values.schema.json", schema), values);
    if (!failed) count("schema: accepted");
    else if ((await helm(bare, values)).failed) count("schema: Helm fails without it too");
    else fail(`${name}: Helm refuses the schema. ${stderr}`);
  }
}

const charts = await chartsIn(positionals[0]!, new RegExp(flags.only));
for (const chart of charts) await (flags.schemas ? checkSchema(chart) : sweepLiterals(chart));
console.log(`${charts.length} charts`);
for (const [outcome, times] of [...counts].sort(([, a], [, b]) => b - a)) console.log(`${times}\t${outcome}`);
