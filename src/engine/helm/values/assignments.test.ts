// What each flag sets is recorded from Helm in conformance/fixtures/charts/set.
import fc from "fast-check";
import { expect, test } from "vitest";
import { LimitError, withBudget } from "../../../core/budget.ts";
import { lowerStepLimit } from "../../../core/testing.ts";
import { Failure } from "../../../core/diagnostic.ts";
import { BEHAVIOURS } from "../behaviours.ts";
import { applyAssignments } from "./assignments.ts";

const sample = () =>
  new Map([
    ["a", new Map([["b", [1, new Map([["a", "x"]]), [null]]]])],
    ["b", "text"],
  ]);

const readFile = (path) => {
  throw new Error(`cannot read ${path}`);
};

const apply = (kind, text, values = sample(), version = 4) =>
  withBudget(() => applyAssignments(values, [{ kind, text, readFile }], BEHAVIOURS[version]));

test.each([
  ["set", "é=1,x", `at character 5: the key "x" has no value`],
  ["set", "b.c=1", `at character 1: "b" is used as a map, but has been set to a string`],
  ["set", "a.b[0][0]=1", `at character 5: "a.b[0]" is used as a list, but has been set to a number`],
  ["set", "x[one]=1", `at character 3: "one" is not a list index`],
  ["set", "x[65537]=1", "at character 3: the index exceeds the limit of 65536"],
  ["set-string", "x={1,2", "at character 3: the list is not closed"],
  ["set-json", "x={1}", "at character 3: the value is not JSON"],
  ["set-file", "x=none.txt", "at character 3: cannot read none.txt"],
])("--%s %s says where it is wrong", (kind, text, message) => {
  expect(() => apply(kind, text)).toThrow(`--${kind} '${text}', ${message}`);
});

test("indexes cannot take unbounded depth or memory", () => {
  lowerStepLimit();
  expect(() => apply("set", `x${"[0]".repeat(100_000)}=1`)).toThrow(LimitError);
  expect(() => apply("set", Array.from({ length: 1000 }, (_, i) => `x${i}[65536]=1`).join())).toThrow(LimitError);
});

test("any text gives values or a Failure, and leaves its input alone", () => {
  const pieces = fc.constantFrom("a", "b", "a.b", "[0]", "[1]", "[2]", ".", "=", "=1", ",", "{", "}", "[", "\\");
  const kinds = fc.constantFrom("set", "set-string", "set-json", "set-literal");
  const property = fc.property(kinds, fc.array(pieces), fc.constantFrom(3, 4), (kind, parts, version) => {
    const values = sample();
    try {
      apply(kind, parts.join(""), values, version);
    } catch (error) {
      expect(error).toBeInstanceOf(Failure);
    }
    expect(values).toEqual(sample());
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
