import { expect, test } from "vitest";
import { droppedItems, withDropped } from "./dropped.ts";
import { printFlow } from "./print.ts";
import { readValue } from "./read.ts";

test.each([
  ["[a, b]", "[x]", "[a, b, x]"],
  ["[a, b, c]", "[a, c, x]", "[a, b, c, x]"],
  ["[a, b]", "[b, a]", "[b, a]"],
  ["[1]", '["1"]', '[1, "1"]'],
  ["[{name: a, v: 1}]", "[{name: a, v: 2}]", "[{name: a, v: 2}]"],
  ["[{name: a, v: 1}]", "[{name: b, v: 1}]", "[{name: a, v: 1}, {name: b, v: 1}]"],
  ["[{k: a, v: 1}]", "[{k: a, v: 2}]", "[{k: a, v: 2}]"],
  ["[{k: a, v: 1}]", "[x, {v: 1, k: a}]", "[x, {v: 1, k: a}]"],
  ["[{k: a, v: 1}, {k: b, v: 1}]", "[{k: b, v: 1}]", "[{k: a, v: 1}, {k: b, v: 1}]"],
])("keeping the defaults %s in %s gives %s", (defaults, own, expected) => {
  const list = readValue(own).value;
  expect(printFlow(withDropped(list, droppedItems(readValue(defaults).value, list)))).toBe(expected);
});
