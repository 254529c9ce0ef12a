import fc from "fast-check";
import { expect, test } from "vitest";
import { assign } from "../merge.ts";
import { nodesAlong, resolveNodes } from "../nodes.ts";
import { printFlow } from "../print.ts";
import { readValuesFile } from "../read.ts";
import { childShape } from "../shape.ts";
import { treeOf } from "../testing.ts";
import { isVisible } from "../visibility.ts";
import { readSchema } from "./schema.ts";

const shapeAt = (schema, ...path) => path.reduce(childShape, treeOf({ schema }).shape);
const read = (text) => readValuesFile(text).value;

// prettier-ignore
test.each([
  [{ type: ["array", "null"], title: "T" }, { types: ["list", "null"], title: "T" }],
  [{ enum: ["x", 1] }, { types: ["string", "integer"], choices: ["x", 1] }],
  [{ type: "integer", exclusiveMinimum: 0, maximum: 9, exclusiveMaximum: true }, { types: ["integer"], minimum: 1, maximum: 8 }],
  [{ format: "password", minLength: 8 }, { meaning: "credential", minLength: 8 }],
  [{ allOf: [{ type: "number", minimum: 1 }, { type: ["integer", "null"], minimum: 2 }] }, { types: ["integer"], minimum: 2 }],
  [{ oneOf: [{ const: "x", title: "X" }, { const: "y" }, { type: "null" }] }, { types: ["string", "null"], choices: ["x", "y", null] }],
  [{ anyOf: [{ enum: ["x"] }, { type: "string" }] }, { types: ["string"], suggestions: ["x"] }],
  [{ anyOf: [{ type: "integer", minimum: 1 }, { type: "string" }] }, { types: ["integer", "string"], minimum: 1 }],
  [{ anyOf: [{ type: "integer", minimum: 1 }, true] }, {}],
  [{ $ref: "#/$defs/a~1b%20c", description: "Own" }, { types: ["boolean"], description: "Own" }],
  [{ $ref: "#named" }, { types: ["string"] }],
  [{ $ref: "bundled.json" }, { types: ["number"] }],
  [{ $ref: "https://example.com/s.json" }, {}],
  [{ $ref: "#/properties/a" }, {}],
  [{ type: 3, enum: "x", minimum: "1", title: [], properties: 1 }, {}],
  [{ render: "slider", sliderMax: 64, sliderUnit: "Gi" }, { slider: { minimum: 1, maximum: 64, step: 1, unit: "Gi" } }],
])("%j", (a, expected) => {
  const $defs = {
    "a/b c": { type: "boolean", description: "Shared" },
    anchored: { $anchor: "named", type: "string" },
    bundled: { $id: "bundled.json", $ref: "#/$defs/inner", $defs: { inner: { type: "number" } } },
  };
  expect(shapeAt({ properties: { a }, $defs }, "a")).toEqual(expected);
});

test("a shared definition is required only where it is", () => {
  const use = { $ref: "#/$defs/d" };
  const schema = { properties: { a: use, b: use }, allOf: [{ required: ["a"] }], $defs: { d: { type: "string" } } };
  expect(["a", "b"].map((key) => shapeAt(schema, key).isRequired)).toEqual([true, undefined]);
});

test("what only one alternative demands is no demand, unless the others are no maps", () => {
  const strict = { type: "object", required: ["a"], properties: { a: { const: 1 } } };
  expect(shapeAt({ oneOf: [strict, { required: ["b"] }] }, "a")).toEqual({ types: ["integer"], suggestions: [1] });
  expect(shapeAt({ oneOf: [strict, { type: "null" }] }, "a")).toMatchObject({ choices: [1], isRequired: true });
});

test("other keys and items have shapes", () => {
  const schema = { patternProperties: { "^(a+)+$": { items: { type: "integer" } } }, additionalProperties: false };
  expect(shapeAt(schema, "any", 3).types).toEqual(["integer"]);
});

test("a schema may refer to itself", () => {
  const schema = { properties: { name: { type: "string" }, routes: { items: { $ref: "#" } } } };
  expect(shapeAt(schema, "routes", 0, "routes", 1, "name").types).toEqual(["string"]);
});

