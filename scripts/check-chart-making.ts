// Renders each chart of the corpus with real Helm, turns that output into a chart, and has Helm lint and render it.
// Usage: npm run check:chart-making -- [FOLDER] [--only REGEX] [--show-only TEMPLATE] [--seed N]
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { toJson } from "../src/fields/json.ts";
import { readValuesFile } from "../src/fields/read.ts";
import { sameValue, type Value } from "../src/fields/value.ts";
import { chartFromManifests } from "../src/paste/chart-from-manifests.ts";
import { withoutClusterFields } from "../src/paste/cluster-fields.ts";
import { liftableIn } from "../src/paste/liftable.ts";
import { readPaste } from "../src/paste/read.ts";
import { chartsIn } from "./corpus.ts";
import { HELM_VERSIONS, runHelm } from "./helm/binary.ts";

/** Besides the usual fields, one in this many is lifted. */
const STRIDE = 23;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string", default: "" },
    "show-only": { type: "string" },
    seed: { type: "string", default: "0" },
  },
});
const scratch = mkdtempSync(join(tmpdir(), "chartroom-"));

const objectsIn = (text: string): Value[] => [...(readValuesFile(text, { opened: text }).value?.values() ?? [])];

async function faultsFor(printed: string, folder: string): Promise<string[]> {
  const paste = await readPaste(printed);
  if ("fault" in paste) return [paste.fault.message];
  const bytes = paste.files.get("manifests.yaml");
  if (!bytes) return ["it was taken for a template"];
  const text = new TextDecoder().decode(bytes);
  const reading = { opened: text };
  const paths = liftableIn(readValuesFile(text, reading).value!)
    .filter(({ isUsual }, at) => isUsual || (at + Number(flags.seed)) % STRIDE === 0)
    .map(({ path }) => path);
  for (const [path, content] of chartFromManifests({ name: "made", text, reading, paths })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const wanted = objectsIn(printed).map(withoutClusterFields);
  const faults: string[] = [];
  for (const version of HELM_VERSIONS) {
    const lint = await runHelm(version, ["lint", "."], folder);
    const render = await runHelm(version, ["template", "."], folder);
    const objects = objectsIn(render.stdout);
    const lost = wanted.filter((each) => !objects.some((other) => sameValue(each, other)));
    if (lint.failed) faults.push(`Helm ${version} lint: ${lint.stdout}`);
    if (lost.length > 0 || objects.length !== wanted.length)
      faults.push(
        `Helm ${version} differs in ${lost.length}: ${render.stderr || toJson(lost[0] ?? null).slice(0, 200)}`,
      );
  }
  return faults;
}

let [count, failures] = [0, 0];
for (const { name, folder, workingValues } of await chartsIn(
  positionals[0] ?? "../shared/corpus/helm",
  new RegExp(flags.only),
)) {
  writeFileSync(join(scratch, "values.yaml"), workingValues[0] ?? "");
  const shown = flags["show-only"] ? ["--show-only", flags["show-only"]] : [];
  const given = ["--kube-version", "1.33.0", "--skip-schema-validation", "-f", "values.yaml", ...shown];
  const { stdout, stderr, failed } = await runHelm(4, ["template", folder, ...given], scratch);
  if (!failed && objectsIn(stdout).length === 0) continue;
  const faults = failed ? [stderr] : await faultsFor(stdout, join(scratch, name, "made"));
  console.log(`${name}: ${faults.join("\n") || `${objectsIn(stdout).length} objects are the same`}`);
  count++;
  failures += Number(faults.length > 0);
}
rmSync(scratch, { recursive: true });
console.log(`${count - failures} of ${count} pass`);
process.exitCode = failures > 0 ? 1 : 0;
