import { LimitError, withBudget } from "../../core/budget.ts";
import { decodeUtf8, encodeUtf8 } from "../../core/bytes.ts";
import { failure } from "../../core/diagnostic.ts";
import type { RenderedDocument } from "../../engine/dialect.ts";
import { bodyOf, roleOfHook } from "../../engine/plain/documents.ts";
import { partsOf } from "../../engine/plain/resources.ts";
import { YamlError } from "../../yaml/error.ts";
import { readManifestHead } from "../../yaml/head.ts";
import { countLines, hasContent } from "../lines.ts";
import { manifestsOf } from "../manifest.ts";
import { textAt } from "../object.ts";
import { parsedOf } from "../resource.ts";
import type { Side } from "./model.ts";

/** What a terminal, a chat or `helm get all` puts around the manifests. */
const COLOURS = /\x1b\[[\d;]*m/g;
const PROMPTS = /^(?:```\w*|(?:\S*[$%❯]|PS \S*>) .*|WARNING: .*|Pulled: .*|Digest: .*)$/gm;
const HEADINGS = /^(?:HOOKS|MANIFEST):$/gm;
const RELEASE_HEAD = /^\s*(?:Release ".*\n)?NAME: [^]*?\n(?=HOOKS:\n|MANIFEST:\n)/;
const NOTES = /^NOTES:$[^]*/m;

/** Every line keeps its number. */
function withoutFrame(pasted: string): string {
  const blank = (text: string) => text.replace(/.+/g, "");
  const text = pasted
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .replace(COLOURS, "");
  // Copied out of a document, all of it may be indented.
  const indent = /^ +(?=---$|apiVersion:|kind:|# Source:)/my.exec(text.replace(/^(?: *\n)+/, ""))?.[0];
  const flush = indent ? text.replace(new RegExp(`^${indent}`, "gm"), "") : text;
  return flush.replace(PROMPTS, "").replace(RELEASE_HEAD, blank).replace(NOTES, "").replace(HEADINGS, "");
}

function documentIn(part: string, name: string, firstLine: number): RenderedDocument | undefined {
  const { text, source = "", skipped } = bodyOf(part);
  if (!hasContent(text) || text === "---") return undefined;
  const refuse = (message: string, line: number) =>
    failure("option", message, { location: { file: name, line: firstLine + skipped + line - 1 } });
  try {
    const head = withBudget(() => readManifestHead(encodeUtf8(text)));
    const missing = (["kind", "apiVersion"] as const).find((field) => head[field] === "");
    if (missing) throw refuse(`this is no Kubernetes manifest, since it has no ${missing}`, 1);
    const hook = head.annotations.get("helm.sh/hook");
    const isInCrds = /^[^/]+\/(?:charts\/[^/]+\/)*crds\//.test(source);
    return {
      source,
      file: source.slice(source.indexOf("/") + 1),
      text,
      role: isInCrds && hook === undefined ? "crd" : roleOfHook(hook),
      apiVersion: decodeUtf8(head.apiVersion),
      kind: decodeUtf8(head.kind),
      name: decodeUtf8(head.name),
      namespace: decodeUtf8(head.namespace),
    };
  } catch (error) {
    if (error instanceof YamlError) throw refuse(error.problem, error.line);
    throw error instanceof LimitError ? refuse(error.message, 1) : error;
  }
}

/** Reads what `helm get manifest` or `helm template` printed, where a List stays whole. Throws a `Failure`. */
export function readPasted(pasted: string, name = "the pasted manifests"): Side {
  const documents: RenderedDocument[] = [];
  let line = 1;
  for (const part of partsOf(withoutFrame(pasted))) {
    const rendered = documentIn(part, name, line);
    // Only the first document of a file in crds/ names its source.
    const last = documents.at(-1);
    const continuesCrds = rendered?.source === "" && last?.role === "crd";
    if (continuesCrds) documents.push({ ...rendered, source: last.source, file: last.file, role: "crd" });
    else if (rendered) documents.push(rendered);
    line += countLines(part);
  }
  if (documents.length === 0) {
    throw failure("option", "there is no manifest here; `helm get manifest RELEASE` prints what is needed", {
      location: { file: name },
    });
  }
  return { manifests: manifestsOf(documents), isPasted: true };
}

function commonest(texts: readonly string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const text of texts) if (text) counts.set(text, (counts.get(text) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** The release that printed these manifests, as far as their labels and namespaces tell. */
export function releaseOf({ manifests }: Side): { releaseName: string | undefined; namespace: string | undefined } {
  const labelled = (key: string) =>
    commonest(manifests.map((each) => textAt(parsedOf(each), "metadata", "labels", key)));
  return {
    releaseName: labelled("app.kubernetes.io/instance") ?? labelled("release"),
    namespace: commonest(manifests.map(({ namespace }) => namespace)),
  };
}
