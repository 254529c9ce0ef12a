import { expect, test } from "vitest";
import { printFlow } from "./print.ts";
import { readValue } from "./read.ts";
import { nextItem, startingValue } from "./starting-value.ts";

test.each([
  [{}, undefined],
  [{ types: ["null", "boolean"] }, false],
  [{ types: ["integer"], minimum: 1 }, 1],
  [{ types: ["number"], maximum: -2 }, -2],
  [{ choices: ["", "TCP"] }, "TCP"],
])("%j starts as %j", (shape, expected) => {
  expect(startingValue(shape)).toBe(expected);
});

test("a shape that requires itself has an end", () => {
  const shape = { isRequired: true, properties: new Map() };
  shape.properties.set("a", shape);
  expect(printFlow(startingValue(shape))).toBe("{a: {a: {a: {}}}}");
});

test("an item takes its keys from the one before, and keeps its choices", () => {
  const shape = { properties: new Map([["kind", { choices: ["x", "z"] }]]) };
  expect(printFlow(nextItem(shape, readValue("{id: a, kind: z}").value))).toBe('{id: "", kind: z}');
});
