import { expect, test } from "vitest";
import { touchedLines } from "./compare.ts";
import { pairManifests } from "./comparison/matching.ts";
import { manifestsOf } from "./manifest.ts";

const rendered = (name, { data }) => ({
  source: "a.yaml",
  file: "a.yaml",
  role: "resource",
  apiVersion: "v1",
  kind: "ConfigMap",
  name,
  namespace: "default",
  text: `kind: ConfigMap\nmetadata:\n  name: ${name}\n  namespace: default\ndata: ${data}`,
});

test.each([
  ["x", "y", 5],
  ["x", "xy", 5],
  ["x", "x\nmore: 1", 6],
  ["x\nmore: 1", "x", 6],
])("from %j to %j, an edit touches line %i", (before, after, line) => {
  const [from, to] = [before, after].map((data) => manifestsOf([rendered("web", { data })]));
  expect(touchedLines(pairManifests(from, to))).toEqual([{ id: to[0].id, line }]);
});
