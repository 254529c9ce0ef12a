import type { Annotations } from "./declared/annotations.ts";

/** What a chart's comments say about one value. */
export interface Help {
  /** Prose, one paragraph a line. */
  text: string;
  /** Commented-out YAML. */
  example: string;
  /** The author's words for a default that the templates work out. */
  defaultNote: string;
}

export const NO_HELP: Help = { text: "", example: "", defaultNote: "" };

/** Nothing that a chart's author wrote becomes a link. */
export const withLinksSpeltOut = (markdown: string): string =>
  markdown.replace(/\[([^[\]\n]+|\[[^[\]\n]+\])\]\((http[^()\s]+)\)/g, "$1 ($2)");

/** A run of comment lines, sorted by what they describe. */
interface CommentBlock {
  /** The lines for the key below. */
  adjacent: string[];
  annotations: Annotations;
  /** For keys that are named by their path, as Bitnami and helm-docs do. */
  named: Map<string, NamedComment>;
}

export interface NamedComment {
  lines: string[];
  typeLabel: string;
}

const NAMED =
  /^\s*(?:@(?:param|extra|skip)\s+(\S+)(?:\s+\[([^\]]*)\])?|([\w.[\]"/-]*\w["\]]?) --(?=\s)(?:\s+\(([\w/ ,|[\]-]*)\))?)\s*(.*)/;
const DESCRIPTION = /^\s*--(?:\s+\(([\w/ ,|[\]-]*)\))?(?:\s+|$)/;
const DEFAULT_NOTE = /^\s*@default[:\s]\s*(?:--\s*)?(.*)/;
const SCHEMA_FENCE = /^\s*@schema(?:\.root)?\s*$/;
const MARKER =
  /^\s*(?:@(?:schema|section|ignored?|raw|notationType|description(?:Start|End))\b|\+docs:|yaml-language-server:|yamllint |renovate:|[-=#*_~]{3,}\s*$|```)/;
const YAML_LINE = /^\s*(?:- +)*(?:(?:[a-z_][\w./-]*|[A-Z\d_]{2,}_[A-Z\d_]+|"[^"]*"):(?:\s+(.*))?|- +(.*))$/;
const PROSE_LABEL =
  /^\s*(?:refs?|see|note|e\.?g\.?|i\.e\.?|examples?|docs?|default|warning|todo|deprecated|source|info)\s*:/i;

/** Takes the `#` marks off a comment line, and leaves its indentation. */
const uncomment = (line: string): string =>
  line
    .replace(/^\s*#+ ?/, "")
    .replace(/\s#+$/, "")
    .trimEnd();

export function readBlock(source: string): CommentBlock {
  const annotations = { typeLabel: "", schemaBlock: new Array<string>(), tags: new Array<string>() };
  const block: CommentBlock = { adjacent: [], annotations, named: new Map() };
  let lines = block.adjacent;
  let inSchema = false;
  for (const line of source.trimEnd().split(/\r?\n/).map(uncomment)) {
    if (SCHEMA_FENCE.test(line)) inSchema = !inSchema;
    else if (inSchema) annotations.schemaBlock.push(line);
    else if (MARKER.test(line)) annotations.tags.push(line.trim());
    else {
      const named = NAMED.exec(line);
      const description = DESCRIPTION.exec(line);
      if (named) {
        lines = [];
        block.named.set((named[1] ?? named[3] ?? "").replaceAll('"', ""), {
          lines,
          typeLabel: named[2] ?? named[4] ?? "",
        });
      } else if (description) {
        lines = block.adjacent;
        annotations.typeLabel = description[1] ?? "";
      }
      lines.push(named?.[5] ?? line);
    }
  }
  return block;
}

function looksLikeYaml(line: string): boolean {
  const match = YAML_LINE.exec(line);
  if (!match || PROSE_LABEL.test(line)) return false;
  const value = (match[1] ?? match[2] ?? "").replace(/\s#.*/, "");
  return /^["'[{]/.test(value) || value.split(" ").length <= 3;
}

/** For each line, whether it is commented-out YAML. Whatever is indented below such a line is too. */
function yamlLines(lines: readonly string[]): boolean[] {
  let margin: number | undefined;
  return lines.map((line) => {
    const indent = line.length - line.trimStart().length;
    if (margin !== undefined && (indent > margin || /^\s*[#\]}]/.test(line))) return true;
    margin = looksLikeYaml(line) ? indent : undefined;
    return margin !== undefined;
  });
}

/** Splits off the lines that continue the previous value, in a block that stands between two keys. */
export function splitAfterPrevious(lines: readonly string[]): { previous: string[]; next: string[] } {
  const prose = yamlLines(lines).indexOf(false);
  const boundary = prose < 0 ? lines.length : prose;
  return { previous: lines.slice(0, boundary), next: lines.slice(boundary) };
}

/** Whether the lines have commented-out YAML, all of it indented as the entries of the key above would be. */
export function isIndentedExample(lines: readonly string[]): boolean {
  const isYaml = yamlLines(lines);
  return isYaml.includes(true) && lines.every((line, index) => !isYaml[index] || line.startsWith(" "));
}

function outdent(lines: readonly string[]): string {
  const margin = lines.reduce((least, line) => Math.min(least, line.length - line.trimStart().length), Infinity);
  return lines.map((line) => line.slice(margin)).join("\n");
}

const RUNS_ON = /(?:[.,]|\b(?:an?|the|of|in|on|to|for|and|or|by|with|from|as|is|are|if|that|your))$/i;

/** Authors often end a sentence with the line and no full stop. */
const startsParagraph = (line: string, previous = ""): boolean =>
  /^\s*(?:[-*] |refs?\b)/i.test(line) || (/^[A-Z]/.test(line) && !RUNS_ON.test(previous));

export function readHelp(source: readonly string[]): Help {
  // helm-docs ignores whatever precedes its marker.
  const lines = source.slice(
    Math.max(
      0,
      source.findIndex((line) => DESCRIPTION.test(line)),
    ),
  );
  const isYaml = yamlLines(lines);
  let text = "";
  let defaultNote = "";
  lines.forEach((line, index) => {
    const note = DEFAULT_NOTE.exec(line);
    if (note) defaultNote = note[1]?.replaceAll("`", "") ?? "";
    else if (isYaml[index] || line === "") text += "\n";
    else
      text +=
        (startsParagraph(line, lines[index - 1]) ? "\n" : " ") +
        line
          .replace(/^\s*(?:-{3,}|#+) /, "")
          .replace(DESCRIPTION, "")
          .trim();
  });
  const example = outdent(lines.filter((_, index) => isYaml[index]));
  const paragraphs = text.split("\n").map((paragraph) => paragraph.trim());
  const prose = paragraphs.filter(Boolean).join("\n");
  // The words that introduced the example lead nowhere without it.
  const introduction = /(?:^|\s)\(?(?:e\.?g\.?|(?:for )?examples?)[:,]?$/gim;
  return { text: example ? prose.replace(introduction, "").trim() : prose, example, defaultNote };
}

/** A comment on the line of a key, without its `@schema` annotation. */
export const readRemark = (comment: string): Help => readHelp(readBlock(comment.replace(/@schema\b.*/, "")).adjacent);

/** Each part comes from the first help that has it. */
export const firstHelp = (preferred: Help, fallback: Help): Help => ({
  text: preferred.text || fallback.text,
  example: preferred.example || fallback.example,
  defaultNote: preferred.defaultNote || fallback.defaultNote,
});
