import { bytesToHex } from "@noble/hashes/utils.js";
import { checkStringSize, spend } from "../../core/budget.ts";
import { fromBytes } from "../../core/bytes.ts";
import type { RandomStream } from "../../core/random.ts";
import { fromRune, toRunes } from "../../core/runes.ts";
import { type CallContext, fn, type FunctionTable } from "../gotemplate/function.ts";
import { CallError } from "../gotemplate/values.ts";

const STEPS_PER_STREAM = 200;
const STEPS_PER_BYTE = 6;

const DIGITS = "0123456789";
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const PUNCTUATION = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";

/** A stream, paid for as far as `bytes`. */
function streamFor(context: CallContext, bytes: number): RandomStream {
  checkStringSize(bytes);
  spend(STEPS_PER_STREAM + bytes * STEPS_PER_BYTE);
  return context.random();
}

const textFrom = (alphabet: string) =>
  fn(["int"], (count, context) => {
    if (count <= 0) return "";
    const stream = streamFor(context, count);
    return fromBytes(new Uint8Array(count).map(() => alphabet.charCodeAt(stream.below(alphabet.length))));
  });

function below(stream: RandomStream, bound: bigint): bigint {
  // With 64 bits to spare, the remainder's bias is too small to observe.
  return BigInt(`0x${bytesToHex(stream.bytes(16))}`) % bound;
}

export const randomFunctions: FunctionTable = {
  randAlphaNum: textFrom(LETTERS + DIGITS),
  randAlpha: textFrom(LETTERS),
  randNumeric: textFrom(DIGITS),
  randAscii: textFrom(LETTERS + DIGITS + PUNCTUATION),
  randBytes: fn(["int"], (count, context) => {
    if (count < 0) throw new CallError(`cannot draw ${count} bytes`);
    return btoa(fromBytes(streamFor(context, count).bytes(count)));
  }),
  randInt: fn(["int", "int"], (min, max, context) => {
    if (max <= min) throw new CallError(`no integer is at least ${min} and less than ${max}`);
    return BigInt(min) + below(streamFor(context, 16), BigInt(max) - BigInt(min));
  }),
  shuffle: fn(["string"], (text, context) => {
    const stream = streamFor(context, text.length * 4);
    const runes = toRunes(text);
    for (let i = runes.length - 1; i > 0; i--) {
      const other = stream.below(i + 1);
      const rune = runes[i]!;
      runes[i] = runes[other]!;
      runes[other] = rune;
    }
    return runes.map(fromRune).join("");
  }),
  uuidv4: fn([], (context) => {
    const bytes = streamFor(context, 16).bytes(16);
    bytes[6] = (bytes[6]! & 0x0f) | 0x40;
    bytes[8] = (bytes[8]! & 0x3f) | 0x80;
    return bytesToHex(bytes).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  }),
};
