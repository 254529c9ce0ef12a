import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { packTar } from "modern-tar";
import { parseTemplateArguments } from "../../cli/template-arguments.ts";
import { type ByteString, decodeUtf8, encodeUtf8, toBytes } from "../../core/bytes.ts";
import { type Diagnostic, Failure, type HelmVersion, Renderer } from "../index.ts";
import { agrees, type Answer } from "./snippets.ts";

/**
 * A chart case is a txtar file: a comment, an optional `args:` line, and a `-- path --` section for each file. Paths
 * that go through a `.tgz` are packed into it. In a fixture, sections for real Helm's answers follow:
 *
 *     -- Helm 4 prints --
 *     -- Helm 3 fails --
 */
export const CHARTS_FOLDER = join(import.meta.dirname, "fixtures", "charts");

export interface ChartCase {
  comment: ByteString;
  args: string[];
  files: Map<ByteString, ByteString>;
}

export interface ChartFixture extends ChartCase {
  answers: Partial<Record<HelmVersion, Answer>>;
}

const ANSWER_SECTION = /^Helm(?: ([34]))? (prints|fails)$/;
const ARGS_LINE = /^args: ([^\n]*)\n/m;

export function parseCase(txtar: ByteString): ChartFixture {
  const [header = "", ...sections] = txtar.split(/(?<=^|\n)-- ([^\n]+) --\n/);
  const fixture: ChartFixture = {
    comment: header.replace(ARGS_LINE, ""),
    args: JSON.parse(decodeUtf8(ARGS_LINE.exec(header)?.[1] ?? "[]")) as string[],
    files: new Map(),
    answers: {},
  };
  for (let i = 0; i < sections.length; i += 2) {
    const [name, text] = [sections[i]!, sections[i + 1]!];
    const [, only, outcome] = ANSWER_SECTION.exec(name) ?? [];
    if (!outcome) fixture.files.set(name, text);
    else {
      for (const version of only ? [Number(only) as HelmVersion] : ([3, 4] as const)) {
        fixture.answers[version] = outcome === "prints" ? { output: text } : { error: text };
      }
    }
  }
  return fixture;
}

export const printCase = ({ comment, args, files }: ChartCase): ByteString =>
  comment +
  (args.length > 0 ? `args: ${encodeUtf8(JSON.stringify(args))}\n` : "") +
  Array.from(files, ([path, text]) => `-- ${path} --\n${text}`).join("");

export const fixtureFiles = (): string[] =>
  readdirSync(CHARTS_FOLDER, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".txtar"))
    .sort();

export const readFixture = (file: string): ChartFixture => parseCase(readFileSync(join(CHARTS_FOLDER, file), "latin1"));

type Entry = readonly [path: string, bytes: Uint8Array];

async function withArchivesPacked(entries: readonly Entry[]): Promise<Map<string, Uint8Array>> {
  const files = new Map<string, Uint8Array>();
  const archives = new Map<string, Entry[]>();
  for (const [path, bytes] of entries) {
    const [, archive, inner] = /^(.*?\.tgz)\/(.*)$/.exec(path) ?? [];
    if (archive && inner) archives.set(archive, [...(archives.get(archive) ?? []), [inner, bytes]]);
    else files.set(path, bytes);
  }
  for (const [archive, contents] of archives) {
    const members = [...(await withArchivesPacked(contents))];
    const tar = await packTar(members.map(([name, body]) => ({ header: { name, size: body.length }, body })));
    files.set(archive, gzipSync(tar));
  }
  return files;
}

const DEFAULT_CHART = 'apiVersion: v2\nname: demo\nversion: 0.1.0\nappVersion: "1.0"\n';

export const chartFiles = ({ files }: ChartCase): Promise<Map<string, Uint8Array>> =>
  withArchivesPacked(
    [["Chart.yaml", DEFAULT_CHART] as const, ...files].map(([path, text]) => [decodeUtf8(path), toBytes(text)]),
  );

/** What follows `helm template`. */
export const templateArguments = ({ args }: ChartCase): string[] => ["rel", ".", ...args];

function errorText({ message, location, callChain = [] }: Diagnostic): string {
  const places = [location, ...callChain.map((call) => call.location)];
  return [message, ...places.flatMap((place) => (place ? `${place.file}:${place.line}` : []))].join(" ");
}

export async function ourChartAnswer(chart: ChartCase, helmVersion: HelmVersion): Promise<Answer> {
  const files = await chartFiles(chart);
  const readFile = (path: string): Uint8Array => {
    const bytes = files.get(path);
    if (!bytes) throw new Failure([{ severity: "error", code: "option", message: `there is no ${path}` }]);
    return bytes;
  };
  try {
    const { options } = parseTemplateArguments(templateArguments(chart), readFile);
    const { manifest, diagnostics } = await new Renderer(files).render({ ...options, helmVersion });
    return manifest === undefined ? { error: diagnostics.map(errorText).join("\n") } : { output: encodeUtf8(manifest) };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { error: error.message };
  }
}

/** Where Helm's error names a template's line, ours must name it too. */
export function chartAnswersAgree(helm: Answer, ours: Answer): boolean {
  if (!("error" in helm && "error" in ours)) return agrees(helm, ours);
  return ours.error.includes(/templates\/[\w./-]+:\d+/.exec(helm.error)?.[0] ?? "");
}
