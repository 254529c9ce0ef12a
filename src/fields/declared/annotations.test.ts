import { expect, test } from "vitest";
import { childShape } from "../shape.ts";
import { treeOf } from "../testing.ts";

const shapeOf = (values) => childShape(treeOf({ values }).shape, "a");

// prettier-ignore
test.each([
  ["# -- (int) Pods\na:\n", { types: ["integer"] }],
  ["# a -- (string/int) Port\n\na:\n", { types: ["string", "integer"] }],
  ["# -- (tpl/object) Text\na:\n", undefined],
  ["# -- (list) Wrongly\na: {}\n", { types: ["list", "map"] }],
  ["## @param a [array,nullable] Text\na: []\n", { types: ["list", "null"] }],
  ["## @param a [default: NAME] Text\na: x\n", undefined],
  ["# +docs:type=string\na:\n", { types: ["string"] }],
  ["a: # @schema type:[integer, null]; minimum:0;required:true\n", { types: ["integer", "null"], minimum: 0, isRequired: true }],
  ["# @schema item:string;itemEnum:[p, q]\na: []\n", { items: { types: ["string"], choices: ["p", "q"] } }],
  ["# @schema\n# enum:\n#   - p\n#   - q\n# @schema\n# -- Text\na: p\n", { types: ["string"], choices: ["p", "q"] }],
  ["\ufeff# @schema\r\n# type: boolean\r\n# @schema\r\na:\r\n", { types: ["boolean"] }],
  ["# @schema\n# type: [\n# @schema\na: 1\n", {}],
])("%j", (values, expected) => expect(shapeOf(values)).toEqual(expected));

test("the schema beats a comment", () => {
  const { shape } = treeOf({
    values: "a: # @schema type:string;title:T\n",
    schema: { properties: { a: { type: "integer" } } },
  });
  expect(childShape(shape, "a")).toEqual({ types: ["integer"], title: "T" });
});

test.each([
  ["Allowed values: `soft` or `hard`", '""', ["soft", "hard"]],
  ["Size (allowed values: none, small, 2xl). More", "none", ["none", "small", "2xl"]],
  ["Mode (allowed values: ON, OFF | default: ON)", '"ON"', ["ON", "OFF"]],
  ['Format. (Options: "plain", "json")', "", ["plain", "json"]],
  ["Valid values are 1, 2, and 3", "2", [1, 2, 3]],
  ["Can be one of: Fast (default), Slow.", "Fast", ["Fast", "Slow"]],
  ["Set either `minAvailable` or `maxUnavailable`", '""', undefined],
  ["Use either this or that", '""', undefined],
  ["Valid values are numbers or names of ports", '""', undefined],
  ["One of `p`, `q`", "r", undefined],
])("choices in %j", (help, value, expected) =>
  expect(shapeOf(`# ${help}\na: ${value}\n`)?.suggestions).toEqual(expected),
);

test("sections, and values kept out of the documentation", () => {
  const { fields } = treeOf({
    values: "## @section First\n\na: 1\n# @section -- Own\nb: 1\n# +docs:section=Last\n\n# @ignored\nc: 1\n",
  });
  expect(["a", "b", "c"].map((name) => fields.get(name).section)).toEqual(["First", "Own", "Last"]);
  expect(["b", "c"].map((name) => fields.get(name).isUndocumented)).toEqual([false, true]);
});

test("a commented-out property is a field", () => {
  const { fields } = treeOf({
    values:
      "a:\n  b:\n    c: 1\n\n  # Kept\n  # +docs:property\n  # limit: 1\n\n# +docs:property=x.y\n# Named\n\nz: 1\n",
  });
  expect(fields.get("a").unsetKeys).toEqual(["limit"]);
  expect(fields.get("a.limit").help).toMatchObject({ text: "Kept", example: "limit: 1" });
  expect(fields.get("x.y").help.text).toBe("Named");
});
