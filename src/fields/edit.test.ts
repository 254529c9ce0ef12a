import { describe, expect, test } from "vitest";
import { editValues } from "./edit.ts";
import { readValuesFile } from "./read.ts";
import { withValueAt, fromJson } from "./value.ts";

const map = (object) => new Map(Object.entries(object));
const edit = (text, path, value) => editValues(text, withValueAt(readValuesFile(text).value, path, value));
const cases = (table) =>
  test.each(table)("%s", (_, before, path, value, after) => expect(edit(before, path, value)).toBe(after));

// prettier-ignore
describe("replacing", () => cases([
  ["keeps the comment and its spacing", "a:   1   # one\nb: 2\n", ["a"], 3, "a:   3   # one\nb: 2\n"],
  ["keeps single quotes", "a: 'x'\n", ["a"], "it's", "a: 'it''s'\n"],
  ["keeps double quotes", 'a: "x"\n', ["a"], "y", 'a: "y"\n'],
  ["keeps an anchor", "a: &n 1\n", ["a"], 2, "a: &n 2\n"],
  ["drops a tag that would change the type", "a: !!str 1\n", ["a"], 2, "a: 2\n"],
  ["fills an empty value", "a:  # note\nb: 1\n", ["a"], "x", "a: x  # note\nb: 1\n"],
  ["stays in flow style", "a: {b: 1,  c: [x, z]}\n", ["a", "c", 1], "p,q", 'a: {b: 1,  c: [x, "p,q"]}\n'],
  ["changes the duplicate that counts", "a: 1\na: 2\n", ["a"], 3, "a: 1\na: 3\n"],
  ["finds a key by what Helm reads", "on: 1\n", ["true"], 2, "on: 2\n"],
  ["finds a key with dots", "a.b/c: 1\na:\n  b/c: 1\n", ["a.b/c"], 2, "a.b/c: 2\na:\n  b/c: 1\n"],
  ["finds an explicit key", "? a\n: 1\nb: 2\n", ["a"], 3, "? a\n: 3\nb: 2\n"],
  ["writes lines as a block", "a: x # c\nb: 1\n", ["a"], "p\nq\n", "a: | # c\n  p\n  q\nb: 1\n"],
  ["writes no block above indented comments", 'a: ""\n  # c\n', ["a"], "p\nq", 'a: "p\\nq"\n  # c\n'],
  ["writes no block above stray spaces", "a: x\n\n      \nb: 1\n", ["a"], "p\nq\n", 'a: "p\\nq\\n"\n\n      \nb: 1\n'],
  ["replaces a block", "a: |\n  # text\n  q\n\nb: 1\n", ["a"], "x", "a: x\n\nb: 1\n"],
  ["keeps the comments of a map that goes", "a:\n  # c\n  b: 1\n", ["a"], null, "a: null\n# c\n"],
  ["reads under-indented quoted text", 'a:\n  b: "x\ny"\n  c: 1\n', ["a", "b"], "z", 'a:\n  b: "z"\n  c: 1\n'],
  ["writes to the last document that has the key", "a: 1\n---\na: 2\n", ["a"], 3, "a: 1\n---\na: 3\n"],
]));

// prettier-ignore
describe("adding", () => cases([
  ["to an empty file", "", ["a", "b"], 1, "a:\n  b: 1\n"],
  ["after a file's comments", "# mine", ["a"], 1, "# mine\na: 1\n"],
  ["to a file that is {}", "{}\n", ["a"], 1, "a: 1\n"],
  ["with a BOM and CRLF", "\ufeffa: 1\r\n", ["b", "c"], 2, "\ufeffa: 1\r\nb:\r\n  c: 2\r\n"],
  ["in the file's indentation", "a:\n    b: 1\n", ["c", "d"], 2, "a:\n    b: 1\nc:\n    d: 2\n"],
  ["in the file's list style", "a:\n- 1\n", ["b"], [map({ c: 1, d: 2 })], "a:\n- 1\nb:\n- c: 1\n  d: 2\n"],
  ["before the next key's comment", "a:\n  b: 1\n\n# c\nc: 1\n", ["a", "d"], 2, "a:\n  b: 1\n  d: 2\n\n# c\nc: 1\n"],
  ["to an empty map", "a: {} # c\n", ["a", "b"], 1, "a: # c\n  b: 1\n"],
  ["to a flow list", "a: [1, 2]\n", ["a", 2], 3, "a: [1, 2, 3]\n"],
  ["to JSON", '{\n  "a": 1\n}\n', ["b"], 2, '{\n  "a": 1,\n  "b": 2\n}\n'],
  ["to the first document, which Helm 3 reads too", "a: 1\n---\nb: 2\n", ["c"], 3, "a: 1\nc: 3\n---\nb: 2\n"],
]));

