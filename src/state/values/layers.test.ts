import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { activeText, useLayers } from "./layers.ts";

const { open, select, setText, endRun, undo, redo } = useLayers.getState();
const text = () => activeText(useLayers.getState());

beforeEach(() =>
  open([
    { name: "base.yaml", text: "base" },
    { name: "prod.yaml", text: "" },
  ]),
);

test("a run of typing is one step", () => {
  for (const typed of ["a", "ab"]) setText(typed, "field");
  endRun();
  for (const typed of ["abc", "abcd"]) setText(typed, "field");
  undo();
  expect(text()).toBe("ab");
  undo();
  expect(useLayers.getState()).toMatchObject({ canUndo: false, canRedo: true });
});

test("undo goes to the layer that it changes", () => {
  setText("x");
  select(0);
  undo();
  expect(useLayers.getState()).toMatchObject({ active: 1, layers: [{ text: "base" }, { text: "" }] });
});

test("the history forgets its oldest steps", () => {
  for (let step = 1; step <= 1200; step++) setText(String(step));
  while (useLayers.getState().canUndo) undo();
  expect(text()).toBe("200");
});

test("undo and redo pass through every text", () => {
  const padding = "x".repeat(3000);
  fc.assert(
    fc.property(fc.uniqueArray(fc.string({ minLength: 1 })), (middles) => {
      const texts = ["", ...middles].map((middle) => padding + middle + padding);
      open([{ name: "values.yaml", text: texts[0] }]);
      for (const next of texts) setText(next);
      const walk = (move) => texts.map(() => [text(), move()][0]);
      expect(walk(undo)).toEqual(texts.toReversed());
      expect(walk(redo)).toEqual(texts);
    }),
    { seed: 1 },
  );
});
