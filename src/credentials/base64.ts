import { type ByteString, decodeUtf8 } from "../core/bytes.ts";
import { matchAt } from "../core/sticky.ts";
import type { Range } from "./leaves.ts";

const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;
const NOT_TEXT = /[\0-\x08\x0e-\x1a\x1c-\x1f\ufffd]/;

/** Undefined where Kubernetes would refuse it. It allows line breaks. */
export function fromBase64(source: string): ByteString | undefined {
  const digits = source.replace(/[\r\n]/g, "");
  return digits.length % 4 === 0 && BASE64.test(digits) ? atob(digits) : undefined;
}

/** Undefined for binary data. */
export function asText(bytes: ByteString): string | undefined {
  const text = NOT_TEXT.test(bytes) ? undefined : decodeUtf8(bytes);
  return text === undefined || NOT_TEXT.test(text) ? undefined : text;
}

const SHORTEST_RUN = 12;
const IS_DIGIT = Uint8Array.from({ length: 128 }, (_, code) => Number(/[A-Za-z\d+/]/.test(String.fromCharCode(code))));
const REST_OF_RUN = /[A-Za-z\d+/]*={0,2}/y;

/** Where base64 may stand. Looking back from where a run would have to reach passes over most of a text unread. */
export function base64RunsIn(text: string): Range[] {
  const runs: Range[] = [];
  for (let start = 0; start + SHORTEST_RUN <= text.length;) {
    let at = start + SHORTEST_RUN;
    while (at > start && IS_DIGIT[text.charCodeAt(at - 1)] === 1) at--;
    if (at === start) {
      at += matchAt(REST_OF_RUN, text, start)![0].length;
      if ((at - start) % 4 === 0) runs.push({ start, end: at });
    }
    start = at;
  }
  return runs;
}
