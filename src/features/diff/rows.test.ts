import fc from "fast-check";
import { expect, test } from "vitest";
import { changesBetween } from "../../kubernetes/text-diff.ts";
import { rowOfLine, rowsOf } from "./rows.ts";

const rowsBetween = (before, after, unfolded = [], status = "changed") =>
  rowsOf({ status, changes: changesBetween(before, after) }, after.join("\n"), unfolded);

const numbered = (count) => Array.from({ length: count }, (_, at) => `line ${at + 1}`);

test("with every fold opened, each side is its whole text", () => {
  const edits = fc.array(fc.tuple(fc.nat(59), fc.nat(2), fc.array(fc.constantFrom("x", "y"), { maxLength: 2 })), {
    minLength: 1,
    maxLength: 4,
  });
  fc.assert(
    fc.property(edits, (splices) => {
      const before = numbered(60);
      const after = splices.reduce((lines, [at, count, added]) => lines.toSpliced(at, count, ...added), before);
      const folds = rowsBetween(before, after).filter(({ type }) => type === "fold");
      const rows = rowsBetween(
        before,
        after,
        folds.map(({ start }) => start),
      );
      for (const [side, lines] of Object.entries({ before, after })) {
        const shown = rows.flatMap((row) => row[side] ?? []);
        expect(shown).toMatchObject(lines.map((text, at) => ({ text, number: at + 1 })));
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("shows three lines around a change, and finds its row", () => {
  const rows = rowsBetween(numbered(100), numbered(100).with(49, "new"));
  expect(rows.map((row) => row.count ?? row.after?.number)).toEqual([undefined, 46, 47, 48, 49, 50, 51, 52, 53, 47]);
  expect(rowOfLine(rows, 50)).toBe(5);
  expect(rowOfLine(rows, 20)).toBeUndefined();
});

test("finds the row of a removed line", () => {
  const rows = rowsBetween(numbered(3), numbered(3).toSpliced(1, 1));
  expect(rows[rowOfLine(rows, 2)]).toMatchObject({ before: { text: "line 2" }, after: undefined });
});

test("shows only the start of a long added resource", () => {
  expect(rowsBetween([], numbered(500), [], "added").at(-1)).toMatchObject({ type: "fold", count: 440 });
  expect(rowsBetween([], numbered(500), [0], "added")).toHaveLength(501);
});
