import { bytesToHex } from "@noble/hashes/utils.js";

/** In hex. */
export const sha256Of = async (bytes: Uint8Array): Promise<string> =>
  bytesToHex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes as BufferSource)));

/** As registries and references write it. */
export const digestOf = async (bytes: Uint8Array): Promise<string> => `sha256:${await sha256Of(bytes)}`;
