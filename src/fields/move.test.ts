import { expect, test } from "vitest";
import { editReadPart } from "./edit.ts";
import { moveKey } from "./move.ts";

// prettier-ignore
test.each([
  ["renames in place", "# a\nimge: # b\n  tag: '1.10'\nz: 1\n", "imge", "image", "# a\nimage: # b\n  tag: '1.10'\nz: 1\n"],
  ["renames in a flow map", "a: {tagg: 1.10, b: 2}\n", "a/tagg", "a/tag", "a: {tag: 1.10, b: 2}\n"],
  ["renames in a list's item", "a:\n  - hots: x\n", "a/0/hots", "a/0/host", "a:\n  - host: x\n"],
  ["takes comments and style down", "r:\n  # c\n  cpu: '1' # d\n\n  s: |\n    x\nweb:\n  a: 1\n", "r", "web/r", "web:\n  a: 1\n  r:\n    # c\n    cpu: '1' # d\n\n    s: |\n      x\n"],
  ["takes out a parent that it empties", "z: 1\r\nweb:\r\n  r:\r\n    - 1.10\r\n", "web/r", "r", "z: 1\r\nr:\r\n  - 1.10\r\n"],
  ["unfolds a dotted key", "image.tag: 'v1'\n", "image.tag", "image/tag", "image:\n  tag: 'v1'\n"],
  ["merges into a map that exists", "image:\n  a: 1\nimge:\n  b: 2\n", "imge", "image", "image:\n  a: 1\n  b: 2\n"],
  ["replaces a value that exists", "tag: 1\ntagg: 2\n", "tagg", "tag", "tag: 2\n"],
])("moving a key %s", (_, text, from, to, moved) => {
  const path = (name) => name.split("/").map((key) => (key === "0" ? 0 : key));
  expect(moveKey(text, path(from), path(to))).toBe(moved);
});

test.each([
  ["a: 1\n---\nb: 2\n", "[a: 1\n]---\nb: 2\n"],
  ["# c\n---\na: 1\n---\nb: 2\n", "[# c\n---\na: 1\n]---\nb: 2\n"],
  ["---\n---\nb: 2\n", "[---\n]---\nb: 2\n"],
  ["# c\n", "[# c\n]"],
])("for Helm 3, an edit of %j is given the first document", (text, marked) => {
  expect(editReadPart(text, 3, (part) => `[${part}]`)).toBe(marked);
});
