import { encodeUtf8 } from "../../src/core/bytes.ts";
import { type ChartCase, chartFiles, templateArguments } from "../../src/engine/conformance/charts.ts";
import type { Answer } from "../../src/engine/conformance/snippets.ts";
import type { HelmVersion } from "../../src/engine/index.ts";
import { runHelm } from "./binary.ts";
import { withFiles } from "./scratch.ts";

/** Helm's message without the warnings before it, a crash's stack, or the scratch folder's name. */
const errorIn = (stderr: string, folder: string): string =>
  (/^Error: .*?(?=\n\nUse --debug|$(?!\n))|^(?:panic|fatal error): [^\n]*/ms.exec(stderr)?.[0] ?? stderr)
    .replaceAll(folder, ".")
    .trim()
    .slice(0, 400);

/** Real Helm's answer to a whole chart. `helm lint` coalesces values twice, so each chart takes a process. */
export async function askHelmChart(version: HelmVersion, chart: ChartCase): Promise<Answer> {
  return withFiles(await chartFiles(chart), async (folder) => {
    const { failed, stdout, stderr } = await runHelm(version, ["template", ...templateArguments(chart)], folder);
    return failed ? { error: encodeUtf8(`${errorIn(stderr, folder)}\n`) } : { output: encodeUtf8(stdout) };
  });
}
