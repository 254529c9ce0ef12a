import { type ByteString, decodeUtf8, fromBytes } from "../../../core/bytes.ts";
import { type DiagnosticCode, type Failure, failure } from "../../../core/diagnostic.ts";
import { excerptAround } from "../../../core/excerpt.ts";
import { YamlError } from "../../../yaml/error.ts";

/** A text that a diagnostic can point into: a file of the chart, or one of the user's values files. */
export interface Source {
  readonly file: string;
  readonly layer?: number;
  readonly text: ByteString;
}

const hasBom = (bytes: Uint8Array): boolean => bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;

/** A file of the opened chart. It stays the same object until its bytes change, so caches can go by its identity. */
export class SourceFile implements Source {
  readonly file: string;
  readonly bytes: Uint8Array;
  #text: ByteString | undefined;

  constructor(file: string, bytes: Uint8Array) {
    this.file = file;
    this.bytes = bytes;
  }

  get text(): ByteString {
    return (this.#text ??= fromBytes(hasBom(this.bytes) ? this.bytes.subarray(3) : this.bytes));
  }
}

export function faultIn(
  source: Source,
  code: DiagnosticCode,
  message: string,
  line?: number,
  column?: number,
): Failure {
  const location = { file: source.file, ...(source.layer !== undefined && { layer: source.layer }) };
  if (line === undefined) return failure(code, message, { location });
  return failure(code, message, {
    location: { ...location, line, ...(column !== undefined && { column }) },
    excerpt: excerptAround(source.text, line, column),
  });
}

/** Runs a YAML reader on a part of `source` that has `linesAbove` lines above it, and places its error. */
export function readingYaml<T>(source: Source, code: DiagnosticCode, read: () => T, linesAbove = 0): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    const line = Math.min(linesAbove + error.line, source.text.trimEnd().split("\n").length);
    const column = line === linesAbove + error.line ? error.column : undefined;
    throw faultIn(source, code, `invalid YAML: ${error.problem}`, line, column);
  }
}

/** The line of the first `key:`, or of the first one whose value has `value` in it. Good enough for Chart.yaml. */
export function lineOfKey(source: Source, key: string, value: ByteString = ""): number | undefined {
  const start = new RegExp(value ? `(?:^|[ {,])["']?${key}["']?:` : `^["']?${key}["']?:`, "i");
  const index = source.text.split("\n").findIndex((line) => start.test(line) && line.includes(value));
  return index < 0 ? undefined : index + 1;
}

export const quoted = (text: ByteString): string => JSON.stringify(decodeUtf8(text));
