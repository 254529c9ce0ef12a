// The entry for Node would load worker_threads at start-up.
import { Gunzip } from "fflate/browser";
import { LIMITS } from "../../../core/budget.ts";

/** Its message completes "… is not a usable chart archive: ". */
export class BrokenArchive extends Error {}

const TRUNCATED = "it is cut short; download or pack it again";
const DAMAGED = "its compressed data is damaged";
/** The code of fflate's error. */
const UNEXPECTED_END = 0;

/** A gzip's header and trailer. */
const FRAME_BYTES = 18;

/** Deflate expands at most about a thousandfold, so this bounds what is inflated ahead of the reader. */
const STEP_BYTES = 8 * 1024;

/** Input that yields nothing escapes the limits on output, and an endless header costs quadratic time. */
const MOST_IDLE_BYTES = 1024 * 1024;

/** Inflates only as far as it is read. */
export class GzipReader {
  readonly #gunzip: Gunzip;
  readonly #ready: Uint8Array[] = [];
  #input: Uint8Array;
  #idleBytes = 0;
  /** By the size that the gzip states in its last four bytes. */
  #missingBytes: number;
  /** Held back until its place is reached: Helm ignores whatever follows the tar's end. */
  #fault: string | undefined;

  constructor(bytes: Uint8Array) {
    if (bytes.length < FRAME_BYTES) throw new BrokenArchive(TRUNCATED);
    this.#input = bytes;
    this.#missingBytes = bytes.subarray(-4).reduceRight((size, byte) => size * 256 + byte, 0);
    this.#gunzip = new Gunzip((chunk) => {
      this.#idleBytes = Math.max(0, this.#idleBytes - 2 * chunk.length);
      this.#missingBytes -= chunk.length;
      if (chunk.length > 0) this.#ready.push(chunk);
    });
    let members = 0;
    this.#gunzip.onmember = () => {
      if (++members > LIMITS.archiveEntries) this.#fault = DAMAGED;
    };
  }

  atEnd(): boolean {
    while (this.#ready.length === 0) {
      if (this.#fault) throw new BrokenArchive(this.#fault);
      if (this.#input.length > 0) this.#inflateStep();
      else if (this.#missingBytes > 0) throw new BrokenArchive(TRUNCATED);
      else return true;
    }
    return false;
  }

  read(count: number): Uint8Array {
    const bytes = new Uint8Array(count);
    for (let filled = 0; filled < count;) {
      if (this.atEnd()) throw new BrokenArchive(TRUNCATED);
      const chunk = this.#ready[0]!;
      const taken = Math.min(chunk.length, count - filled);
      bytes.set(chunk.subarray(0, taken), filled);
      filled += taken;
      if (taken === chunk.length) this.#ready.shift();
      else this.#ready[0] = chunk.subarray(taken);
    }
    return bytes;
  }

  #inflateStep(): void {
    const step = this.#input.subarray(0, STEP_BYTES);
    this.#input = this.#input.subarray(STEP_BYTES);
    if ((this.#idleBytes += step.length) > MOST_IDLE_BYTES) throw new BrokenArchive(DAMAGED);
    try {
      this.#gunzip.push(step, this.#input.length === 0);
    } catch (error) {
      this.#fault = (error as { code?: number }).code === UNEXPECTED_END ? TRUNCATED : DAMAGED;
    }
  }
}
