import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LimitError, LIMITS, stepsLeft, withBudget } from "../../../core/budget.ts";
import { lowerStepLimit } from "../../../core/testing.ts";
import { encodeUtf8 } from "../../../core/bytes.ts";
import { jsonToData } from "./json.ts";
import { compileSchema } from "./validate.ts";

const compile = (schema) => compileSchema(encodeUtf8(JSON.stringify(schema)));
const check = (schema, values) => withBudget(() => compile(schema).validate(jsonToData(values)));

describe("violations", () => {
  test("all come at once, each with its path", () => {
    const schema = {
      required: ["name"],
      additionalProperties: false,
      properties: { ports: { items: { type: "integer", maximum: 10 } }, mode: { enum: ["a", "b"] } },
    };
    expect(check(schema, { ports: ["x", 1, 11], mode: "c", é: 1 })).toEqual([
      { path: ["name"], message: '"name" is required' },
      { path: ["ports", 0], message: "expected a whole number, but found a string" },
      { path: ["ports", 2], message: "expected at most 10" },
      { path: ["mode"], message: 'expected "a" or "b", but found another string' },
      { path: ["é"], message: 'the schema does not allow the key "é"' },
    ]);
  });

  test("alternatives are narrowed to the one of the right type", () => {
    const schema = { properties: { a: { anyOf: [{ type: "string" }, { type: "object", required: ["b"] }] } } };
    expect(check(schema, { a: {} })).toEqual([{ path: ["a", "b"], message: '"b" is required' }]);
    expect(check(schema, { a: true })).toEqual([
      { path: ["a"], message: "expected a string or a map, but found true" },
    ]);
  });

  test("none repeats a string", () => {
    const rules = [{ type: "null" }, { const: 1 }, { pattern: "^x" }, { maxLength: 1 }, { not: {} }];
    const violations = check({ properties: { a: { allOf: rules, oneOf: rules } } }, { a: "hunter2" });
    expect(violations).toHaveLength(6);
    expect(JSON.stringify(violations)).not.toContain("hunter2");
  });

  test("integers from --set are compared exactly", () => {
    const schema = compileSchema('{"additionalProperties": {"type": "integer", "maximum": 9007199254740992}}');
    const values = new Map([
      ["a", 9007199254740992n],
      ["b", 9007199254740993n],
    ]);
    expect(schema.validate(values).map(({ path }) => path)).toEqual([["b"]]);
  });
});

test.each([
  ['{"properties": {"a/b": {"type": "text"}}}', "#/properties/a~1b/type must be one of"],
  ['{"items": {"pattern": "(?=a)"}}', "#/items/pattern has a regular expression that Go cannot read"],
  ['{"not": {"$ref": "#/$defs/a"}}', '#/not/$ref refers to "#/$defs/a", which is not in the schema'],
  ['{"$ref": "other.json"}', "Helm reads no other file"],
])("the schema %j is refused with its place", (json, message) => {
  expect(() => compileSchema(json)).toThrow(message);
});

test("remote references accept anything, and those in use are listed", () => {
  const schema = compile({
    properties: { a: { $ref: "https://example.com/a.json#/b" } },
    $defs: { unused: { $ref: "https://example.com/unused.json" } },
  });
  expect(schema.skippedReferences).toEqual(["https://example.com/a.json"]);
  expect(schema.validate(jsonToData({ a: 1 }))).toEqual([]);
});

describe("kept outcomes", () => {
  const tree = { type: ["object", "integer"], minimum: 0, maxProperties: 2, additionalProperties: { $ref: "#" } };

  test("an unchanged subtree costs nothing the second time", () => {
    const schema = compile({ additionalProperties: { items: { type: "integer" } } });
    const large = Array.from({ length: 10_000 }, (_, i) => i);
    const cost = () => withBudget(() => (schema.validate(new Map([["a", large]])), LIMITS.steps - stepsLeft()));
    expect(cost()).toBeGreaterThan(10_000);
    expect(cost()).toBeLessThan(100);
  });

  test("a subtree that moves is reported as by a fresh schema", () => {
    const kept = compile(tree);
    const property = fc.property(fc.jsonValue({ maxDepth: 3 }), (json) => {
      const shared = jsonToData(json);
      kept.validate(shared);
      const values = new Map([
        ["a", shared],
        ["b", new Map([["c", shared]])],
      ]);
      expect(kept.validate(values)).toEqual(compile(tree).validate(values));
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("hostile schemas meet a limit", () => {
  const chain = (length, link) => ({
    properties: { a: { $ref: "#/$defs/0" } },
    $defs: Object.fromEntries(
      Array.from({ length: length + 1 }, (_, i) => [
        i,
        i < length ? link({ $ref: `#/$defs/${i + 1}` }) : { type: "null" },
      ]),
    ),
  });

  test.each([
    ["references that double", chain(60, (next) => ({ allOf: [next, next] })), 1],
    ["violations that double", chain(60, (next) => ({ allOf: [next, next] })), {}],
    ["a long chain of references", chain(20_000, (next) => next), 1],
  ])("%s", (_, schema, a) => {
    lowerStepLimit();
    expect(() => check(schema, { a })).toThrow(LimitError);
  });

  test("deep nesting", () => {
    expect(() => compileSchema(`${'{"not":'.repeat(50_000)}{}${"}".repeat(50_000)}`)).toThrow(LimitError);
  });
});
