import { expect, test } from "vitest";
import { faultOfImage } from "./image.ts";

const DIGEST = `sha256:${"0".repeat(64)}`;

// The verdicts are those of `kubectl run --image`.
test.each(["Reg/a", "a_b.io/c", "[::1]:5000/a", "a--b", "a:_x", `a:${"x".repeat(128)}`, `a:1@${DIGEST}`, "a:5000"])(
  "%s is an image",
  (image) => expect(faultOfImage(image)).toBeUndefined(),
);

test.each([
  "A",
  "a/B",
  "a_b.io:5/c",
  "-a.io/b",
  "a-.io/b",
  "a.io:x/b",
  "a___b",
  "a..b",
  "a//b",
  "a/",
  "a:.x",
  `a:${"x".repeat(129)}`,
  "a:1+b",
  `a@${DIGEST}@x`,
  "a@sha256:0",
  `a@${"0".repeat(64)}`,
])("%s is none", (image) => expect(faultOfImage(image)).toBeDefined());
