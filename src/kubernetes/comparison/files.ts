import { decodeUtf8 } from "../../core/bytes.ts";
import { memoized } from "../../core/memoized.ts";
import { asText, fromBase64 } from "../../credentials/base64.ts";
import type { Manifest } from "../manifest.ts";
import { type DataFile, filesOf } from "../masking.ts";
import { type Field, textAt } from "../object.ts";
import { bytesInWords } from "../quantity.ts";
import { type Difference, holdsFiles, pathOf } from "./difference.ts";
import type { CompareOptions, FileDiff, FilePlace } from "./model.ts";
import { bothOf, type Sides, Stretches } from "./stretches.ts";

const isEncoded = (kind: string, { path }: Field): boolean =>
  holdsFiles(kind, path.slice(0, -1)) && (path[0] === "binaryData" || (path[0] === "data" && kind === "Secret"));

/** A scalar as the cluster reads it. Binary data stays in base64. */
export function contentOf(kind: string, field: Field): string {
  const written = textAt(field.data);
  const bytes = isEncoded(kind, field) ? fromBase64(written) : undefined;
  return (bytes === undefined ? undefined : asText(bytes)) ?? written;
}

/** A one-line setting in plain text reads best where it stands. */
export function isFile(kind: string, difference: Difference): boolean {
  const sides = [difference.before, difference.after].filter(({ data }) => data !== undefined && data !== null);
  return (
    holdsFiles(kind, pathOf(difference).slice(0, -1)) &&
    sides.every(({ data }) => typeof data === "string") &&
    sides.some((field) => isEncoded(kind, field) || textAt(field.data).includes("\n"))
  );
}

const fileName = (difference: Difference): string => decodeUtf8(String(pathOf(difference).at(-1)));

interface Entry {
  manifest: Manifest;
  field: Field;
  /** Of its key. */
  line: number;
  lineText: string;
}

function placeOf({ manifest, field, line, lineText }: Entry): FilePlace {
  if (isEncoded(manifest.kind, field)) return { line, layout: "base64" };
  return { line, layout: /: +\|[\d+-]*\s*(?:#.*)?$/.test(lineText) ? "block" : "quoted" };
}

const byName = memoized(
  (files: readonly DataFile[]) => new Map(files.map((file) => [`${file.section}/${file.name}`, file])),
);

function textsOf({ manifest, field }: Entry, name: string, { known, showsCredentials }: CompareOptions) {
  const file = byName(filesOf(manifest, known)).get(`${field.path[0]}/${name}`);
  // An entry that an alias or a merge brought in has no masked form.
  if (!file || file.isBinary) {
    const note = file ? `(binary, ${bytesInWords(file.size)})` : "(not shown)";
    return { raw: note, shown: note };
  }
  return { raw: file.text, shown: showsCredentials ? file.text : file.masked };
}

export function fileDiffOf(
  difference: Difference,
  entries: Sides<Entry | undefined>,
  options: CompareOptions,
  isGeneratedLine: (was: string, is: string) => boolean,
): FileDiff {
  const name = fileName(difference);
  const texts = bothOf(entries, (entry) => (entry ? textsOf(entry, name, options) : { raw: "", shown: "" }));
  const stretches = new Stretches(bothOf(texts, ({ raw }) => raw));
  const { before, after } = bothOf(stretches.lines, ({ length }) => ({ start: 0, end: length }));
  stretches.addText("changed", before, after, isGeneratedLine);
  const lines = stretches.finish(bothOf(texts, ({ shown }) => shown));
  return { name, ...bothOf(entries, (entry) => entry && placeOf(entry)), lines };
}
