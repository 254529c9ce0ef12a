import { spend } from "../../core/budget.ts";
import { decodeUtf8, encodeUtf8 } from "../../core/bytes.ts";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { excerptAround } from "../../core/excerpt.ts";
import { YamlError } from "../../yaml/error.ts";
import { readManifestHead } from "../../yaml/head.ts";
import type { RenderedDocument } from "../dialect.ts";

const STEPS_PER_DOCUMENT = 300;

/** A manifest in a template's output. */
export interface Piece {
  document: RenderedDocument;
  linesAbove: number;
}

/** Any other output is only text, such as a configuration file. */
export const holdsManifests = (text: string): boolean =>
  /^(?:\{?[ \t]{0,4}")?apiVersion"?:/m.test(text) && /^(?:\{?[ \t]{0,4}")?kind"?:/m.test(text);

function documentOf(file: string, text: string): RenderedDocument {
  const head = readManifestHead(encodeUtf8(text));
  return {
    source: file,
    file,
    text,
    role: "resource",
    apiVersion: decodeUtf8(head.apiVersion),
    kind: decodeUtf8(head.kind),
    name: decodeUtf8(head.name),
    namespace: decodeUtf8(head.namespace),
  };
}

/** Parses only the documents that are not among `previous`. */
export function piecesOf(
  file: string,
  output: string,
  previous: readonly Piece[],
): { pieces: Piece[]; faults: Diagnostic[] } {
  const pieces: Piece[] = [];
  const known = new Map(previous.map(({ document }) => [document.text, document]));
  let linesBefore = 0;
  for (const part of holdsManifests(output) ? output.split(/^(?=---(?:\s|$))/m) : []) {
    spend(STEPS_PER_DOCUMENT);
    const head = /^(?:---[ \t]*(?:#.*)?)?(?:[ \t\r]*\n)*/.exec(part)![0];
    const text = part.slice(head.length).replace(/\r?\n$/, "");
    const linesAbove = linesBefore + head.split("\n").length - 1;
    linesBefore += part.split("\n").length - 1;
    if (!/^[ \t]*[^#\s]/m.test(text)) continue;
    try {
      pieces.push({ document: known.get(text) ?? documentOf(file, text), linesAbove });
      known.delete(text);
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      const line = linesAbove + Math.min(error.line, text.split("\n").length);
      const message = `the template's output is not a valid manifest: ${error.problem}`;
      const excerpt = excerptAround(encodeUtf8(output), line);
      return { pieces, faults: [{ severity: "error", code: "output", message, location: { file }, output: excerpt }] };
    }
  }
  return { pieces, faults: [] };
}
