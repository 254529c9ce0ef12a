import { expect, test } from "vitest";
import { stringify } from "yaml";
import { readYaml } from "../../yaml/read.ts";
import { cuttingOf } from "./documents.ts";
import { editListItem } from "./lists.ts";
import { resourcesIn } from "./resources.ts";

const items = Array.from({ length: 40 }, (_, at) => ({
  kind: "Pod",
  metadata: { name: `p${at}` },
  a: "- b\n".repeat(150),
}));
const LIST = stringify({ apiVersion: "v1", items, kind: "List" }, { indentSeq: false });
const read = (text) => resourcesIn({ file: "", text });

test.each([
  LIST,
  LIST.replaceAll("\n", "\r\n"),
  LIST.replace("- kind: Pod", "- kind: Pod\n# between\n\n  b: 1"),
  LIST.replace("- kind: Pod", '- kind: Pod\n  b: "one\n- two"'),
  LIST.replace("name: p1\n", "name: &n p1\n").replace("name: p2\n", "name: *n\n"),
])("a long List reads as it would whole, %#", (text) => {
  const resources = read(`${text}---\nkind: Last\n`);
  expect(resources.slice(0, -1).map(({ data }) => data)).toEqual(readYaml(text).get("items"));
  expect(resources.at(-1).linesAbove).toBe(text.split("\n").length - 1);
});

test("an edit to one item leaves the others the same objects, and a fault has its line", () => {
  const edited = editListItem(LIST, 3, (alone) => alone.replace("name: p", "name: q"));
  expect(edited).toBe(LIST.replace("name: p3\n", "name: q3\n"));
  const [before, after] = [read(LIST), read(edited)];
  expect(after.filter(({ data }, at) => data !== before[at].data).map(({ name }) => name)).toEqual(["q3"]);
  expect(editListItem(LIST, 3, () => "items: []\n")).toBeUndefined();
  const line = LIST.split("\n").indexOf("    name: p3") + 1;
  expect(() => read(LIST.replace("name: p3\n", "name: a: b\n"))).toThrow(
    expect.objectContaining({
      diagnostics: [expect.objectContaining({ location: expect.objectContaining({ line }) })],
    }),
  );
});

test("an item's lines move with those above it", () => {
  for (const text of [LIST, LIST.replace("name: p1\n", "name: p1\n    more: 1\n")]) {
    const resource = read(text)[5];
    const { skipped, text: own } = cuttingOf(resource);
    expect(own.split("\n", 3)).toEqual(["kind: Pod", "metadata:", "  name: p5"]);
    expect(text.split("\n")[resource.linesAbove + skipped + 2]).toBe("    name: p5");
  }
});

test("JSON's own escapes are read", () => {
  expect(read(String.raw`{"kind": "A", "metadata": {"name": "\ud83d\ude00\/\\/"}}`)[0].name).toBe("😀/\\/");
});
