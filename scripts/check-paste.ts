// Pastes each template of the corpus that makes a workload, alone, and counts those that then render one.
// FOLDER holds charts or Ansible roles.
// Usage: npm run check:paste -- [FOLDER] [--only REGEX] [--show]
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Failure } from "../src/core/diagnostic.ts";
import { Renderer } from "../src/engine/index.ts";
import { checkResource } from "../src/kubernetes/checks/errors/index.ts";
import { manifestsOf } from "../src/kubernetes/manifest.ts";
import { isWorkloadKind, podsOf } from "../src/kubernetes/pods.ts";
import { resourcesIn } from "../src/kubernetes/resource.ts";
import { Catalogue } from "../src/kubernetes/schemas/catalogue.ts";
import { cleanPaste } from "../src/paste/clean.ts";
import { wrapTemplate } from "../src/paste/template.ts";
import { chartsIn } from "./corpus.ts";

const TARGET = 0.8;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", default: "" }, show: { type: "boolean" } },
});
const folder = positionals[0] ?? "../shared/corpus/helm";
const [chartPattern = "", filePattern = ""] = flags.only.split(":");

/** By their texts, since charts bring the same subchart along. Those that are off by default count too. */
async function workloadTemplates(): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  for (const { name, files, workingValues } of await chartsIn(folder, new RegExp(chartPattern))) {
    const renderer = new Renderer(files);
    const { documents } = await renderer.render({ values: workingValues });
    const possible = (await renderer.destinations())?.resources ?? [];
    for (const { file, kind } of [...documents, ...possible]) {
      const text = isWorkloadKind(kind) && new RegExp(filePattern).test(file) && (await renderer.fileText(file));
      if (text) found.set(text, `${name}/${file}`);
    }
  }
  return found;
}

function roleTemplates(): Map<string, string> {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const wanted = paths.filter((path) => path.endsWith(".j2") && new RegExp(chartPattern).test(path));
  const texts = wanted.map((path) => [readFileSync(join(folder, path), "utf8"), path] as const);
  return new Map(
    texts.filter(([text]) => /\{[{%]/.test(text) && text.match(/(?<=^kind: )\w+/gm)?.some(isWorkloadKind)),
  );
}

const catalogue = await Catalogue.ofNewestRelease([]);

async function outcomeOf(text: string, name: string): Promise<{ cause?: string; detail: string }> {
  try {
    const files = await wrapTemplate(cleanPaste(text), name.endsWith(".j2") ? "ansible" : "helm");
    const { manifest, documents, diagnostics } = await new Renderer(files).render();
    if (flags.show)
      for (const [file, bytes] of files)
        if (/values|defaults|stand-ins/.test(file)) console.log(new TextDecoder().decode(bytes));
    if (flags.show) console.log(manifest ?? diagnostics[0]);
    if (manifest === undefined)
      return {
        cause: `fails: ${diagnostics[0]?.code}`,
        detail: `${diagnostics[0]?.location?.line}: ${diagnostics[0]?.message}`,
      };
    const resources = resourcesIn(manifestsOf(documents));
    if (!resources.flatMap(podsOf).some(({ containers }) => containers.some(({ image }) => image))) {
      const isElsewhere = !/^ *containers:/m.test(text);
      return { cause: isElsewhere ? "its pods are in a named template" : "prints no workload", detail: "" };
    }
    const errors = resources
      .flatMap((each) => checkResource(each, catalogue))
      .filter(({ severity }) => severity === "error");
    return { detail: errors.map(({ path, message }) => `${path.join(".")}: ${message}`)[0] ?? "" };
  } catch (error) {
    if (error instanceof Failure) return { cause: "refused", detail: error.message };
    throw error;
  }
}

const ofCharts = await workloadTemplates();
const templates = ofCharts.size > 0 ? ofCharts : roleTemplates();
const causes = new Map<string, number>();
const times: number[] = [];
let flawless = 0;
for (const [text, name] of templates) {
  const started = performance.now();
  const { cause, detail } = await outcomeOf(text, name);
  times.push(performance.now() - started);
  if (cause) causes.set(cause, (causes.get(cause) ?? 0) + 1);
  else if (!detail) flawless++;
  if (cause || detail) console.log(`${name}: ${cause ?? "renders, with an error"} ${detail.slice(0, 160)}`);
}
const rendered = templates.size - [...causes.values()].reduce((sum, count) => sum + count, 0);
times.sort((a, b) => a - b);
console.log(
  `\n${rendered} of ${templates.size} render a workload (${((100 * rendered) / templates.size).toFixed(1)}%), ${flawless} of them with no error`,
);
for (const [cause, count] of causes) console.log(`  ${count} ${cause}`);
console.log(`median ${times[times.length >> 1]?.toFixed(0)} ms, worst ${times.at(-1)?.toFixed(0)} ms`);
process.exitCode = rendered >= templates.size * TARGET ? 0 : 1;
