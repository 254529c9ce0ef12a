import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "./parser.ts";
import { tagPattern } from "./skim.ts";

const FUNCTIONS = new Set(["or", "trim", "trunc"]);
const TERMS = String.raw`or trim trunc true nil nope . .a .a.b $.a 1 -1 01 1.5 "a" "\q" ")"`.split(" ");
const PIECES = [...TERMS, "$ ", "`}}`", " ", " ", " ", " ", "\n", "(", ")", "(", ")", " | ", "|", "-", '"', ",", ":="];

test("commands that are skimmed always parse, and end where the parser ends them", () => {
  const pattern = tagPattern(FUNCTIONS);
  let skimmed = 0;
  const actions = fc.tuple(
    fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 }),
    fc.constantFrom("}}", " }}", " -}}"),
  );
  for (const [pieces, close] of fc.sample(actions, { seed: 1, numRuns: 30_000 })) {
    const text = `{{${pieces.join("")}${close}`;
    pattern.lastIndex = 0;
    if (!pattern.test(text)) continue;
    const { pipeline } = parse("a", { file: "a", text }, FUNCTIONS).top.body[0];
    expect(pipeline.commands.at(-1).at(-1).end, text).toBe(pipeline.end);
    skimmed++;
  }
  expect(skimmed).toBeGreaterThan(1000);
});
