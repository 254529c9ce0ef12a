import { expect, test } from "vitest";
import { swapWithNext } from "./swap.ts";

const ITEMS = [
  "- a # one\n",
  "# two\n- k: 1\n  j: [2]\n",
  "- |\n  # text\n  more\n",
  "- - x\n  - 'y'\n",
  "-\n  k: 3\n",
];

test.each(["\n", "\r\n"])("any two items swap whole, with %j", (newline) => {
  const file = (...items: string[]) => `list:\n${items.join("")}last: 1\n`.replaceAll("\n", newline);
  for (const a of ITEMS) for (const b of ITEMS) expect(swapWithNext(file(a, b), ["list"], 0)).toBe(file(b, a));
});

test("leaves a flow list to be rewritten by value", () => {
  expect(swapWithNext("list: [a, b]\n", ["list"], 0)).toBeUndefined();
});
