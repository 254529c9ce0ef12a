import { type ByteString, decodeUtf8 } from "../core/bytes.ts";
import { isTimestamp, MAX_INT64, resolvePlain, type Scalar } from "./resolve.ts";

export const STANDARD_TAGS = "tag:yaml.org,2002:";

interface TagMismatch {
  wording: ByteString;
  problem: string;
}

const CHECKED_TYPES = ["bool", "int", "float", "null", "timestamp"];

function typeOf(value: Scalar): string {
  if (typeof value === "string") return "str";
  return value === null ? "null" : typeof value === "boolean" ? "bool" : typeof value === "bigint" ? "int" : "float";
}

function decodeBinary(text: ByteString): ByteString | TagMismatch {
  const base64 = text.replace(/[\r\n]/g, "");
  if (base64.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(base64)) return atob(base64);
  return { wording: "!!binary value contains invalid base64 data", problem: "this !!binary value is not base64" };
}

/** Quotes make no difference under a tag, and an unknown tag leaves the text as it is. */
export function resolveTagged(tag: ByteString, text: ByteString): Scalar | TagMismatch {
  const wanted = tag.startsWith(STANDARD_TAGS) ? tag.slice(STANDARD_TAGS.length) : "";
  if (wanted === "binary") return decodeBinary(text);
  if (!CHECKED_TYPES.includes(wanted) || (wanted === "timestamp" && isTimestamp(text))) return text;
  const value = resolvePlain(text);
  if (wanted === "float" && typeof value === "bigint" && value <= MAX_INT64) return Number(value);
  if (typeOf(value) === wanted) return value;
  return {
    wording: `cannot decode !!${typeOf(value)} \`${text}\` as a !!${wanted}`,
    problem: `"${decodeUtf8(text.slice(0, 40))}" is not a valid !!${wanted}`,
  };
}
