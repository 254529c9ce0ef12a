import { visit } from "../../../core/budget.ts";
import { type ByteString, decodeUtf8, encodeUtf8 } from "../../../core/bytes.ts";
import type { Data } from "../../../core/data.ts";
import { positionAt } from "../../../core/excerpt.ts";
import { JsonError, readJsonLeniently } from "../../sprig/json-read.ts";

/** A schema as the platform parses it, which is several times quicker than making `Data` of it. Its text is Unicode. */
export type Json = null | boolean | number | bigint | string | readonly Json[] | JsonObject;

export interface JsonObject {
  readonly [key: string]: Json;
}

/** Helm would refuse the schema. */
export class SchemaError extends Error {
  /** Only a fault of syntax has one. */
  readonly position: { line: number; column: number } | undefined;

  constructor(message: string, position?: { line: number; column: number }) {
    super(message);
    this.position = position;
  }
}

export const isArray = (json: Json | undefined): json is readonly Json[] => Array.isArray(json);

export const isObject = (json: Json | undefined): json is JsonObject =>
  typeof json === "object" && json !== null && !isArray(json);

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|[-\d][\d.eE+-]*/g;

/** Helm keeps every digit of a bound such as 9223372036854775807. `quoted` has those integers as strings. */
function withLongIntegers(rounded: Json, quoted: Json, depth: number): Json {
  visit(depth);
  if (typeof rounded === "number" && typeof quoted === "string") return BigInt(quoted);
  if (isArray(rounded)) return rounded.map((item, i) => withLongIntegers(item, (quoted as Json[])[i]!, depth + 1));
  if (!isObject(rounded)) return rounded;
  return Object.fromEntries(
    Object.entries(rounded).map(([key, item]) => [
      key,
      withLongIntegers(item, (quoted as JsonObject)[key]!, depth + 1),
    ]),
  );
}

/** Some editors accept these slips, and Go's wording names neither. */
function causeOf({ message, offset }: JsonError, source: ByteString): string {
  const [before, from] = [source.slice(0, offset).trimEnd(), source.slice(offset)];
  if (/^\/[/*]/.test(from)) return "JSON allows no comments";
  if (before.endsWith(",") && /^[\]}]/.test(from)) return "JSON allows no comma before this bracket";
  return decodeUtf8(message);
}

function explainSyntax(source: ByteString): void {
  try {
    readJsonLeniently(source);
  } catch (error) {
    if (!(error instanceof JsonError)) throw error;
    throw new SchemaError(causeOf(error, source), positionAt(source, error.offset));
  }
}

export function parseSchema(source: ByteString): Json {
  const text = decodeUtf8(source);
  let json: Json;
  try {
    json = JSON.parse(text) as Json;
  } catch (error) {
    explainSyntax(source);
    throw error;
  }
  if (!/\d{16}\s*[,\]}]/.test(text)) return json;
  const quoted = text.replace(STRING_OR_NUMBER, (token) => (/^-?\d{16,300}$/.test(token) ? `"${token}"` : token));
  return withLongIntegers(json, JSON.parse(quoted) as Json, 0);
}

export function jsonToData(json: Json, depth = 0): Data {
  visit(depth);
  if (typeof json === "string") return encodeUtf8(json);
  if (isArray(json)) return json.map((item) => jsonToData(item, depth + 1));
  if (!isObject(json)) return json;
  return new Map(Object.entries(json).map(([key, item]) => [encodeUtf8(key), jsonToData(item, depth + 1)]));
}
