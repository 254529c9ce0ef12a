import { checkStringSize, LIMITS, spend, spendOnBytes } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import { splitCharacters } from "./characters.ts";

/** JavaScript engines search in linear time for needles up to this length. */
const LONGEST_FAST_NEEDLE = 250;
const PART_COST = 4;

/** Pays for false starts, and for each place where a long needle has to be compared in full. */
export function spendOnSearch(text: ByteString, needle: ByteString): void {
  if (needle.length > 1) spend(text.length >> 3);
  if (needle.length <= LONGEST_FAST_NEEDLE) return;
  const tail = needle.slice(-LONGEST_FAST_NEEDLE);
  for (let at = text.indexOf(tail, needle.length - tail.length); at !== -1; at = text.indexOf(tail, at + 1)) {
    spendOnBytes(needle.length);
  }
}

/** Go's `strings.Split`. */
export function split(text: ByteString, separator: ByteString): ByteString[] {
  if (separator === "") return splitCharacters(text);
  spendOnSearch(text, separator);
  const parts = text.split(separator, LIMITS.steps / PART_COST + 1);
  spend(parts.length * PART_COST);
  return parts;
}

export function join(parts: readonly ByteString[], separator: ByteString): ByteString {
  let size = separator.length * (parts.length - 1);
  for (let i = 0; i < parts.length; i++) size += parts[i]!.length;
  checkStringSize(size);
  return parts.join(separator);
}

/** Go's `strings.ReplaceAll`. */
export function replaceAll(text: ByteString, old: ByteString, replacement: ByteString): ByteString {
  if (old.length === 1 && !text.includes(old)) return text;
  const parts = old === "" ? ["", ...splitCharacters(text), ""] : split(text, old);
  checkStringSize(text.length + (parts.length - 1) * (replacement.length - old.length));
  return parts.join(replacement);
}
