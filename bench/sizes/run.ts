// Times every job on a small chart, the largest, and ten of the largest: npm run bench:sizes -- [CHARTS_FOLDER] [--only REGEX]
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { withFiles } from "../../scripts/helm/scratch.ts";
import { readChart } from "../../src/cli/read-chart.ts";
import { withBuiltApp } from "../browser.ts";
import { MOST_GROWTH, report } from "../figures.ts";
import { timeCommand } from "./command.ts";
import { timeLibrary } from "./library.ts";
import { timePage } from "./page.ts";
import { type Subject, tenfold, type Times } from "./subject.ts";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", default: "" } },
});

async function subjectOf(name: string, field: string): Promise<Subject> {
  const folder = resolve(positionals[0] ?? "../shared/corpus/helm", name);
  return { folder, field, files: (await readChart(folder)).files };
}

async function compare(way: string, subjects: readonly Subject[], time: (subject: Subject) => Promise<Times>) {
  if (!new RegExp(flags.only).test(way)) return;
  const all: Times[] = [];
  for (const subject of subjects) all.push(await time(subject));
  for (const job of all[0]!.keys()) {
    const times = all.map((each) => each.get(job)!);
    const growth = times[2]! / times[1]!;
    const figure = `${times.map((each) => each.toFixed(each < 10 ? 1 : 0).padStart(6)).join(" ")} ms, ${growth.toFixed(1)}x`;
    report(`${way}: ${job}`, figure, `at most ${MOST_GROWTH}x`, growth <= MOST_GROWTH || job.startsWith("helm"));
  }
}

const small = await subjectOf("legacy-mysql", "imageTag");
const large = await subjectOf("kube-prometheus-stack", "grafana.image.tag");
const files = tenfold(large.files);
await withFiles(files, async (folder) => {
  const subjects = [small, large, { files, folder, field: `copy0.${large.field}` }];
  // Each is timed the second time, or the last would gain by the code that the others warmed up.
  await compare("library", subjects, (subject) => timeLibrary(subject).then(() => timeLibrary(subject)));
  await compare("command", subjects, timeCommand);
  await withBuiltApp((built) => compare("page", subjects, (subject) => timePage(built, subject)));
});
