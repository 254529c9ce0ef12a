// The large and seldom changed fields of a document are stored apart from it, once each, under their digests.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { WorkspaceDocument } from "./document.ts";

export const PART_FIELDS = [
  "chart",
  "baseline",
  "shelved",
  "definitions",
] as const satisfies (keyof WorkspaceDocument)[];

export type PartField = (typeof PART_FIELDS)[number];

/** A few milliseconds of hashing. WebCrypto would spare the pauses, but a page on plain HTTP does not get it. */
const BYTES_BETWEEN_PAUSES = 1024 * 1024;

export async function digestOf(part: object): Promise<string> {
  const contents: Uint8Array[] = [];
  const outline = JSON.stringify(part, (_, value: unknown) => {
    if (!(value instanceof Uint8Array)) return value;
    contents.push(value);
    return { bytes: value.length };
  });
  const hash = sha256.create();
  let unpaused = 0;
  for (const bytes of [new TextEncoder().encode(outline), ...contents]) {
    for (let start = 0; start < bytes.length; start += BYTES_BETWEEN_PAUSES) {
      const piece = bytes.subarray(start, start + BYTES_BETWEEN_PAUSES);
      hash.update(piece);
      if ((unpaused += piece.length) < BYTES_BETWEEN_PAUSES) continue;
      unpaused = 0;
      await new Promise((resume) => setTimeout(resume));
    }
  }
  return bytesToHex(hash.digest());
}
