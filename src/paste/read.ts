import { checkDocumentSize, LimitError } from "../core/budget.ts";
import { type Diagnostic, Failure, failure } from "../core/diagnostic.ts";
import type { FileMap } from "../engine/dialect.ts";
import { cleanPaste } from "./clean.ts";
import { dialectOf } from "./dialect.ts";
import { refuseFlattened } from "./flattened.ts";
import { isPrinted, manifestFiles } from "./manifests.ts";
import { withOriginal } from "./record.ts";

const FILE = "the pasted text";

/** Its line is that of the paste, before it was cleaned. */
export interface PasteFault {
  message: string;
  line: number | undefined;
}

export type PasteReading = { files: FileMap } | { fault: PasteFault };

const lineAt = (text: string, error: unknown): string =>
  (error instanceof Failure && text.split("\n")[(error.diagnostics[0]?.location?.line ?? 0) - 1]) || "";

async function filesFor(pasted: string, fileName: string | undefined): Promise<FileMap> {
  checkDocumentSize(pasted.length);
  const found = cleanPaste(pasted);
  const cleaned = { ...found, path: found.path ?? (fileName?.endsWith(".txt") ? undefined : fileName) };
  refuseFlattened(cleaned, FILE);
  if (!/^[ \t{-]*["']?(?:apiVersion|kind)["']? *:|"kind" *:|\{[{%]/m.test(cleaned.text))
    throw failure("chart", "This is neither a template nor a manifest. To try a values file, open its chart first.");
  const dialect = dialectOf(cleaned);
  let text = cleaned.text;
  try {
    if (dialect === "plain" || isPrinted(cleaned)) {
      // A file with nothing to take out keeps its line endings, so that an export differs from it only by the edits.
      const isClean = cleaned.removed.length === 0;
      if (isClean && fileName) text = pasted;
      const files = await manifestFiles(text, cleaned.path).catch((error: unknown) => {
        // What Helm printed is sometimes made a template again.
        if (dialect === "plain" || !/\{[{%]/.test(lineAt(text, error))) throw error;
      });
      if (files) return isClean ? files : withOriginal(files, pasted);
      text = cleaned.text;
    }
    const { wrapTemplate } = await import("./template.ts");
    return withOriginal(await wrapTemplate(cleaned, dialect === "ansible" ? dialect : "helm"), pasted);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const { message, location } = error.diagnostics[0]!;
    const own = location?.line;
    const line = text === pasted ? own : own && (cleaned.lineNumbers[own - 1] ?? cleaned.lineNumbers.at(-1));
    throw failure("chart", line ? `Line ${line}: ${message}` : message, { location: { file: FILE, line } });
  }
}

export async function readPaste(pasted: string, fileName?: string): Promise<PasteReading> {
  try {
    return { files: await filesFor(pasted, fileName) };
  } catch (error) {
    if (!(error instanceof Failure || error instanceof LimitError)) throw error;
    const location: Diagnostic["location"] = error instanceof Failure ? error.diagnostics[0]?.location : undefined;
    return { fault: { message: error.message, line: location?.line } };
  }
}
