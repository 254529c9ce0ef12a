import { counted, listed } from "../../core/wording.ts";
import { textAt } from "../object.ts";
import { type Difference, pathOf } from "./difference.ts";
import type { FieldChange, Noise } from "./model.ts";

const VERSION_KEY =
  /^(?:helm\.sh\/chart|chart|(?:chart|app)[-_]?version|(?:app\.kubernetes\.io|controller-gen\.kubebuilder\.io)\/version)$/i;
const CHECKSUM_KEY = /checksum|hash|sha\d*(?:sum)?\b/i;
const DIGEST = /^[\da-f]{8,}$/;

export const isVersionKey = (key: string): boolean => VERSION_KEY.test(key);

export const isChecksumKey = (key: string): boolean => CHECKSUM_KEY.test(key);

/** Labels and annotations that follow from other changes. In a selector they mean something, and are not noise. */
export function bookkeepingIn(difference: Difference): Noise | undefined {
  const path = pathOf(difference);
  if (path.at(-2) !== "labels" && path.at(-2) !== "annotations") return undefined;
  const key = String(path.at(-1));
  if (difference.change === "changed" && isVersionKey(key)) return "chart-version";
  const values = [difference.before.data, difference.after.data].filter((data) => data !== undefined);
  return isChecksumKey(key) && values.every((data) => DIGEST.test(textAt(data))) ? "checksum" : undefined;
}

const NOUNS: Record<Noise, string> = {
  "chart-version": "chart-version label",
  checksum: "checksum",
  order: "reordered item",
  generated: "generated value",
};

/** "2 chart-version labels and 1 checksum". */
export function noiseInWords(fields: readonly FieldChange[]): string | undefined {
  const counts = Object.entries(NOUNS).flatMap(([noise, noun]) => {
    const { length } = fields.filter((field) => field.noise === noise);
    return length > 0 ? counted(length, noun) : [];
  });
  return counts.length > 0 ? listed(counts) : undefined;
}
