import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type HelmVersion, Renderer } from "../index.ts";

/**
 * A snippet is a one-line template. In a fixture file it is followed by what real Helm answered:
 *
 *     {{ add 1 2 }}
 *       = "3"
 *     {{ mustToYaml 1 }}
 *       4= "1"
 *       3! "function \"mustToYaml\" not defined"
 */
export const SNIPPETS_FOLDER = join(import.meta.dirname, "fixtures", "snippets");

/** Output holds one character per byte. */
export type Answer = { output: string } | { error: string };

export interface Snippet {
  template: string;
  answers: Partial<Record<HelmVersion, Answer>>;
}

export const snippetFiles = (): string[] => readdirSync(SNIPPETS_FOLDER).sort();

export const ANSWER_LINE = /^ {2}([34]?)([=!]) (".*")$/s;

export const isSnippetLine = (line: string): boolean => line !== "" && !line.startsWith("#") && !ANSWER_LINE.test(line);

export function readSnippets(file: string): Snippet[] {
  const snippets: Snippet[] = [];
  for (const line of readFileSync(join(SNIPPETS_FOLDER, file), "utf8").split("\n")) {
    if (isSnippetLine(line)) snippets.push({ template: line, answers: {} });
    const [, only, sign, quoted] = ANSWER_LINE.exec(line) ?? [];
    if (!quoted) continue;
    const text = JSON.parse(quoted) as string;
    for (const version of only ? [Number(only) as HelmVersion] : ([3, 4] as const)) {
      snippets.at(-1)!.answers[version] = sign === "=" ? { output: text } : { error: text };
    }
  }
  return snippets;
}

const VALUES = `text: hello
count: 3
ratio: 0.5
enabled: true
list: [a, 1, null, {k: v}]
map: {a: 1, b: {c: two}}
`;

export const INCLUDE_SNIPPET = `include "demo/templates/_snippet" . | b64enc`;

/** The chart around a snippet. Its one document is the snippet's output, encoded. */
export const snippetChart = (template: string): Record<string, string> => ({
  "Chart.yaml": "apiVersion: v2\nname: demo\nversion: 0.1.0\n",
  "values.yaml": VALUES,
  "templates/_snippet": template,
  "templates/out.yaml": `result: "{{ ${INCLUDE_SNIPPET} }}"`,
});

export const outputIn = (manifest: string): string => atob(/^result: "(.*)"$/m.exec(manifest)![1]!);

export async function ourAnswer(template: string, helmVersion: HelmVersion): Promise<Answer> {
  const files = Object.entries(snippetChart(template)).map(([path, text]) => [path, Buffer.from(text)] as const);
  const { manifest, diagnostics } = await new Renderer(new Map(files)).render({ helmVersion });
  return manifest === undefined ? { error: diagnostics[0]!.message } : { output: outputIn(manifest) };
}

/** Outputs must be equal. Errors need only both happen, since ours are worded to help more. */
export const agrees = (a: Answer, b: Answer): boolean =>
  "output" in a && "output" in b ? a.output === b.output : "error" in a && "error" in b;
