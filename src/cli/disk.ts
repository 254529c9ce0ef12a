import { closeSync, openSync, readSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { exceeded, LIMITS } from "../core/budget.ts";
import { type DiagnosticCode, failure } from "../core/diagnostic.ts";

const MIB = 1024 * 1024;
const CHUNK_BYTES = 64 * 1024;
const WAIT_FOR_INPUT_MS = 10;

/** Turns a refusal by the system into a `Failure`: "cannot read a.yaml: permission denied". */
export function onDisk<T>(code: DiagnosticCode, action: string, job: () => T): T {
  try {
    return job();
  } catch (error) {
    const { errno } = error as NodeJS.ErrnoException;
    if (errno === undefined) throw error;
    throw failure(code, `cannot ${action}: ${getSystemErrorMap().get(errno)?.[1] ?? (error as Error).message}`);
  }
}

function readChunk(descriptor: number): Buffer {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  for (;;) {
    try {
      return chunk.subarray(0, readSync(descriptor, chunk));
    } catch (error) {
      // Whoever shares the pipe may have made it non-blocking.
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, WAIT_FOR_INPUT_MS);
    }
  }
}

/** A file that the user named. It may be a pipe, whose size shows only by reading it. */
export function readUserFile(name: string, opened?: number): Uint8Array {
  if (/^(https?|oci):\/\//.test(name)) throw failure("option", `${name} is a URL; download it and name the file`);
  return onDisk("option", `read ${name}`, () => {
    const descriptor = opened ?? openSync(name, "r");
    try {
      const chunks: Buffer[] = [];
      for (let size = 0; size <= LIMITS.stringBytes;) {
        const chunk = readChunk(descriptor);
        if (chunk.length === 0) return Buffer.concat(chunks);
        chunks.push(Buffer.from(chunk));
        size += chunk.length;
      }
      throw failure("limit", exceeded(name, LIMITS.stringBytes / MIB, "MiB").message);
    } finally {
      if (opened === undefined) closeSync(descriptor);
    }
  });
}
