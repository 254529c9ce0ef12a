import { splitCase, type Verdict } from "../../src/engine/conformance/schemas.ts";
import type { HelmVersion } from "../../src/engine/index.ts";
import { runHelm } from "./binary.ts";
import { withFiles } from "./scratch.ts";

const BATCH = 500;

/** Helm has no way to load a `demo:` or `urn:` address, and it carries the drafts within it. */
const LOADS_NOTHING =
  /^(?:#|demo:\/\/|urn:|https?:\/\/json-schema\.org\/(?:draft-0[467]\/|draft\/(?:2019-09|2020-12)\/)?schema#?$)/;

/** Whether Helm can judge the case without reading a file or the network. */
export const isSelfContained = (text: string): boolean =>
  !/"\\u0024|"\$\w*\\/.test(text) &&
  [...text.matchAll(/"\$(?:ref|schema|dynamicRef|recursiveRef)"\s*:\s*"([^"]*)"/g)].every(([, address]) =>
    LOADS_NOTHING.test(address!),
  );

function verdictIn(report: string): Verdict {
  if (!report.includes("[ERROR]")) return "valid";
  return /^\[ERROR\] values\.yaml: - at '/m.test(report) ? "violated" : "refused";
}

async function lintTogether(version: HelmVersion, cases: readonly string[]): Promise<Verdict[]> {
  const files = cases.flatMap((text, i) => {
    const { schema, values } = splitCase(text);
    return [
      [`${i}/Chart.yaml`, "apiVersion: v2\nname: demo\nversion: 0.1.0\n"],
      [`${i}/values.schema.json`, schema],
      [`${i}/values.yaml`, values],
    ] as const;
  });
  const { stdout } = await withFiles(files, (folder) =>
    runHelm(version, ["lint", ...cases.map((_, i) => `${i}`)], folder),
  );
  const reports = stdout.split(/^==> Linting \d+\n/m).slice(1);
  if (reports.length !== cases.length) throw new Error(`Helm ${version} crashed on one of ${cases.length} schemas`);
  return reports.map(verdictIn);
}

/** Real Helm's verdict on each case. Nulls belong inside lists, where no Helm drops them. */
export async function askHelmOfSchemas(version: HelmVersion, cases: readonly string[]): Promise<Verdict[]> {
  const unsafe = cases.find((text) => !isSelfContained(text));
  if (unsafe) throw new Error(`Helm would try to load a reference in ${unsafe}`);
  const verdicts: Verdict[] = [];
  for (let start = 0; start < cases.length; start += BATCH) {
    verdicts.push(...(await lintTogether(version, cases.slice(start, start + BATCH))));
  }
  return verdicts;
}
