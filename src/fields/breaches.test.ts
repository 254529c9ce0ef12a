import { expect, test } from "vitest";
import { breachesIn } from "./breaches.ts";
import { defaultNodes, resolveNodes } from "./nodes.ts";
import { readValuesFile } from "./read.ts";
import { treeOf } from "./testing.ts";

const tree = treeOf({
  values: "web: {workers: 0, name: a}\npassword: abc\n",
  questions: `questions:
- { variable: web.workers, type: int, min: 1, max: 8 }
- { variable: web.name, max_length: 3, valid_chars: a-z }
- { variable: password, type: password, invalid_chars: "@" }`,
});

test.each([
  ["web: {name: abc}", []],
  ["web: {workers: 9, name: abcd}", ["web.workers should be 1 to 8.", "web.name should be at most 3 characters long."]],
  ["web: {name: a_B}", ["web.name should not have “_”, “B”."]],
  ["password: a@b", ["password has characters that the chart does not allow."]],
])("%s has the breaches %j", (text, messages) => {
  const root = resolveNodes(tree, [readValuesFile(text).value], 0, defaultNodes(tree));
  expect(breachesIn(root).map(({ message }) => message)).toEqual(messages);
});
