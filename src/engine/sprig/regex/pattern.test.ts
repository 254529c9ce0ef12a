import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS, stepsLeft, withBudget } from "../../../core/budget.ts";
import { compilePattern } from "./pattern.ts";

/** Where a repeated part can be empty, RE2 and JavaScript choose different matches. */
const { pattern: sharedPattern } = fc.letrec((tie) => ({
  atom: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom("a", "b", ".", "[ab]", "[^a]", "\\w", "\\W"),
    tie("pattern").map((pattern) => `(${String(pattern)})`),
  ),
  term: fc.tuple(tie("atom"), fc.constantFrom("", "", "+", "+?", "{2}", "{1,2}")).map((parts) => parts.join("")),
  branch: fc
    .tuple(
      fc.constantFrom("", "", "^", "\\b", "a*", "b??"),
      tie("term"),
      fc.constantFrom("", "", "$", "\\B", "b*?", ".?"),
    )
    .map((parts) => parts.join("")),
  pattern: fc.array(tie("branch"), { minLength: 1, maxLength: 2 }).map((branches) => branches.join("|")),
}));

test("finds what JavaScript finds, where the two dialects agree", () => {
  fc.assert(
    fc.property(sharedPattern, fc.string({ unit: fc.constantFrom("a", "b", "-", "\n") }), (source, text) => {
      const native = [...text.matchAll(new RegExp(source, "g"))].map(({ index, 0: found }) => [
        index,
        index + found.length,
      ]);
      expect(compilePattern(source).findAll(text, -1)).toEqual(native);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each(["^(a+)+$", "(a|aa)*c", "(.*)*(.*)*x", "a*a*a*a*c"])("%s takes linear work", (source) => {
  const pattern = compilePattern(source);
  const stepsFor = (length) =>
    withBudget(() => {
      expect(pattern.test(`${"a".repeat(length)}b`)).toBe(false);
      return LIMITS.steps - stepsLeft();
    });
  expect(stepsFor(10_000)).toBeLessThan(stepsFor(1000) * 11);
});

test.each([
  ["(a", "missing closing ): `(a`"],
  ["a)", "unexpected ): `a)`"],
  ["x[a", "missing closing ]: `[a`"],
  ["a**", "invalid nested repetition operator: `**`"],
  ["*", "missing argument to repetition operator: `*`"],
  ["(?=a)", "invalid or unsupported Perl syntax: `(?=`"],
  ["\\Z", "invalid escape sequence: `\\Z`"],
  ["[z-a]", "invalid character class range: `z-a`"],
  ["a{1001}", "invalid repeat count: `{1001}`"],
  ["a\\", "trailing backslash at end of expression: ``"],
])("refuses %s in Go's words", (source, message) => {
  expect(() => compilePattern(source)).toThrow(`error parsing regexp: ${message}`);
});

test("refuses deep nesting before the stack overflows", () => {
  expect(compilePattern(`${"(".repeat(900)}a${")".repeat(900)}`).test("a")).toBe(true);
  for (const source of ["(".repeat(100_000), `(?:a${"*(?i)".repeat(100_000)})*`]) {
    expect(() => compilePattern(source)).toThrow("expression nests too deeply");
  }
});
