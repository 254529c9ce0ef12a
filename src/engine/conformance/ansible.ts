import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import type { Answer } from "./snippets.ts";
import type { FileMap } from "../dialect.ts";
import { Renderer } from "../index.ts";

/** Each line of a text file there is a snippet as JSON, a tab, and what real Ansible printed, or null where it failed. */
export const FIXTURES_FOLDER = join(import.meta.dirname, "fixtures", "ansible");

/** The role that every snippet is a template of. */
export const ROLE_FOLDER = join(FIXTURES_FOLDER, "role");

export const MAIN = "templates/main.j2";

/** A snippet is the text of `MAIN`, and then any number of these: more files of the role. */
export const extraFile = (path: string, text: string): string => `\n#file ${path}\n${text}`;

export function filesOf(snippet: string): Record<string, string> {
  const [main, ...rest] = snippet.split(/\n#file (vars\/main\.yml|(?:templates|files)(?:\/\w[\w.]*)+)\n/);
  const others = rest.flatMap((path, at) => (at % 2 === 0 ? [[path, rest[at + 1]!] as const] : []));
  return { ...Object.fromEntries(others), [MAIN]: main! };
}

const USUAL_FILES = readdirSync(ROLE_FOLDER, { recursive: true, encoding: "utf8" })
  .filter((path) => statSync(join(ROLE_FOLDER, path)).isFile())
  .map((path) => [path.replaceAll(sep, "/"), readFileSync(join(ROLE_FOLDER, path))] as const);

export const roleOf = (snippet: string): FileMap =>
  new Map([
    ...USUAL_FILES,
    ...Object.entries(filesOf(snippet)).map(([path, text]) => [path, Buffer.from(text)] as const),
  ]);

export const fixtureFiles = (): string[] => readdirSync(FIXTURES_FOLDER).filter((name) => name.endsWith(".txt"));

export const readFixtures = (file: string): [snippet: string, output?: string | null][] =>
  readFileSync(join(FIXTURES_FOLDER, file), "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split("\t").map((part): unknown => JSON.parse(part)) as [string, string?]);

export async function ourAnswer(snippet: string): Promise<Answer> {
  const { manifest, diagnostics } = await new Renderer(roleOf(snippet)).render({ showOnly: [MAIN] });
  return manifest === undefined ? { error: diagnostics[0]!.message } : { output: manifest };
}
