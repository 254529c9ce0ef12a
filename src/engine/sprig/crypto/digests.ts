import { sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { spend } from "../../../core/budget.ts";
import { type ByteString, toBytes } from "../../../core/bytes.ts";
import { BoundedCache } from "../../../core/cache.ts";
import { fn, type FunctionTable } from "../../gotemplate/function.ts";

const CACHED_BYTES = 4_000_000;
const ADLER_MODULUS = 65521;

function digestFunction(hash: (bytes: Uint8Array) => Uint8Array, bytesPerStep: number) {
  // A workload's checksum annotation hashes the same configuration again at each edit of the workload.
  const digests = new BoundedCache<ByteString, ByteString>(CACHED_BYTES, (_, text) => text.length + 10_000);
  return fn(["string"], (text) => {
    spend(100 + Math.ceil(text.length / bytesPerStep));
    const known = digests.get(text);
    if (known) return known;
    const digest = bytesToHex(hash(toBytes(text)));
    return text.length < CACHED_BYTES ? digests.set(text, digest) : digest;
  });
}

function adler32(text: ByteString): ByteString {
  spend(text.length >> 3);
  let low = 1;
  let high = 0;
  for (let i = 0; i < text.length; i++) {
    low = (low + text.charCodeAt(i)) % ADLER_MODULUS;
    high = (high + low) % ADLER_MODULUS;
  }
  return String(high * 0x10000 + low);
}

export const digestFunctions: FunctionTable = {
  sha1sum: digestFunction(sha1, 4),
  sha256sum: digestFunction(sha256, 4),
  sha512sum: digestFunction(sha512, 2),
  adler32sum: fn(["string"], adler32),
};
