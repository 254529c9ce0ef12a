import fc from "fast-check";
import { expect, test } from "vitest";
import { LimitError, withBudget } from "../../core/budget.ts";
import { encodeUtf8 } from "../../core/bytes.ts";
import { readYaml } from "../read.ts";
import { writePrettyYaml } from "./pretty.ts";
import { writeYaml } from "./write.ts";

// The exact text is checked against Helm's in the snippets `yaml-write.txt`.

const PIECES = [
  ...Array.from("   \n\n:#-'\"\\[&é😀\u2028\0"),
  "word",
  "a longer phrase that soon needs folding",
  "1",
  "no",
  "---",
];
const text = fc.string({ unit: fc.constantFrom(...PIECES) }).map(encodeUtf8);
const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);

const data = (strings) =>
  fc.letrec((tie) => ({
    node: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(strings, strings, number, fc.boolean(), fc.constant(null)),
      fc.array(tie("node"), { maxLength: 3 }),
      fc.array(fc.tuple(strings, tie("node")), { maxLength: 3 }).map((entries) => new Map(entries)),
    ),
  })).node;

test.each([
  ["toYaml", writeYaml, text],
  // go-yaml 3 loses a break at the start of a block.
  ["toYamlPretty", writePrettyYaml, text.filter((each) => !/^(?:\n|\xe2\x80\xa8)/.test(each))],
])("what %s writes reads back the same", (_name, write, strings) => {
  const readsBack = (value) => {
    expect(readYaml(write(value))).toEqual(value);
  };
  fc.assert(fc.property(data(strings), readsBack), { seed: 1, numRuns: 1500 });
});

test("data that shares its parts cannot fill the memory", () => {
  let shared = ["x".repeat(1e6)];
  for (let i = 0; i < 40; i++) shared = [shared, shared];
  expect(() => withBudget(() => writeYaml(shared))).toThrow(LimitError);
});
