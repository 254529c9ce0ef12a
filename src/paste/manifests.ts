import { Failure } from "../core/diagnostic.ts";
import type { FileMap } from "../engine/dialect.ts";
import { manifestsName } from "../engine/plain/file.ts";
import { jsonAsYaml, partsOf } from "../engine/plain/resources.ts";
import { Renderer } from "../engine/renderer.ts";
import { isJson, printDocument } from "../fields/print.ts";
import { readValue } from "../fields/read.ts";
import type { Cleaned } from "./clean.ts";

/** What Helm or a cluster printed is no template, whatever its texts hold. */
export const isPrinted = ({ text }: Cleaned): boolean =>
  /^(?:# Source: \S+\/| {2,4}resourceVersion: "\d+"$)/m.test(text) ||
  (isJson(text) && readValue(jsonAsYaml(text)).error === undefined);

/** The form writes YAML, which would leave JSON half one and half the other. */
function asYaml(json: string): string {
  // An integer too large for a double keeps its digits.
  const mark = crypto.randomUUID();
  const exact = json.replace(/"(?:[^"\\]|\\.)*"|(?<![\d.])-?\d{16,}(?![\d.eE])/g, (token) =>
    token[0] === '"' ? token : `"x${mark}${token}"`,
  );
  const documents = partsOf(jsonAsYaml(exact)).map((part) => `${printDocument(readValue(part).value ?? null)}\n`);
  return documents.join("---\n").replaceAll(`x${mark}`, "");
}

/** Throws a `Failure` if the text is not manifests. */
export async function manifestFiles(text: string, path: string | undefined): Promise<FileMap> {
  const name = manifestsName(path?.replace(/^.*\//, "").replace(/\.json$/i, ".yaml"));
  const filesOf = (content: string) => new Map([[name, new TextEncoder().encode(content)]]);
  const { manifest, diagnostics } = await new Renderer(filesOf(text)).render();
  if (manifest === undefined) throw new Failure(diagnostics);
  return filesOf(isJson(text) ? asYaml(text.trimStart()) : text);
}
