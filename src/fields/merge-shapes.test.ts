import { expect, test } from "vitest";
import { mergeShapes } from "./merge-shapes.ts";

test("each fact comes from the preferred shape that has it, at every depth", () => {
  const preferred = { title: undefined, others: { types: ["string"] } };
  const other = { title: "T", properties: new Map([["a", { types: ["integer"], minimum: 1 }]]) };
  expect(mergeShapes(preferred, other)).toEqual({
    title: "T",
    others: { types: ["string"] },
    properties: new Map([["a", { types: ["string"], minimum: 1 }]]),
  });
  expect(preferred).not.toHaveProperty("properties");
});

function ring(length, facts) {
  const shapes = Array.from({ length }, () => ({ ...facts }));
  shapes.forEach((shape, index) => {
    shape.items = shapes[(index + 1) % length];
    shape.others = shapes[(index * 2) % length];
  });
  return shapes[0];
}

test.each([
  [1, 2],
  [1009, 1013],
])("rings of %d and %d shapes merge", (first, second) => {
  expect(mergeShapes(ring(first, { minimum: 1 }), ring(second, { maximum: 2 })).items.items).toMatchObject({
    minimum: 1,
    maximum: 2,
  });
});