test("values that only the schema has are fields, which keep their place and leave no trace", () => {
  const properties = { a: { description: "Schema" }, b: { title: "B" }, c: { properties: { d: {} } }, e: {} };
  const tree = treeOf({ values: "# Comment\na: 1\n", schema: { properties } });
  const root = resolveNodes(tree, [read("e: 1")], 0);
  expect(root.children.map(({ name, field }) => [name, field?.help.text])).toEqual([
    ["a", "Comment"],
    ["b", "B"],
    ["c", ""],
    ["e", undefined],
  ]);
  expect(nodesAlong(root, ["c", "d"]).at(-1)).toMatchObject({ name: "c.d", value: null, changes: 0 });
  expect(printFlow(assign(tree.defaults, read(""), ["c", "d"], 2))).toBe("{c: {d: 2}}");
});

test("a subchart's schema applies below its name, and adds no field to its globals", () => {
  const properties = { on: { hidden: "off" }, global: { properties: { zone: {} } } };
  const tree = treeOf({}, { prefix: ["db"], schema: { properties } });
  expect(tree.fields.get("db").unsetKeys).toEqual(["on"]);
  expect(["db", "on"].reduce(childShape, tree.shape).visibleIf[0][0].path).toEqual(["db", "off"]);
});

const conditions = [{ path: "a/b", value: "x" }, { path: "c" }];
test.each([
  ["c", [true, true, false]],
  [{ path: "a/b", value: "x" }, [true, false, false]],
  [{ conditions }, [true, true, false]],
  [{ conditions, operator: "or" }, [true, false, false]],
  [{ conditions, operator: "nor" }, [false, true, true]],
  [{ event: "upgrade" }, [true, true, true]],
])("Kubeapps' hidden: %j", (hidden, expected) => {
  const { visibleIf } = shapeAt({ properties: { z: { hidden } } }, "z");
  expect(["", "a: {b: x}", "{a: {b: x}, c: true}"].map((text) => isVisible(visibleIf, read(text)))).toEqual(expected);
});

test("Kubeapps' form makes groups", () => {
  const db = { form: true, title: "Database", properties: { disk: { properties: { size: { form: true } } }, x: {} } };
  expect(treeOf({ schema: { properties: { user: { form: true }, db } } }).groups).toEqual([
    { title: "General", paths: [["user"]] },
    { title: "Database", paths: [["db", "disk", "size"]] },
  ]);
});

test.each([
  ["a long chain of references", 20_000, (next) => next],
  ["a long chain of properties", 20_000, (next) => ({ properties: { a: next } })],
  ["doubling alternatives", 200, (next) => ({ anyOf: [next, { ...next }], allOf: [next, { ...next }] })],
  ["doubling properties", 200, (next) => ({ properties: { a: next, b: next, c: { allOf: [next, { $ref: "#" }] } } })],
])("%s give a tree that can be cloned", (_, length, link) => {
  const $defs = Array.from({ length }, (_, index) => link({ $ref: `#/$defs/${(index + 1) % length}` }));
  const tree = structuredClone(treeOf({ schema: { type: "object", $ref: "#/$defs/0", $defs } }));
  expect(tree.shape.types).toEqual(["map"]);
  expect(tree.fields.size).toBeLessThan(6000);
});

test("a text that is no JSON is no schema", () => expect(readSchema("{")).toBeUndefined());

test("no arrangement of keywords breaks the tree", () => {
  const keyword = fc.constantFrom(
    ..."type enum const properties items allOf anyOf then required $ref $id hidden conditions path form a".split(" "),
  );
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 5 },
      fc.constantFrom(null, true, false, 1, "a", "object", "#", "#/properties/a", "#/%", "//["),
      fc.array(tie("json"), { maxLength: 3 }),
      fc.dictionary(keyword, tie("json"), { maxKeys: 5 }),
    ),
  }));
  const keepsDefaults = (schema) => {
    const root = resolveNodes(structuredClone(treeOf({ values: "a: {a: [1]}", schema })), [], 0);
    expect(printFlow(root.value)).toBe("{a: {a: [1]}}");
  };
  fc.assert(fc.property(fc.dictionary(keyword, json), keepsDefaults), { seed: 1, numRuns: 300 });
});
