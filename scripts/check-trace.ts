// Checks the trace by experiment: changes one value at a time, and sees whether the lines that change name it.
//   npm run check:trace -- CHARTS_FOLDER [--only REGEX] [--values N] [--seed N] [--misses]
import { parseArgs } from "node:util";
import { diffArrays } from "diff";
import { percentile } from "../bench/figures.ts";
import { type Explanation, type LineExplanation, type RenderedDocument, Renderer } from "../src/engine/index.ts";
import { chartsIn, defaultLeaves, type Leaf, overriding } from "./corpus.ts";
import { Dice } from "./fuzz/dice.ts";

const TARGET = 0.98;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string", default: "" },
    values: { type: "string", default: "100" },
    seed: { type: "string", default: String(Date.now() % 1e9) },
    misses: { type: "boolean" },
  },
});

const changed = (value: Leaf["value"]) =>
  typeof value === "boolean" ? !value : typeof value === "number" ? value + 1 : `${value}x`;

function namedBy(line: LineExplanation | undefined): Set<string> {
  const tested = [...(line?.conditions ?? []), ...(line?.choices ?? [])].flatMap(({ values }) => values);
  return new Set([...(line?.values ?? []), ...tested].map(({ path }) => JSON.stringify(path)));
}

interface OutputLine {
  document: RenderedDocument;
  line: number;
  text: string;
}

/** The lines that are not blank, by template file, of the documents that `others` lacks. */
function linesByFile(
  documents: readonly RenderedDocument[],
  others: readonly RenderedDocument[],
): Map<string, OutputLine[]> {
  const unchanged = new Set(others.map(({ source, text }) => source + text));
  const files = new Map<string, OutputLine[]>();
  for (const document of documents.filter(({ source, text }) => !unchanged.has(source + text))) {
    const lines = document.text.split("\n").map((text, i) => ({ document, line: i + 1, text }));
    files.set(
      document.source,
      (files.get(document.source) ?? []).concat(lines.filter(({ text }) => text.trim() !== "")),
    );
  }
  return files;
}

/** A line that changes counts twice: once as removed, with its old trace, and once as added, with its new one. */
function changedLines(before: readonly RenderedDocument[], after: readonly RenderedDocument[]) {
  const [old, fresh] = [linesByFile(before, after), linesByFile(after, before)];
  const parts = [...new Set([...old.keys(), ...fresh.keys()])].flatMap((source) =>
    diffArrays(old.get(source) ?? [], fresh.get(source) ?? [], { comparator: (a, b) => a.text === b.text }),
  );
  return {
    removed: parts.filter((part) => part.removed).flatMap((part) => part.value),
    added: parts.filter((part) => part.added).flatMap((part) => part.value),
  };
}

const percent = (part: number, whole: number): string => `${(whole === 0 ? 100 : (100 * part) / whole).toFixed(2)}%`;

const dice = new Dice(Number(flags.seed));
const counts: number[] = [];
const total = { lines: 0, named: 0, edits: 0, shareSum: 0 };
console.log(`seed ${flags.seed}`);
for (const { name, files, workingValues } of await chartsIn(positionals[0]!, new RegExp(flags.only))) {
  const renderer = new Renderer(files);
  const options = { kubeVersion: "1.33.0", seed: new Uint8Array(32), now: new Date(), values: workingValues };
  const before = await renderer.render(options);
  const explainedBefore = await renderer.explain(before);
  const leaves = await defaultLeaves(renderer);
  const chart = { lines: 0, named: 0, edits: 0 };
  while (leaves.length > 0 && chart.edits < Number(flags.values)) {
    const { path, value } = leaves.splice(dice.between(0, leaves.length - 1), 1)[0]!;
    const after = await renderer.render({ ...options, values: [...workingValues, overriding(path, changed(value))] });
    if (after.manifest === undefined) continue;
    const { removed, added } = changedLines(before.documents, after.documents);
    if (removed.length + added.length === 0) continue;
    const explainedAfter = await renderer.explain(after);
    const missesIn = (lines: OutputLine[], explanation: Explanation) => {
      const address = JSON.stringify(explanation.source(path).path);
      return lines.filter(({ document, line }) => {
        const named = namedBy(explanation.line(document, line));
        counts.push(named.size);
        return !named.has(address) && !named.has(JSON.stringify(path));
      });
    };
    const misses = [...missesIn(removed, explainedBefore), ...missesIn(added, explainedAfter)];
    const lines = removed.length + added.length;
    if (flags.misses && misses[0]) {
      const side = removed.includes(misses[0]) ? "-" : "+";
      console.log(
        `  ${path.join(".")}: ${misses.length}/${lines} ${misses[0].document.file} ${side}${misses[0].text.trim().slice(0, 70)}`,
      );
    }
    chart.edits++;
    chart.lines += lines;
    chart.named += lines - misses.length;
    total.shareSum += 1 - misses.length / lines;
  }
  console.log(
    `${name.padEnd(26)} ${chart.edits} values, ${chart.lines} lines, ${percent(chart.named, chart.lines)} name the value`,
  );
  total.edits += chart.edits;
  total.lines += chart.lines;
  total.named += chart.named;
}
console.log(
  `${total.edits} values changed ${total.lines} lines, and ${percent(total.named, total.lines)} of them name the value`,
);
console.log(`with each value weighing the same: ${percent(total.shareSum, total.edits)}`);
console.log(
  `values that such a line names: median ${percentile(counts, 0.5)}, 95th percentile ${percentile(counts, 0.95)}`,
);
process.exitCode = total.named / total.lines >= TARGET ? 0 : 1;
