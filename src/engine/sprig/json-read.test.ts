import fc from "fast-check";
import { expect, test } from "vitest";
import { LimitError, LIMITS } from "../../core/budget.ts";
import { encodeUtf8 } from "../../core/bytes.ts";
import { fromData } from "../gotemplate/values.ts";
import { JsonError, readJson, readJsonPrefix } from "./json-read.ts";
import { writeJson } from "./json-write.ts";

test("an error has the offset of the byte at fault", () => {
  expect(() => readJson('{"a": 1,\n}')).toThrow(expect.objectContaining({ offset: 9 }));
});

test("a prefix ends where its value does", () => {
  expect(readJsonPrefix('a= {"b": [1]},c=2', 2)).toEqual({ data: new Map([["b", [1]]]), end: 13 });
  expect(readJsonPrefix("a=12,b", 2)).toEqual({ data: 12, end: 4 });
});

test("nesting is read up to the limit, and no further", () => {
  const lists = (depth) => "[".repeat(depth) + "]".repeat(depth);
  expect(readJson(lists(LIMITS.nesting))).toHaveLength(1);
  expect(() => readJson(lists(1e5))).toThrow(LimitError);
});

test("what is written reads back the same", () => {
  const readsBack = (json, style) => {
    const data = readJson(encodeUtf8(json));
    expect(readJson(writeJson(fromData(data), style))).toEqual(data);
  };
  const inputs = [fc.json({ stringUnit: "binary" }), fc.constantFrom("compact", "pretty", "raw")];
  fc.assert(fc.property(...inputs, readsBack), { seed: 1, numRuns: 500 });
});

test("garbage gives data or a JsonError", () => {
  const unit = fc.constantFrom(...Array.from('{}[]:,"\\-+.eE01 \nu\xff'), "null", "\\u00e9", "\\ud800");
  const check = (text) => {
    try {
      readJson(text);
    } catch (error) {
      expect(error).toBeInstanceOf(JsonError);
    }
  };
  fc.assert(fc.property(fc.string({ unit }), check), { seed: 1, numRuns: 3000 });
});
