import type { ByteString } from "../../core/bytes.ts";
import { fn, type FunctionTable } from "../gotemplate/function.ts";
import { spendOnCharacters } from "./characters.ts";
import { replaceAll } from "./splitting.ts";

// Sprig's decoders answer bad input with Go's error text, so its offsets are output.

const BASE32_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

const withoutLineBreaks = (text: ByteString): ByteString => replaceAll(replaceAll(text, "\n", ""), "\r", "");

function skipLineBreaks(text: ByteString, from: number): number {
  return from + text.slice(from).search(/[^\r\n]|$/);
}

/** Where the padding, which should start at `end` after `digits` digits of a group, goes wrong. */
function base64Fault(text: ByteString, end: number, digits: number): number | undefined {
  if (end === text.length) return digits === 0 ? undefined : end - digits;
  if (text[end] !== "=" || digits < 2) return end;
  let next = skipLineBreaks(text, end + 1);
  if (digits === 2) {
    if (text[next] !== "=") return next === text.length ? next : next - 1;
    next = skipLineBreaks(text, next + 1);
  }
  return next < text.length ? next : undefined;
}

function decodeBase64(text: ByteString): ByteString {
  const end = text.search(/[^A-Za-z0-9+/\r\n]|$/);
  const digits = withoutLineBreaks(text.slice(0, end));
  const fault = base64Fault(text, end, digits.length % 4);
  return fault === undefined ? atob(digits) : `illegal base64 data at input byte ${fault}`;
}

/** Cuts a stream of `from`-bit numbers into `to`-bit ones. Bits that are left over are dropped. */
function regroup(numbers: readonly number[], from: number, to: number): number[] {
  const groups: number[] = [];
  let pending = 0;
  let bits = 0;
  for (const number of numbers) {
    pending = (pending << from) | number;
    for (bits += from; bits >= to; bits -= to) groups.push((pending >> (bits - to)) & ((1 << to) - 1));
  }
  return groups;
}

function encodeBase32(text: ByteString): ByteString {
  spendOnCharacters(text);
  const bytes = Array.from(`${text}\0`, (byte) => byte.charCodeAt(0));
  const groups = regroup(bytes, 8, 5).slice(0, Math.ceil((text.length * 8) / 5));
  const digits = groups.map((group) => BASE32_DIGITS[group]).join("");
  return digits.padEnd(Math.ceil(digits.length / 8) * 8, "=");
}

function base32Fault(text: ByteString, end: number): number | undefined {
  const digits = end % 8;
  if (end === text.length) return digits === 0 ? undefined : end - digits;
  if (text[end] !== "=" || digits < 2 || text.length - end > 8) return end;
  const padding = text.slice(end, end + 8 - digits);
  if (padding.length < 8 - digits) return text.length;
  const stray = padding.search(/[^=]/);
  if (stray !== -1) return end + stray - 1;
  return digits === 3 || digits === 6 ? end : undefined;
}

function decodeBase32(wrapped: ByteString): ByteString {
  spendOnCharacters(wrapped);
  const text = withoutLineBreaks(wrapped);
  const end = text.search(/[^A-Z2-7]|$/);
  const fault = base32Fault(text, end);
  if (fault !== undefined) return `illegal base32 data at input byte ${fault}`;
  const groups = Array.from(text.slice(0, end), (digit) => BASE32_DIGITS.indexOf(digit));
  return regroup(groups, 5, 8)
    .map((byte) => String.fromCharCode(byte))
    .join("");
}

export const baseEncodingFunctions: FunctionTable = {
  b64enc: fn(["string"], (text) => btoa(text)),
  b64dec: fn(["string"], decodeBase64),
  b32enc: fn(["string"], encodeBase32),
  b32dec: fn(["string"], decodeBase32),
};
