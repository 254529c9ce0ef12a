import fc from "fast-check";
import { expect, test } from "vitest";
import { piecesOf } from "./highlight.ts";

test.each([
  ["  - name: web", { key: "name" }],
  ["replicas: 3", { key: "replicas", literal: " 3" }],
  ['"a: b": "3"', { key: '"a: b"' }],
  ["  - http://example.com:80", {}],
  ["  # a: 1", { comment: "  # a: 1" }],
])("colours %j", (line, expected) => {
  const coloured = piecesOf(line, [0, line.length], [], "yaml").filter(({ token }) => token);
  expect(Object.fromEntries(coloured.map(({ token, text }) => [token, text]))).toEqual(expected);
});

test("the pieces add up to the text, and the marked ones to the mark", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "1", ":", "#", " ", "-", '"', "'"), minLength: 8 });
  fc.assert(
    fc.property(text, fc.nat(4), fc.nat(4), (line, start, length) => {
      const pieces = piecesOf(line, [0, line.length], [[start, start + length]], "yaml");
      const joined = (some) => some.map((piece) => piece.text).join("");
      expect(joined(pieces)).toBe(line);
      expect(joined(pieces.filter(({ marked }) => marked))).toBe(line.slice(start, start + length));
    }),
    { seed: 1 },
  );
});
