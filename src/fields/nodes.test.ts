import { expect, test } from "vitest";
import { HELM_CONVENTIONS } from "../engine/helm/conventions.ts";
import { isSecret } from "./credentials.ts";
import { assign, reset } from "./merge.ts";
import { defaultNodes, nodesAlong, resolveNodes } from "./nodes.ts";
import { printFlow } from "./print.ts";
import { expectationOfKey, readTyped } from "./quoting.ts";
import { readValuesFile } from "./read.ts";
import { searchNodes } from "./search.ts";
import { treeOf } from "./testing.ts";
import { buildFieldTree } from "./tree.ts";

const read = (text) => readValuesFile(text).value;
const tree = buildFieldTree({
  conventions: HELM_CONVENTIONS,
  declarations: [],
  defaults: [
    {
      prefix: [],
      text: "sidecar:\n  image: {tag: v1}\n# The tag of the build\nlabel: x\nimage: {tag: v1, pull: Always}\nports: [80, 443]\nnotes: {a.b/c: tag}\n",
    },
  ],
});
const nodeAt = (root, ...path) => nodesAlong(root, path).at(-1);
const shown = (layer) => (layer === undefined ? "" : printFlow(layer));

// prettier-ignore
test.each([
  ["holds only the change", "", ["image", "tag"], "v2", "{image: {tag: v2}}"],
  ["drops a value that is back at its default", "image: {tag: v2}", ["image", "tag"], "v1", ""],
  ["keeps the user's copies of other defaults", "image: {tag: v2, pull: Always}", ["image", "tag"], "v1", "{image: {pull: Always}}"],
  ["copies a list up", "", ["ports", 1], 8443, "{ports: [80, 8443]}"],
  ["drops a list that is back at its default", "ports: [80, 8443]", ["ports", 1], 443, ""],
  ["removes a default with null", "", ["image"], new Map([["tag", "v1"]]), "{image: {pull: null}}"],
])("a layer %s", (_, own, path, value, expected) => {
  expect(shown(assign(tree.defaults, read(own), path, value))).toBe(expected);
});

test("a reset takes the emptied parents along", () => {
  expect(shown(reset(tree.defaults, read("a: {b: {c: 1}}\nd: 1"), ["a", "b", "c"]))).toBe("{d: 1}");
  expect(shown(reset(tree.defaults, read("ports: [1, 2]"), ["ports", 0]))).toBe("{ports: [80, 2]}");
});

test("a node knows its value and the layer that sets it", () => {
  const root = resolveNodes(
    tree,
    ["image: {tag: v2, pull: Never}\nlabel: x", "image: {tag: v3}\nextra: 1"].map(read),
    1,
  );
  expect(nodeAt(root, "image", "tag")).toMatchObject({ value: "v3", inherited: "v2", setBy: 1, edited: true });
  expect(nodeAt(root, "image", "pull")).toMatchObject({ value: "Never", setBy: 0, edited: false, changes: 1 });
  expect(nodeAt(root, "label").changes).toBe(0);
  expect(nodeAt(root, "extra")).toMatchObject({ value: 1, chartDefault: undefined });
  expect(root.changes).toBe(3);
});

test("an edit leaves the other nodes as the same objects", () => {
  const before = resolveNodes(tree, [read("label: a\nimage: {tag: a}")], 0);
  const after = resolveNodes(tree, [read("label: a\nimage: {tag: b}")], 0, before);
  expect(nodeAt(after, "label")).toBe(nodeAt(before, "label"));
  expect(nodeAt(after, "image", "pull")).toBe(nodeAt(before, "image", "pull"));
  expect(nodeAt(after, "image", "tag").value).toBe("b");
});

test("search puts paths before values before help", () => {
  const search = (query) => searchNodes(resolveNodes(tree, [], 0), query).nodes.map(({ name }) => name);
  expect(search("tag")).toEqual(["image.tag", "sidecar.image.tag", "notes.a\\.b/c", "label"]);
  expect(search("sidecar TAG")).toEqual(["sidecar.image.tag"]);
  expect(search("notes.a.b/c")).toEqual(["notes.a\\.b/c"]);
});

test("typed text is a number only if it prints as typed", () => {
  const typed = ["3", "-0.5", "1.10", "0755", "1e3", "50%", "12345678901234567890", "NaN"];
  expect(typed.map((text) => readTyped(text, "number"))).toEqual([3, -0.5, ...typed.slice(2)]);
  expect(["true", "no", "8080", "12345678"].map((text) => readTyped(text, "any"))).toEqual([
    true,
    "no",
    8080,
    "12345678",
  ]);
});

test.each([
  ["tag", "9.9", "9.9"],
  ["adminPassword", "1234", "1234"],
  ["automountServiceAccountToken", "false", false],
  ["runAsUser", "1000", 1000],
  ["maxUnavailablePercentage", "10", 10],
  ["ratio", "0.00001", "0.00001"],
])("for %s without a default, %s is read as %j", (key, typed, value) => {
  expect(readTyped(typed, expectationOfKey(key))).toBe(value);
});

test("the value of a variable is a credential by the name beside it, and follows a change of that name", () => {
  const tree = treeOf({ values: "env: []" });
  let root = defaultNodes(tree);
  const isMasked = (name: string) => {
    root = resolveNodes(tree, [readValuesFile(`env: [{name: ${name}, value: hunter2}]`).value], 0, root);
    const node = nodesAlong(root, ["env", 0, "value"]).at(-1);
    return isSecret(node, node.value);
  };
  expect(["DB_USER", "DB_PASSWORD", "DB_HOST"].map(isMasked)).toEqual([false, true, false]);
});
