import type { ByteString } from "../../../core/bytes.ts";
import { type DataMap, isDataList, isDataMap } from "../../../core/data.ts";
import { readYaml } from "../../../yaml/read.ts";
import type { Behaviours } from "../behaviours.ts";
import { faultIn, readingYaml, type Source } from "../chart/source.ts";
import { trimSpace } from "../../../core/space.ts";
import { mergeTables, NO_VALUES } from "./tables.ts";

function readDocument(source: Source, text: ByteString, linesAbove: number): DataMap {
  const data = readingYaml(source, "values", () => readYaml(text), linesAbove) ?? NO_VALUES;
  if (isDataMap(data)) return data;
  const found = isDataList(data) ? "a list" : "a single value (is a colon, or the space after it, missing?)";
  const firstLine = text.split("\n").findIndex((line) => !/^(?:---)?\s*(?:#|$)/.test(line));
  throw faultIn(source, "values", `values must be a map of keys, and this is ${found}`, linesAbove + firstLine + 1);
}

/** Helm 4 cuts the file at its `---` lines before it parses anything, and ends every line with a plain line feed. */
function readAllDocuments(source: Source): DataMap {
  let text = source.text.includes("\r") ? source.text.replaceAll("\r\n", "\n") : source.text;
  if (!text.endsWith("\n")) text += "\n";
  let values = NO_VALUES;
  let start = 0;
  let linesAbove = 0;
  for (let at = separatorFrom(text, 0); at >= 0; at = separatorFrom(text, at + 1)) {
    const end = text.indexOf("\n", at) + 1;
    const document = text.slice(start, at);
    const line = linesAbove + document.split("\n").length;
    if (/^[^#]/.test(trimSpace(text.slice(at + 3, end)))) {
      throw faultIn(source, "values", "only a comment may follow --- on its line", line);
    }
    if (document === "") continue;
    values = mergeTables(values, readDocument(source, document, linesAbove));
    start = end;
    linesAbove = line;
  }
  return mergeTables(values, readDocument(source, text.slice(start), linesAbove));
}

function separatorFrom(text: ByteString, from: number): number {
  if (from === 0 && text.startsWith("---")) return 0;
  const lineFeed = text.indexOf("\n---", from);
  return lineFeed < 0 ? -1 : lineFeed + 1;
}

export const readValuesFile = (source: Source, behaviours: Behaviours): DataMap =>
  behaviours.mergesValuesDocuments ? readAllDocuments(source) : readDocument(source, source.text, 0);
