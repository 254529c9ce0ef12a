import fc from "fast-check";
import { expect, test } from "vitest";
import { power, powerByBigInt, powerByOpenSsl } from "./power.ts";

test("a browser's powers are OpenSSL's, so that a seed gives one key everywhere", () => {
  const odd = (bits) => fc.bigInt(2n ** (bits - 2n), 2n ** (bits - 1n) - 1n).map((half) => half * 2n + 1n);
  const base = fc.oneof(fc.constant(2n), fc.bigInt(0n, 2n ** 2048n));
  const modulus = fc.oneof(odd(160n), odd(1021n), odd(1024n), odd(2048n));
  fc.assert(
    fc.property(base, fc.bigInt(1n, 2n ** 2048n), modulus, (base, drawn, modulus) => {
      const exponent = (drawn % (modulus - 1n)) + 1n;
      expect(powerByBigInt(base, exponent, modulus)).toBe(powerByOpenSsl(base, exponent, modulus));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test.each([
  ["an even modulus", 3n, 200n, 2n ** 64n],
  ["an exponent beyond the modulus", 3n, 200n, 101n],
  ["an exponent of zero", 3n, 0n, 101n],
])("%s is no obstacle", (_, base, exponent, modulus) => {
  expect(power(base, exponent, modulus)).toBe(base ** exponent % modulus);
});
