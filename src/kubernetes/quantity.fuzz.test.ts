import { expect, test } from "vitest";
import { fuzz, mangled } from "../core/fuzzing.ts";
import { parseQuantity } from "./quantity.ts";

test("any text is a number or no quantity", () =>
  fuzz(mangled(["250m", "1.5Gi", "-.5e+3", "12E"]), 300, (text) => expect(parseQuantity(text)).not.toBeNaN()));
