import fc from "fast-check";
import { expect, test } from "vitest";
import { formatFloat, formatHexFloat } from "./float.ts";
import { parseFloat64, parseInteger } from "./numbers.ts";

const SEEDED = { seed: 1, numRuns: 300 };

test("the shortest form of a float reads back as that float", () => {
  fc.assert(
    fc.property(fc.double(), fc.constantFrom("e", "f", "g"), (value, verb) => {
      expect(parseFloat64(formatFloat(value, verb, -1))).toBe(value);
    }),
    SEEDED,
  );
});

test("the shortest form at 32 bits reads back, and has at most nine digits", () => {
  fc.assert(
    fc.property(fc.float({ min: 0, noNaN: true, noDefaultInfinity: true }), (value) => {
      const text = formatFloat(value, "e", -1, 32);
      expect(Math.fround(Number(text))).toBe(value);
      expect(text).toMatch(/^\d(\.\d{1,8})?e/);
    }),
    SEEDED,
  );
  expect(formatFloat(3.14159265358979, "g", -1, 32)).toBe("3.1415927");
});

test("a hexadecimal float reads back", () => {
  fc.assert(
    fc.property(fc.double({ min: 0, noNaN: true, noDefaultInfinity: true }), (value) => {
      expect(parseFloat64(formatHexFloat(value, -1))).toBe(value);
    }),
    SEEDED,
  );
});

test("fixed places agree with JavaScript's, except on ties", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 1e9 }), fc.nat(20), (numerator, places) => {
      const value = numerator / 7;
      // A tie has no more binary places than decimal ones.
      fc.pre(!Number.isInteger(value * 2 ** (places + 1)));
      expect(formatFloat(value, "f", places)).toBe(value.toFixed(places));
    }),
    SEEDED,
  );
});

test("an integer reads back in each base", () => {
  fc.assert(
    fc.property(fc.bigInt({ min: 0n }), (value) => {
      const texts = [`0b${value.toString(2)}`, `0${value.toString(8)}`, `+${value}`, `0X_${value.toString(16)}`];
      expect(texts.map((text) => parseInteger(text, 0))).toEqual([value, value, value, value]);
      expect(parseInteger(`-${value.toString(8)}`, 8)).toBe(-value);
    }),
    SEEDED,
  );
});
