import { type Answer, INCLUDE_SNIPPET, outputIn, snippetChart } from "../../src/engine/conformance/snippets.ts";
import type { HelmVersion } from "../../src/engine/index.ts";
import { runHelm } from "./binary.ts";
import { withFiles } from "./scratch.ts";

const BATCH = 500;

/** What `helm lint` treats otherwise than `helm template`. */
const NEEDS_REAL_RENDER = /\b(required|fail|Release|Capabilities)\b/;

/** Helm's message without the places and the wrapping. */
const causeOf = (message: string): string =>
  message
    .replace(/\s*Use --debug flag.*/s, "")
    .replace(/^.*(?:executing "[^"]*" at <.*?>|(?:parse|execution) error (?:at|in) \([^)]*\)):\s*/s, "")
    .trim()
    .slice(0, 200);

function renderAlone(version: HelmVersion, template: string): Promise<Answer> {
  return withFiles(Object.entries(snippetChart(template)), async (folder) => {
    const { failed, stdout, stderr } = await runHelm(version, ["template", "."], folder);
    return failed ? { error: causeOf(stderr) } : { output: outputIn(stdout) };
  });
}

/**
 * `helm template` stops at its first error, but `helm lint` goes through any number of charts. It prints only errors,
 * so each chart ends by including a template that is named after its output.
 */
async function lintTogether(version: HelmVersion, templates: readonly string[]): Promise<Answer[]> {
  const report = `{{ include (print "RESULT:" (${INCLUDE_SNIPPET}) ":END") . }}`;
  const files = templates.flatMap((template, i) =>
    Object.entries({ ...snippetChart(template), "templates/out.yaml": report }).map(
      ([path, text]) => [`${i}/${path}`, text] as const,
    ),
  );
  // Giving up early costs only a split, and some snippets keep Helm busy without end.
  const timeout = 1000 + 12 * templates.length;
  const { stdout } = await withFiles(files, (folder) =>
    runHelm(version, ["lint", ...templates.map((_, i) => `${i}`)], folder, timeout),
  );
  const sections = stdout.split(/^==> Linting \d+\n/m).slice(1);
  if (sections.length === templates.length) {
    return sections.map((section) => {
      const encoded = /no template "RESULT:([^:]*):END"/.exec(section)?.[1];
      return encoded === undefined ? { error: causeOf(section) } : { output: atob(encoded) };
    });
  }
  // One of them crashed Helm or outlasted the timeout.
  if (templates.length === 1) return [await renderAlone(version, templates[0]!)];
  const half = templates.length >> 1;
  return [
    ...(await lintTogether(version, templates.slice(0, half))),
    ...(await lintTogether(version, templates.slice(half))),
  ];
}

/** Real Helm's answer to each snippet. */
export async function askHelm(version: HelmVersion, templates: readonly string[]): Promise<Answer[]> {
  const answers = new Map<string, Answer>();
  const batched = templates.filter((template) => !NEEDS_REAL_RENDER.test(template));
  for (let start = 0; start < batched.length; start += BATCH) {
    const batch = batched.slice(start, start + BATCH);
    (await lintTogether(version, batch)).forEach((answer, i) => answers.set(batch[i]!, answer));
  }
  for (const template of templates) {
    if (!answers.has(template)) answers.set(template, await renderAlone(version, template));
  }
  return templates.map((template) => answers.get(template)!);
}