// prettier-ignore
describe("removing", () => cases([
  ["keeps comments", "# top\na:\n  # why\n  b: 1 # one\nc: 2\n", ["a"], undefined, "# top\n  # why\n# one\nc: 2\n"],
  ["the last key", "a: 1\n", ["a"], undefined, ""],
  ["every duplicate", "a: 1\nb: 2\na: 3\n", ["a"], undefined, "b: 2\n"],
  ["a list's item", "a:\n  - 1\n  - 2\n  - 3\n", ["a", 1], undefined, "a:\n  - 1\n  - 3\n"],
  ["a list's only item", "a:\n  - 1\n", ["a", 0], undefined, "a: []\n"],
  ["the key on a dash's line", "a:\n- b: 1\n  c: 2\n", ["a", 0, "b"], undefined, "a:\n- c: 2\n"],
  ["from a flow map", "a: {b: 1, c: 2}\n", ["a", "c"], undefined, "a: {b: 1}\n"],
  ["below a block", "a: |\n  x\nb:\n  # c\n  d: 1\n", ["b"], undefined, "a: |\n  x\n# c\n"],
]));

// prettier-ignore
describe("anchors", () => cases([
  ["a scalar alias is replaced", "a: &n 1\nb: *n\nc: *n\n", ["b"], 2, "a: &n 1\nb: 2\nc: *n\n"],
  ["a map alias becomes a merge", "a: &n\n  x: 1\n  z: 1\nb: *n\n", ["b", "x"], 2, "a: &n\n  x: 1\n  z: 1\nb:\n  <<: *n\n  x: 2\n"],
  ["an anchor's users keep their value", "a: &n 1\nb: *n\n", ["a"], 2, "a: &n 2\nb: 1\n"],
  ["and outlive the anchor", "a: &n\n  x: 1\nb: *n\nc:\n  <<: *n\n  z: 2\n", ["a"], undefined, "b:\n  x: 1\nc:\n  z: 2\n  x: 1\n"],
  ["a merged key can go", "a: &n {x: 1, z: 2}\nb:\n  <<: *n\n", ["b", "x"], undefined, "a: &n {x: 1, z: 2}\nb:\n  z: 2\n"],
  ["a later merge gives way", "a: &n {x: 1}\nb:\n  x: 0\n  <<: *n\n", ["b", "x"], 2, "a: &n {x: 1}\nb:\n  x: 2\n"],
]));

test.each([
  "1.10",
  "no",
  "y",
  "0755",
  "0x1F",
  "1_000",
  "12345678901234567890",
  "1e3",
  "~",
  "null",
  "",
  " a",
  "a: b",
  "a #b",
  "*a",
  ".inf",
])("the text %j is quoted", (text) => expect(edit("", ["a"], text)).toBe(`a: ${JSON.stringify(text)}\n`));

test.each(["v1.10", "1.2.3", "500m", "http://a/b?c=d", "two words", "é"])("the text %j needs no quotes", (text) =>
  expect(edit("", ["a"], text)).toBe(`a: ${text}\n`),
);

test("a broken file is never written to", () => {
  expect(editValues("a: [1", map({ a: 1 }))).toBeUndefined();
});

test("a block of text at the end of a file without a final line break keeps its own, in Helm 3 too", () => {
  expect(editValues("motd: |\n  old", new Map([["motd", "a\nb\n"]]), 3)).toBe("motd: |\n  a\n  b\n");
});

test("a file of JSON stays JSON", () => {
  const after = { port: "http", image: { tag: "1", policy: "Always" }, args: ["a"], extra: { on: [true] } };
  const edited = editValues(JSON.stringify({ port: 1, image: { tag: "1" }, args: [] }, null, "\t"), fromJson(after));
  expect(JSON.parse(edited)).toEqual(after);
  expect(edited).toContain('\n\t\t"policy": "Always"\n');
});
