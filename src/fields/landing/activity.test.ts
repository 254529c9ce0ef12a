import { expect, test } from "vitest";
import { manifest, rendererOf, WITH_SUBCHART } from "../../engine/helm/usage/testing.ts";
import { buildFieldTree } from "../tree.ts";
import { activityOf, namesRead } from "./activity.ts";
import { enrichFieldTree } from "./enrich.ts";

const renderer = rendererOf({
  ...WITH_SUBCHART,
  "values.yaml": "db: {enabled: false}\nglobal: {zone: a, other: b}\nargs: [a]\nlimits: {cpu: 1}\nspare: 1\n",
  "templates/a.yaml": manifest("{{ toJson .Values.args }} {{ toJson .Values.limits }}"),
});
const tree = await enrichFieldTree(buildFieldTree(await renderer.describe(), 4), await renderer.destinations());

test.each([
  [["args", 0], true, true],
  [["limits", "cpu"], true, true],
  [["spare"], false, false],
  [["db"], true, true],
  [["db", "enabled"], true, true],
  [["db", "auth", "user"], false, true],
  [["db", "backup", "hour"], false, false],
  [["global", "zone"], false, true],
  [["global", "other"], false, false],
])("%j is active without the subchart: %s, and with it: %s", async (path, ...expected) => {
  const found = [];
  for (const enabled of [false, true]) {
    const explanation = await renderer.explain(await renderer.render({ values: [`db: {enabled: ${enabled}}`] }));
    found.push(activityOf(tree, namesRead(explanation.reads()))(path));
  }
  expect(found).toEqual(expected);
});
