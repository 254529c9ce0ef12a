import fc from "fast-check";
import { expect, test } from "vitest";
import { followLine, changesBetween } from "./text-diff.ts";

const line = fc.tuple(fc.constantFrom("a: ", "b: ", "  - ", ""), fc.constantFrom("1", "2", "x y", "x z", "é😀", ""));
const lines = fc.array(
  line.map((parts) => parts.join("")),
  { maxLength: 30 },
);

const without = (text, spans) =>
  spans.reduceRight((rest, [start, end]) => rest.slice(0, start) + rest.slice(end), text);

test("the changes turn the old lines into the new, and paired lines differ only in their marked words", () => {
  fc.assert(
    fc.property(lines, lines, (before, after) => {
      const patched = [...before];
      for (const { beforeStart, afterStart, removed, addedCount, words } of changesBetween(
        before,
        after,
      ).toReversed()) {
        const added = after.slice(afterStart, afterStart + addedCount);
        expect(patched.splice(beforeStart, removed.length, ...added)).toEqual(removed);
        words.forEach((pair, at) => expect(without(removed[at], pair.before)).toBe(without(added[at], pair.after)));
      }
      expect(patched).toEqual(after);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("marks only the word that changed", () => {
  const [{ words }] = changesBetween(["image: nginx:1.27.3"], ["image: nginx:1.28.3"]);
  expect(words).toEqual([{ before: [[13, 19]], after: [[13, 19]] }]);
});

test("puts lines with the same key side by side", () => {
  expect(changesBetween(["replicas: 1"], ["paused: true", "replicas: 2"])).toMatchObject([
    { removed: [], afterStart: 0, addedCount: 1 },
    { removed: ["replicas: 1"], afterStart: 1, addedCount: 1 },
  ]);
});

test("lines that only moved up are not shown as changed", () => {
  expect(changesBetween(["- name: a", "- name: b"], ["- name: b", "- name: c"])).toMatchObject([
    { removed: ["- name: a"], addedCount: 0 },
    { removed: [], afterStart: 1, addedCount: 1 },
  ]);
});

test("texts with nothing in common are one change", () => {
  const numbered = (prefix) => Array.from({ length: 20_000 }, (_, at) => prefix + at);
  expect(changesBetween(numbered("a"), numbered("b"))).toMatchObject([{ beforeStart: 0, addedCount: 20_000 }]);
});

test("a line is followed past changes above it and to itself, but not onto another key", () => {
  const before = ["a: 1", "b: 1", "c: 1", "d: 1"];
  const after = ["new: 1", "a: 1", "b: 2", "other: 1", "d: 1"];
  expect(before.map((_, at) => followLine(before, after, at))).toEqual([1, 2, undefined, 4]);
});
