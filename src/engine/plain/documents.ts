import { type ByteString, decodeUtf8 } from "../../core/bytes.ts";
import { dataAt, type DataMap } from "../../core/data.ts";
import { groupedBy } from "../../core/grouped.ts";
import { memoized } from "../../core/memoized.ts";
import { pathsOfLines } from "../../yaml/outline.ts";
import { writeYaml } from "../../yaml/write/write.ts";
import type { RenderedDocument } from "../dialect.ts";
import { linesOfComment, type Resource } from "./resources.ts";

/** A resource as a document of its own. */
export interface Cutting {
  text: string;
  /** As the part's `# Source:` line gives it. */
  source: string | undefined;
  /** How many lines of its `text` come before it. */
  skipped: number;
  /** False for one that had to be written anew, all of which counts as standing on its first line. */
  keepsLines: boolean;
}

const HEAD = /^(?:---.*\n)?(?:[ \t]*\n)*(?:# Source: (.*)\n)?/;
const DASH = /^ *-(?: +|$)/;

const unixLines = (text: ByteString): ByteString => text.replace(/^\xef\xbb\xbf/, "").replaceAll("\r\n", "\n");

const rewritten = (data: DataMap, skipped: number): Cutting => ({
  text: decodeUtf8(writeYaml(data)).replace(/\n$/, ""),
  source: undefined,
  skipped,
  keepsLines: false,
});

/** The lines of the last List that was cut, by item, since its items are asked for in turn. */
let list: { text: ByteString; lines: ByteString[]; items: Map<unknown, number[]>; hasAliases: boolean } | undefined;

function cutItem({ text: partText, itemInText: item, data }: Resource): Cutting {
  if (list?.text !== partText) {
    const lines = unixLines(partText).split("\n");
    const paths = pathsOfLines(lines);
    const items = groupedBy(lines.keys(), (at) => paths[at]?.[0] === "items" && paths[at][1]);
    list = { text: partText, lines, items, hasAliases: /[:-] +&[\w-]+(?: |\r?$)/m.test(partText) };
  }
  const own = list.items.get(item) ?? [];
  const first = own[0] ?? linesOfComment(partText);
  const margin = DASH.exec(list.lines[first]!)?.[0].length;
  if (own.length === 0 || !margin || list.hasAliases || !/^[\w"']/.test(list.lines[first]!.slice(margin)))
    return rewritten(data, first);
  const lines = list.lines
    .slice(first, own.at(-1)! + 1)
    .map((line, at) => line.slice(at === 0 ? margin : Math.min(margin, line.search(/[^ ]|$/))));
  return { text: decodeUtf8(lines.join("\n")).replace(/\n$/, ""), source: undefined, skipped: first, keepsLines: true };
}

/** Without its `---` and its `# Source:` line. */
export function bodyOf(part: string): Omit<Cutting, "keepsLines"> {
  const [head, source] = HEAD.exec(part)!;
  const text = part.slice(head.length).replace(/\n$/, "");
  return { text, source: source?.trim(), skipped: head.split("\n").length - 1 };
}

export const roleOfHook = (hook: unknown): RenderedDocument["role"] =>
  typeof hook !== "string" ? "resource" : /\btest/i.test(hook) ? "test" : "hook";

function cut(resource: Resource): Cutting {
  if (resource.item !== undefined) return cutItem(resource);
  const text = unixLines(resource.text);
  const comment = linesOfComment(text);
  if (/^(?:---| *\{)/.test(text.split("\n", comment + 1)[comment]!)) return rewritten(resource.data, comment);
  return { ...bodyOf(decodeUtf8(text)), keepsLines: true };
}

const cuttings = memoized<DataMap, { cutting?: Cutting }>(() => ({}));

export const cuttingOf = (resource: Resource): Cutting => (cuttings(resource.data).cutting ??= cut(resource));

export function documentOf(resource: Resource, file: string): RenderedDocument {
  const { kind, name, namespace, data } = resource;
  const { text, source = file } = cuttingOf(resource);
  const role = roleOfHook(dataAt(data, ["metadata", "annotations", "helm.sh/hook"]));
  const apiVersion = data.get("apiVersion");
  return {
    source,
    file,
    text,
    role,
    apiVersion: typeof apiVersion === "string" ? decodeUtf8(apiVersion) : "",
    kind,
    name,
    namespace,
  };
}
