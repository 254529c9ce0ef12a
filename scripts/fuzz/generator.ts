import { agrees, type Answer, ourAnswer } from "../../src/engine/conformance/snippets.ts";
import type { HelmVersion } from "../../src/engine/index.ts";
import { askHelm } from "../helm/ask.ts";
import type { Dice } from "./dice.ts";

/** One kind of input. An input is text, in the form that a fixture takes. */
export interface Generator {
  /** Its share of a run, relative to the other generators. */
  weight: number;
  generate(dice: Dice): string;
  /** Smaller inputs to try in place of one that shows a difference. */
  shrink(input: string): string[];
  askHelm(version: HelmVersion, inputs: readonly string[]): Promise<Answer[]>;
  askUs(input: string, version: HelmVersion): Promise<Answer>;
  agrees(helm: Answer, ours: Answer): boolean;
}

/** Every way to drop a run of pieces, the longest runs first. */
export function withoutRuns(pieces: readonly string[]): string[] {
  const smaller: string[] = [];
  for (let length = pieces.length >> 1; length > 0; length = length > 6 ? length >> 1 : length - 1) {
    for (let start = 0; start + length <= pieces.length; start += length > 6 ? length : 1) {
      smaller.push(pieces.toSpliced(start, length).join(""));
    }
  }
  return smaller;
}

export const snippetGenerator = (weight: number, generate: (dice: Dice) => string): Generator => ({
  weight,
  generate,
  shrink: (input) => withoutRuns(input.match(/\\x..|\\u....|\\.|\w+|./gsu) ?? []),
  askHelm,
  askUs: ourAnswer,
  agrees,
});
