import { expect, test } from "vitest";
import { compareManifests, touchedLines } from "./compare.ts";
import { manifestsOf } from "./manifest.ts";

const rendered = (name, { namespace = "default", source = "a.yaml", data = "x" } = {}) => ({
  source,
  file: source,
  role: "resource",
  apiVersion: "v1",
  kind: "ConfigMap",
  name,
  namespace,
  text: `kind: ConfigMap\nmetadata:\n  name: ${name}\n  namespace: ${namespace}\ndata: ${data}`,
});

const statuses = (before, after) =>
  compareManifests(manifestsOf(before), manifestsOf(after)).map(
    (diff) => `${diff.status} ${diff.namespace}/${diff.name}`,
  );

test("namesakes are told apart by namespace", () => {
  const [a, b] = [rendered("web", { namespace: "a" }), rendered("web", { namespace: "b" })];
  expect(statuses([a, b], [b])).toEqual(["removed a/web"]);
});

test("a new name from the same template is a change, and from another an addition", () => {
  expect(statuses([rendered("old")], [rendered("new")])).toEqual(["changed default/new"]);
  expect(statuses([rendered("old")], [rendered("new", { source: "b.yaml" })])).toEqual([
    "added default/new",
    "removed default/old",
  ]);
});

test("a duplicate resource has an id of its own", () => {
  expect(statuses([rendered("web")], [rendered("web"), rendered("web")])).toEqual(["added default/web"]);
});

test("an unchanged pair gives the same diff object", () => {
  const [before, after] = [[rendered("web")], [rendered("web", { data: "y" })]];
  const compare = () => compareManifests(manifestsOf(before), manifestsOf(after))[0];
  expect(compare()).toBe(compare());
});

test.each([
  ["x", "y", 5],
  ["x", "xy", 5],
  ["x", "x\nmore: 1", 6],
  ["x\nmore: 1", "x", 6],
])("from %j to %j, an edit touches line %i", (before, after, line) => {
  const [from, to] = [before, after].map((data) => manifestsOf([rendered("web", { data })]));
  expect(touchedLines(from, to)).toEqual([{ id: to[0].id, line }]);
});
