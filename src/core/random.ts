import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { type ByteString, fromBytes, toBytes } from "./bytes.ts";

export const SEED_BYTES = 32;

export const freshSeed = (): Uint8Array => crypto.getRandomValues(new Uint8Array(SEED_BYTES));

/** HMAC-SHA-256 in counter mode, keyed by a secret seed and by the place that draws from it. */
export class RandomStream {
  readonly #key: Uint8Array;
  #block: Uint8Array = new Uint8Array(0);
  #used = 0;
  #blocks = 0;

  constructor(seed: Uint8Array, place: ByteString) {
    this.#key = hmac(sha256, seed, toBytes(place));
  }

  /** Equal for streams that give equal bytes, so costly results can be cached by it. As secret as they are. */
  get identity(): ByteString {
    return fromBytes(this.#key);
  }

  bytes(count: number): Uint8Array {
    return Uint8Array.from({ length: count }, () => this.#byte());
  }

  /** Uniform in [0, bound), for a bound up to 2^32. */
  below(bound: number): number {
    const width = bound <= 256 ? 1 : 4;
    const range = 256 ** width;
    for (;;) {
      let draw = 0;
      for (let i = 0; i < width; i++) draw = draw * 256 + this.#byte();
      if (draw < range - (range % bound)) return draw % bound;
    }
  }

  #byte(): number {
    if (this.#used === this.#block.length) {
      this.#block = hmac(sha256, this.#key, toBytes(String(this.#blocks++)));
      this.#used = 0;
    }
    return this.#block[this.#used++]!;
  }
}
