import fc from "fast-check";
import { expect, test } from "vitest";
import { differingWords } from "./word-diff.ts";

const marked = (line, spans) => spans.map((span) => line.slice(...span));
const without = (line, spans) =>
  spans.reduceRight((rest, [start, end]) => rest.slice(0, start) + rest.slice(end), line);

test("marks each change in a very long line, and nothing between them", () => {
  const dashboard = (interval) =>
    JSON.stringify(
      Array.from({ length: 900 }, (_, id) => ({ id, title: `Panel ${id}`, ...(id % 300 === 7 && { interval }) })),
    );
  const [before, after] = [dashboard("1m"), dashboard("30s")];
  const marks = differingWords(before, after);
  expect(marked(before, marks.before)).toEqual(["1m", "1m", "1m"]);
  expect(marked(after, marks.after)).toEqual(["30s", "30s", "30s"]);
});

test("two lines differ only in what is marked", () => {
  const piece = fc.oneof(
    fc.constantFrom("a", "b1", " ", "é", "😀", "1.2"),
    fc.string({ minLength: 100, maxLength: 300 }),
  );
  const pieces = fc.array(fc.tuple(piece, fc.constantFrom("both", "both", "before", "after")), {
    maxLength: 40,
    size: "max",
  });
  fc.assert(
    fc.property(pieces, (all) => {
      const lineWithout = (side) => all.flatMap(([text, where]) => (where === side ? [] : text)).join("");
      const [before, after] = [lineWithout("after"), lineWithout("before")];
      const marks = differingWords(before, after);
      expect(without(before, marks.before)).toBe(without(after, marks.after));
    }),
    { seed: 1, numRuns: 300 },
  );
});
