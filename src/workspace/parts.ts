// The large and seldom changed fields of a document are stored apart from it, once each, under their digests.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes } from "@noble/hashes/utils.js";
import type { WorkspaceDocument } from "./document.ts";

export const PART_FIELDS = [
  "chart",
  "baseline",
  "shelved",
  "definitions",
] as const satisfies (keyof WorkspaceDocument)[];

export type PartField = (typeof PART_FIELDS)[number];

export async function digestOf(part: object): Promise<string> {
  const contents: Uint8Array[] = [];
  const outline = JSON.stringify(part, (_, value: unknown) => {
    if (!(value instanceof Uint8Array)) return value;
    contents.push(value);
    return { bytes: value.length };
  });
  const bytes = concatBytes(new TextEncoder().encode(outline), ...contents);
  // WebCrypto works off the main thread, but a page on plain HTTP does not get it and must still keep its work.
  return bytesToHex(crypto.subtle ? new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)) : sha256(bytes));
}
