import fc from "fast-check";
import { expect, test } from "vitest";
import { matches } from "./pattern.ts";
import { parseShellPattern } from "./shell-pattern.ts";

const AS_REGEX = { a: "a", "/": "/", "😀": "😀", "*": "[^/]*", "?": "[^/]", "[a-b]": "[a-b]", "[^a]": "[^a]" };

test("a shell pattern matches what the same regular expression does", () => {
  const pieces = fc.array(fc.constantFrom(...Object.keys(AS_REGEX)), { maxLength: 5 });
  const paths = fc.string({ unit: fc.constantFrom("a", "b", "/", "😀"), maxLength: 5 });
  fc.assert(
    fc.property(pieces, paths, (pattern, path) => {
      const regex = new RegExp(`^${pattern.map((piece) => AS_REGEX[piece]).join("")}$`, "u");
      expect(matches(parseShellPattern(pattern.join("")).pieces, path)).toBe(regex.test(path));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("a pattern that would make a regular expression backtrack for ever is answered", () => {
  expect(matches(parseShellPattern(`${"*a".repeat(100)}b*`).pieces, "a".repeat(250))).toBe(false);
});
