import { LimitError } from "../../../core/budget.ts";
import { type ByteString, decodeUtf8 } from "../../../core/bytes.ts";
import { type Diagnostic, failure } from "../../../core/diagnostic.ts";
import { excerptAround, positionAt } from "../../../core/excerpt.ts";
import { YamlError } from "../../../yaml/error.ts";
import { readManifestHead } from "../../../yaml/head.ts";
import type { RenderedDocument } from "../../dialect.ts";
import type { Behaviours } from "../behaviours.ts";
import type { RenderedFile, TemplateFile } from "../scope.ts";
import { trimSpace } from "../../../core/space.ts";
import { type Part, splitDocuments } from "./split.ts";

/** A document with all that printing it takes. */
export interface Printable {
  document: RenderedDocument;
  /** The document's text and kind, before decoding. */
  bytes: ByteString;
  kind: ByteString;
  /** With its `---` and `# Source:` lines. */
  printed: string;
}

export interface FileDocuments {
  rendered: RenderedFile;
  behaviours: Behaviours;
  printables: readonly Printable[];
  /** The first document that is not valid. */
  fault: Diagnostic | undefined;
}

export const printable = (document: RenderedDocument, bytes: ByteString, kind: ByteString): Printable => ({
  document,
  bytes,
  kind,
  printed: `---\n# Source: ${document.source}\n${document.text}\n`,
});

const HOOK_EVENT = /^(?:(?:pre|post)-(?:install|delete|upgrade|rollback)|test|test-success)$/;

/** Helm drops a document that names a hook it does not know. */
function roleOf(hook: ByteString | undefined): RenderedDocument["role"] | undefined {
  if (hook === undefined) return "resource";
  const events = hook.split(",").map((event) => trimSpace(event).toLowerCase());
  if (!events.every((event) => HOOK_EVENT.test(event))) return undefined;
  return events.some((event) => event.startsWith("test")) ? "test" : "hook";
}

function readDocument({ name: source, file }: TemplateFile, text: ByteString): Printable | undefined {
  const { apiVersion, kind, name, namespace, annotations } = readManifestHead(text);
  const role = roleOf(annotations.get("helm.sh/hook"));
  if (!role) return undefined;
  const document = {
    source: decodeUtf8(source),
    file,
    text: decodeUtf8(text),
    role,
    apiVersion: decodeUtf8(apiVersion),
    kind: decodeUtf8(kind),
    name: decodeUtf8(name),
    namespace: decodeUtf8(namespace),
  };
  return printable(document, text, kind);
}

function invalidOutput({ template, text }: RenderedFile, part: Part, error: YamlError): Diagnostic {
  const start = positionAt(text, part.offset);
  const lastLine = positionAt(part.text, part.text.trimEnd().length).line;
  const line = Math.min(error.line, lastLine);
  const column = line < error.line ? undefined : line === 1 ? start.column + error.column - 1 : error.column;
  return {
    severity: "error",
    code: "output",
    message: `the template's output is not a valid manifest: ${error.problem}`,
    location: { file: template.file },
    output: excerptAround(text, start.line + line - 1, column),
  };
}

const lastRead = new WeakMap<TemplateFile, FileDocuments>();

export function documentsOf(rendered: RenderedFile, behaviours: Behaviours): FileDocuments {
  try {
    return readChanged(rendered, behaviours);
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    throw failure("limit", `in the template's output, ${error.message}`, {
      location: { file: rendered.template.file },
    });
  }
}

/** Parses only the documents that were not in the template's last output. */
function readChanged(rendered: RenderedFile, behaviours: Behaviours): FileDocuments {
  const last = lastRead.get(rendered.template);
  if (last?.rendered === rendered && last.behaviours === behaviours) return last;
  const known = new Map<ByteString, Printable>();
  for (const each of last?.printables ?? []) known.set(each.bytes, each);
  const printables: Printable[] = [];
  let fault: Diagnostic | undefined;
  for (const part of splitDocuments(rendered.text, behaviours)) {
    try {
      const each = known.get(part.text) ?? readDocument(rendered.template, part.text);
      known.delete(part.text);
      if (each) printables.push(each);
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      fault ??= invalidOutput(rendered, part, error);
    }
  }
  const documents = { rendered, behaviours, printables, fault };
  lastRead.set(rendered.template, documents);
  return documents;
}
