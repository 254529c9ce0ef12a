import fc from "fast-check";
import { expect, test } from "vitest";
import { bytesInWords, parseQuantity } from "./quantity.ts";

// kube-apiserver 1.34 takes each of these. The variants of checks/errors/fixtures hold it to odder spellings.
test.each([
  ["128974848", 128974848],
  ["123Mi", 128974848],
  ["128974848000m", 128974848],
  ["129e6", 129_000_000],
  ["129M", 129_000_000],
  ["400m", 0.4],
  [".5", 0.5],
  ["1E", 1e18],
  ["1E3", 1000],
  ["1.5Gi", 1536 * 1024 ** 2],
  ["+2k", 2000],
  ["1.", 1],
])("%s is %d", (text, amount) => expect(parseQuantity(text)).toBe(amount));

test.each(["", "Mi", "1K", "1GB", "1gi", "1 Gi", "1,5", "1e", "0x10"])("%j is no quantity", (text) =>
  expect(parseQuantity(text)).toBeUndefined(),
);

test("millicores equal their decimal form exactly", () => {
  fc.assert(
    fc.property(fc.nat(1e6), (count) => parseQuantity(`${count}m`) === parseQuantity((count / 1000).toFixed(3))),
    { seed: 1 },
  );
});

test("bytes are told in the largest binary unit", () => {
  expect([0.4, 1, 1024, 128974848, 1e9].map(bytesInWords)).toEqual([
    "0.4 bytes",
    "1 byte",
    "1 KiB",
    "123 MiB",
    "953.7 MiB",
  ]);
});
